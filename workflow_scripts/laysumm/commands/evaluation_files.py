"""Pairs anyone's predictions with anyone's references."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from laysumm.corpus.article import Article
from laysumm.corpus.columns import article_of, id_of, text_of
from laysumm.corpus.rows import READERS, read_rows
from laysumm.errors import InputError
from laysumm.metrics.case import Case

JOURNALS = ("elife", "plos")
MAX_SUMMARY_CHARACTERS = 100_000
_SUMMARY_COLUMNS = ("summary", "lay_summary", "reference")
_PREDICTION_COLUMNS = ("generated_caption", "prediction", "summary", "lay_summary")


def pair_files(predictions: Path, references: Path) -> dict[str, tuple[Path, Path]]:
    """Two files give one pair. Two folders give a pair for each journal that has predictions."""
    if predictions.is_dir() != references.is_dir():
        raise InputError(f"{predictions} and {references} must be two files or two folders")
    if not predictions.is_dir():
        return {"": (predictions, references)}
    pairs = {}
    for journal in JOURNALS:
        for text in _named(predictions, rf"{journal}\.txt"):
            found = _named(references, rf"{journal}(_(val|validation|test))?\.(jsonl|parquet)")
            # The official folder has both splits, and only validation has summaries.
            found = [path for path in found if len(found) == 1 or _has_summaries(path)]
            if len(found) != 1:
                names = ", ".join(path.name for path in found) or "none"
                raise InputError(
                    f"{references}: expected one file like {journal}_val.jsonl with summaries, found {names}"
                )
            pairs[journal] = (text, found[0])
    if not pairs:
        raise InputError(f"{predictions}: holds neither elife.txt nor plos.txt")
    return pairs


def read_cases(predictions: Path, references: Path) -> list[Case]:
    made, gold = _read(predictions, _PREDICTION_COLUMNS), _read(references, _SUMMARY_COLUMNS)
    if len(made) != len(gold):
        # Blank lines between summaries are spacing, if the files agree without them.
        made, gold = ([entry for entry in entries if entry[1] or entry[2].original] for entries in (made, gold))
    if len(made) != len(gold):
        raise InputError(f"{predictions} has {len(made)} summaries, but {references} has {len(gold)}")
    made_by_id = {entry[2].id: entry for entry in made if entry[2].id}
    if len(made_by_id) == len(made) and all(article.id for _, _, article in gold):
        if absent := [article.id for _, _, article in gold if article.id not in made_by_id]:
            raise InputError(f"{predictions}: no summary has the id {absent[0]} of {references}")
        made = [made_by_id[article.id] for _, _, article in gold]
    cases = []
    for number, ((where, summary, _), (_, reference, article)) in enumerate(zip(made, gold, strict=True), 1):
        if not summary and (reference or article.original):
            raise InputError(f"{where}: the summary is empty, which would score as perfectly readable")
        if summary:
            cases.append(Case(summary, reference, replace(article, id=article.id or str(number))))
    if not cases:
        raise InputError(f"{predictions}: holds no summaries")
    return cases


def _read(path: Path, columns: tuple[str, ...]) -> list[tuple[str, str, Article]]:
    """Each entry's place, its summary, and its article as far as the file has one."""
    entries = _read_table(path, columns) if path.suffix.lower() in READERS else _read_lines(path)
    for where, summary, _ in entries:
        if len(summary) > MAX_SUMMARY_CHARACTERS:
            raise InputError(f"{where}: longer than the limit of {MAX_SUMMARY_CHARACTERS:,} characters")
    return entries


def _read_lines(path: Path) -> list[tuple[str, str, Article]]:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".zip"):
        raise InputError(f"{path}: expected a text file with one summary a line, or a .jsonl or .parquet file")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8")
    lines = text.removesuffix("\n").split("\n")
    return [(f"{path}, line {number}", line.strip(), Article("", "", "")) for number, line in enumerate(lines, 1)]


def _read_table(path: Path, columns: tuple[str, ...]) -> list[tuple[str, str, Article]]:
    entries = []
    for where, row in read_rows(path):
        try:
            article = article_of(row, Counter()) if row.get("article") else Article(id_of(row), "", "")
            summary = text_of(row, *[column for column in columns if column in row][:1])
            if not summary and not article.original:
                raise ValueError(f"`{'` or `'.join(columns)}` is missing or empty")
        except ValueError as error:
            raise InputError(f"{where}: {error}") from None
        entries.append((where, summary, article))
    return entries


def _named(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.iterdir() if re.fullmatch(pattern, path.name, re.IGNORECASE))


def _has_summaries(path: Path) -> bool:
    return any(row.get(column) for _, row in read_rows(path) for column in _SUMMARY_COLUMNS)
