"""An article as every stage sees it. Its lay summary is kept apart, so that generation cannot reach it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from laysumm import artifacts


@dataclass(frozen=True)
class Section:
    heading: str
    text: str


@dataclass(frozen=True)
class Article:
    id: str
    title: str
    abstract: str
    sections: list[Section] = field(default_factory=list)
    original: str = ""  # as the file had it, which is what the official metrics score against

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.title, self.abstract, *(section.text for section in self.sections)]))


@dataclass(frozen=True)
class Reference:
    id: str
    summary: str
    original: str


def load_articles(path: Path) -> Iterator[Article]:
    for row in artifacts.read(path):
        row["sections"] = [Section(**section) for section in row["sections"]]
        yield Article(**row)


def load_shard(path: Path, shard: int, shards: int) -> tuple[int, Iterator[Article]]:
    """The size and the articles of one of `shards` consecutive parts, counted from 1."""
    total = artifacts.row_count(path)
    start, stop = total * (shard - 1) // shards, total * shard // shards
    return stop - start, islice(load_articles(path), start, stop)


def load_references(path: Path) -> dict[str, Reference]:
    return {row["id"]: Reference(**row) for row in artifacts.read(path)}
