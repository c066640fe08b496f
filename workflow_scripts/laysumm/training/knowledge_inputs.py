"""What knowledge adds to a system's input: a text before the article, and a graph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.corpus.article import Article, with_rows
from laysumm.models.graph import Graph
from laysumm.text.sentences import split_sentences

DEFINITION_WORDS = 50


@dataclass(frozen=True)
class KnowledgeFiles:
    """One split's artifacts, as far as the system uses them."""

    keywords: Path | None = None
    definitions: Path | None = None
    graphs: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.keywords, self.definitions, self.graphs) if path]


NO_KNOWLEDGE = KnowledgeFiles()


def with_knowledge(articles: Path, files: KnowledgeFiles) -> Iterator[tuple[Article, str, Graph | None]]:
    dimensions = artifacts.metadata(files.graphs)["settings"]["dimensions"] if files.graphs else 0
    for article, rows in with_rows(articles, files.paths):
        keywords = ", ".join(row["keyword"] for row in rows if "score" in row)
        preface = [keywords and f"Keywords: {keywords}.", *_definitions(row for row in rows if "description" in row)]
        yield article, " ".join(filter(None, preface)), _graph(rows[-1], dimensions) if files.graphs else None


def _definitions(concepts: Iterable[Row]) -> Iterator[str]:
    """The first sentence on each concept."""
    for concept in {concept["uri"]: concept for concept in concepts}.values():
        words = split_sentences(concept["description"])[0].split()[:DEFINITION_WORDS]
        yield f"{concept['label']}: {' '.join(words).rstrip('.,;:')}."


def _graph(row: Row, dimensions: int) -> Graph:
    neighbours = torch.eye(len(row["uris"]), dtype=torch.bool)
    for first, second in row["edges"]:
        neighbours[first, second] = neighbours[second, first] = True
    return Graph(torch.tensor(row["features"]).view(len(neighbours), dimensions), neighbours)
