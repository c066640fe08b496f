"""Gives each text its Relevance, Readability and Factuality, from 0 to 1."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.corpus.article import load_references, with_rows
from laysumm.metrics.aspects import aspect_value, members
from laysumm.metrics.case import Case
from laysumm.metrics.scoring import MetricOptions, load_scorers, provenance

ARTICLES_AT_ONCE = 12


def label(
    texts: list[Path],
    articles: Path,
    references: Path,
    labels: Path,
    metrics: MetricOptions,
    with_originals: bool,
    root: Path,
) -> None:
    """`with_originals` adds the abstract and the reference of every article that has a text."""
    scorers = load_scorers(metrics, root)
    stream = iter(tqdm(_cases(texts, articles, references, with_originals), "labels", unit="article", delay=2))
    with artifacts.write(labels, artifacts.LABELS, provenance(metrics, root)) as out:
        while chunk := [entry for pool in islice(stream, ARTICLES_AT_ONCE) for entry in pool]:
            results = [scorer([case for _, case in chunk]) for scorer in scorers.values()]
            for (row, _), *parts in zip(chunk, *results, strict=True):
                out.add(row | _aspects({name: value for part in parts for name, value in part.values.items()}))


def _cases(
    texts: list[Path], articles: Path, references: Path, with_originals: bool
) -> Iterator[list[tuple[Row, Case]]]:
    gold = load_references(references)
    for article, pool in with_rows(articles, texts):
        if pool and with_originals:
            pool += [
                {"id": article.id, "system": "", "decoding": kind, "number": 0, "text": text}
                for kind, text in [("abstract", article.abstract), ("reference", gold[article.id].summary)]
            ]
        if pool:
            yield [(row, Case(row["text"], gold[article.id].original, article)) for row in pool]


def _aspects(values: dict[str, float]) -> dict[str, float]:
    exact = {name: values.get(f"{name}/unrounded", value) for name, value in values.items()}
    parts = members(list(values), with_support=True)
    return {aspect.lower(): float(aspect_value(exact, names).clip(0, 1)) for aspect, names in parts.items()}
