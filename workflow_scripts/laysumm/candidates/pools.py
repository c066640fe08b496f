"""Each article with its rows from several files, streamed. Every stage keeps the articles' order."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.corpus.article import Article, load_articles


def read_pools(articles: Path, files: list[Path]) -> Iterator[tuple[Article, list[Row]]]:
    streams = [((id_, list(rows)) for id_, rows in groupby(artifacts.read(file), itemgetter("id"))) for file in files]
    heads = [next(stream, None) for stream in streams]
    for article in load_articles(articles):
        pool = []
        for index, head in enumerate(heads):
            if head and head[0] == article.id:
                pool += head[1]
                heads[index] = next(streams[index], None)
        yield article, pool


def origin(candidate: Row) -> str:
    return f"{candidate['system']} {candidate['decoding']} {candidate['number']}"
