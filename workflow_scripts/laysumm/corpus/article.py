"""An article as every stage sees it. Its lay summary is kept apart, so that generation cannot reach it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from laysumm import artifacts
from laysumm.artifacts import Row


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


def shard_of(path: Path, shard: int, shards: int) -> range:
    """The rows in one of `shards` consecutive parts, counted from 1."""
    total = artifacts.row_count(path)
    return range(total * (shard - 1) // shards, total * shard // shards)


def with_rows(articles: Path, files: list[Path]) -> Iterator[tuple[Article, list[Row]]]:
    """Each article with its rows from several files. Every stage keeps the articles' order."""
    streams = [((id_, list(rows)) for id_, rows in groupby(artifacts.read(file), itemgetter("id"))) for file in files]
    heads = [next(stream, None) for stream in streams]
    for article in load_articles(articles):
        found = []
        for index, head in enumerate(heads):
            if head and head[0] == article.id:
                found += head[1]
                heads[index] = next(streams[index], None)
        yield article, found


def load_references(path: Path) -> dict[str, Reference]:
    return {row["id"]: Reference(**row) for row in artifacts.read(path)}
