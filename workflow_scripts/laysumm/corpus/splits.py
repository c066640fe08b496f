"""The corpus stage: evaluation splits as given, and train less those articles and the held-out slices."""

import re
from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from laysumm import artifacts
from laysumm.config.datasets import TRAINING_SPLITS, HeldOut
from laysumm.corpus.article import Article, load_articles
from laysumm.corpus.biolaysumm import read_articles
from laysumm.errors import InputError
from laysumm.hashing import stable_hash

MAX_SLICE_SHARE = 0.1
MIN_TITLE_WORDS = 6
_JOURNAL_ID = re.compile(r"elife-\d+|journal\.p\w+\.\d+|PMC\d+|10\.\d{4,}/\S+", re.IGNORECASE)


def read_evaluation_split(source: Path, articles: Path, references: Path) -> None:
    with (
        artifacts.write(articles, artifacts.ARTICLES, {"source": source}) as article_rows,
        artifacts.write(references, artifacts.REFERENCES, {"source": source}) as reference_rows,
    ):
        for article, reference in tqdm(read_articles(source, article_rows.counts), source.name, delay=2):
            article_rows.add(asdict(article))
            if reference:
                reference_rows.add(asdict(reference))
            else:
                reference_rows.counts["articles without a reference"] += 1


def read_training_split(
    source: Path, evaluation: list[Path], articles: list[Path], references: list[Path], held_out: HeldOut, seed: int
) -> None:
    """`articles` and `references` hold one path for each of TRAINING_SPLITS."""
    counts: Counter[str] = Counter()
    split_of = _assign(_usable(source, evaluation, counts), held_out, seed)
    if "train" not in split_of.values():
        raise InputError(f"{source}: no article is left to train on ({dict(+counts)})")
    settings = {"source": source, "held_out": held_out, "seed": seed}
    with ExitStack() as stack:
        article_rows, reference_rows = (
            {
                split: stack.enter_context(artifacts.write(path, schema, settings))
                for split, path in zip(TRAINING_SPLITS, paths, strict=True)
            }
            for paths, schema in [(articles, artifacts.ARTICLES), (references, artifacts.REFERENCES)]
        )
        for article, reference in tqdm(read_articles(source, Counter()), source.name, delay=2):
            if reference and article.id in split_of:
                article_rows[split_of[article.id]].add(asdict(article))
                reference_rows[split_of[article.id]].add(asdict(reference))
        article_rows["train"].counts.update(counts)


def _usable(source: Path, evaluation: list[Path], counts: Counter[str]) -> dict[str, int]:
    """The ids that may be used, each with a hash of its abstract."""
    evaluated = {mark for path in evaluation for article in load_articles(path) for mark in _marks(article)}
    usable: dict[str, int] = {}
    seen: set[int] = set()
    for article, _ in tqdm(read_articles(source, counts, need_summaries=True), f"checking {source.name}", delay=2):
        marks = _marks(article)
        if not evaluated.isdisjoint(marks):
            counts["left out: also in an evaluation split"] += 1
        elif not seen.isdisjoint(marks):
            counts["left out: repeated in train"] += 1
        else:
            usable[article.id] = marks[0]
            seen.update(marks)
    return usable


def _marks(article: Article) -> list[int]:
    """What identifies an article across versions and tokenisations: its abstract, a long title, a journal's id."""
    marks = [article.abstract]
    if len(article.title.split()) >= MIN_TITLE_WORDS:
        marks.append(article.title)
    hashes = [stable_hash(re.sub(r"[\W_]+", "", mark).lower()) for mark in marks]
    # Other ids may just count the rows of each file.
    if journal_id := _JOURNAL_ID.match(article.id):
        hashes.append(stable_hash("id", journal_id[0].lower()))
    return hashes


def _assign(usable: dict[str, int], held_out: HeldOut, seed: int) -> dict[str, str]:
    order = sorted(usable, key=lambda id_: stable_hash(seed, usable[id_]))
    largest = int(len(order) * MAX_SLICE_SHARE)
    slices = [name for name, size in held_out for _ in range(min(size, largest))]
    return dict.fromkeys(order, "train") | dict(zip(order, slices, strict=False))
