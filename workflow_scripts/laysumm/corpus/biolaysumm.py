"""Reads the BioLaySumm 2024 and 2025 layouts: `article` holds one section a line, the abstract first."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.corpus.article import Article, Reference, Section
from laysumm.corpus.rows import read_rows
from laysumm.corpus.sections import align_headings
from laysumm.errors import InputError
from laysumm.hashing import stable_hash
from laysumm.text.detokenise import detokenise

_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def read_articles(
    path: Path, counts: Counter[str], *, need_summaries: bool = False
) -> Iterator[tuple[Article, Reference | None]]:
    ids: set[str] = set()
    for where, row in read_rows(path):
        try:
            article = _with_unique_id(article_of(row, counts), ids)
            summary = text_of(row, "summary", "lay_summary")
            if need_summaries and not summary:
                raise ValueError("a training row needs a `summary` or `lay_summary`")
        except ValueError as error:
            raise InputError(f"{where}: {error}") from None
        ids.add(article.id)
        yield article, Reference(article.id, _natural(summary), summary) if summary else None
    if not ids:
        raise InputError(f"{path}: holds no articles")


def article_of(row: Row, counts: Counter[str]) -> Article:
    original = text_of(row, "article")
    if not original:
        raise ValueError(f"`article` is missing or empty (the columns are {', '.join(row)})")
    lines = re.split(r"\r\n?|\n", detokenise(row["article"]))
    headings = _headings(row)
    if len(lines) != len(headings):
        lines = [line for line in lines if line.strip()]
    headings = align_headings(headings, len(lines))
    abstract, *body = [
        Section(h, " ".join(line.split())) for h, line in zip(headings, lines, strict=True) if line.strip()
    ]
    counts["sections without a heading"] += sum(not section.heading for section in body)
    return Article(id_of(row), _natural(text_of(row, "title")), abstract.text, body, original)


def id_of(row: Row) -> str:
    given = row.get("id")
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    return str(given) if isinstance(given, int) else text_of(row, "id")


def _with_unique_id(article: Article, taken: set[str]) -> Article:
    if article.id in taken:
        raise ValueError(f"the id {article.id} is used twice")
    if article.id:
        return article
    # Made from the text, so that an id does not change when other rows do.
    name = f"{stable_hash(article.original):016x}"
    return replace(article, id=name if name not in taken else f"{name}-{len(taken) + 1}")


def text_of(row: Row, *columns: str) -> str:
    for column in columns:
        value = row.get(column)
        if value is None or value != value:  # pandas writes an empty cell as NaN
            continue
        if not isinstance(value, str):
            raise ValueError(f"`{column}` should be text, not {type(value).__name__}")
        if _SURROGATE.search(value):
            raise ValueError(f"`{column}` holds half of a Unicode surrogate pair")
        if value.strip():
            return value.strip()
    return ""


def _headings(row: Row) -> list[str]:
    value = row.get("section_headings") or row.get("headings")
    if value is None or value != value:
        return []
    if isinstance(value, str) and value.startswith("["):  # a list that pandas turned into a string
        value = [(single or double).replace("\\xa0", " ") for single, double in _QUOTED.findall(value)]
    if not isinstance(value, list) or not all(isinstance(heading, str) for heading in value):
        raise ValueError("the headings should be a list of texts")
    return [" ".join(heading.split()) for heading in value]


def _natural(text: str) -> str:
    return " ".join(detokenise(text).split())
