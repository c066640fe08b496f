"""An article as every stage sees it. Its lay summary is kept apart, so that generation cannot reach it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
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
    authors: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        parts = [self.title, ", ".join(self.authors), self.abstract, *(section.text for section in self.sections)]
        return "\n".join(filter(None, parts))

    def with_original(self) -> "Article":
        """For a format that has no one text: the layout of BioLaySumm, one section a line."""
        return replace(self, original="\n".join([self.abstract, *(section.text for section in self.sections)]))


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
    """Each article with its rows from several files."""
    return ((article, list(chain(*rows))) for article, rows in with_rows_by_file(articles, files))


def with_rows_by_file(articles: Path, files: list[Path]) -> Iterator[tuple[Article, list[list[Row]]]]:
    """Every stage keeps the articles' order, so the files are read side by side."""
    streams = [((id_, list(rows)) for id_, rows in groupby(artifacts.read(file), itemgetter("id"))) for file in files]
    heads = [next(stream, None) for stream in streams]
    for article in load_articles(articles):
        found: list[list[Row]] = [[] for _ in files]
        for index, head in enumerate(heads):
            if head and head[0] == article.id:
                found[index] = head[1]
                heads[index] = next(streams[index], None)
        yield article, found


def load_references(path: Path) -> dict[str, Reference]:
    return {row["id"]: Reference(**row) for row in artifacts.read(path)}
