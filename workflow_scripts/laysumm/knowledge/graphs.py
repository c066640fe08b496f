"""The graph stages: a PCA of the training concepts' embeddings, then each article's nodes and edges."""

from collections import Counter, deque
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.config.knowledge import Embedding
from laysumm.corpus.article import with_rows
from laysumm.errors import InputError
from laysumm.knowledge.embeddings import Embedder, Vectors


def fit_projection(
    concepts: Path, projection: Path, embedding: Embedding, dimensions: int, root: Path, cache: Path
) -> None:
    """`concepts` is of the train split alone. The file has a row for each of the embedding's dimensions."""
    embed = Embedder(embedding, root, cache)
    vectors = np.array(list(embed(map(_text, artifacts.read(concepts))).values()), dtype=float)
    if len(vectors) < 2:
        raise InputError(f"{concepts}: the training articles have {len(vectors)} distinct concepts, too few for graphs")
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    # With few concepts, the last axes would be arbitrary. They stay zero.
    found = min(dimensions, int((variances > 1e-9 * variances[-1]).sum()))
    weights = np.pad(axes[:, ::-1][:, :found], [(0, 0), (0, dimensions - found)])
    weights *= np.sign(weights[np.abs(weights).argmax(0), range(dimensions)])  # libraries differ in the sign
    with artifacts.write(projection, artifacts.PROJECTION, {"embedding": embedding, "weights": embed.identity}) as out:
        out.extend({"mean": mean, "weights": row} for mean, row in zip(vectors.mean(0), weights.tolist(), strict=True))
        out.counts.update({"concepts": len(vectors), "dimensions left empty": dimensions - found})


def build(
    articles: Path,
    concepts: Path,
    projection: Path,
    graphs: Path,
    embedding: Embedding,
    threshold: float,
    max_degree: int | None,
    root: Path,
    cache: Path,
    graph_of: Literal["own", "another"] = "own",
) -> None:
    """With `another`, a control, each article gets the graph of the one before it, and the first that of the last."""
    embed, fitted = Embedder(embedding, root, cache), artifacts.metadata(projection)["settings"]
    if fitted["weights"] != embed.identity:
        raise InputError(f"{projection} was fitted on another embedding; set graph.embedding to {fitted['embedding']}")
    mean, weights = (np.array([row[name] for row in artifacts.read(projection)]) for name in ("mean", "weights"))
    vectors = embed(map(_text, artifacts.read(concepts)))
    settings = {"threshold": threshold, "max_degree": max_degree, "dimensions": weights.shape[1]}
    found = with_rows(articles, [concepts])
    if graph_of == "another":
        last = deque(with_rows(articles, [concepts]), maxlen=1)
        found = ((article, rows) for (_, rows), (article, _) in pairwise(chain(last, found)))
    with artifacts.write(graphs, artifacts.GRAPHS, settings | {"graph_of": graph_of}) as out:
        for article, rows in found:
            nodes = list({row["uri"]: row for row in rows}.values())
            features = (np.reshape([vectors[_text(node)] for node in nodes], (-1, len(mean))) - mean) @ weights
            edges = find_edges(nodes, features, threshold)
            kept = cap_degree(edges, max_degree) if max_degree else edges
            uris = [node["uri"] for node in nodes]
            out.add({"id": article.id, "uris": uris, "features": features.tolist(), "edges": kept})
            out.counts.update(articles=1, nodes=len(nodes), edges=len(kept))
            out.counts.update({"articles without concepts": not nodes, "edges cut by the cap": len(edges) - len(kept)})


def find_edges(nodes: list[Row], features: Vectors, threshold: float) -> list[list[int]]:
    """Pairs of nodes, the most alike first: by the source's own relations if it has any, and otherwise by cosine."""
    unit = features / np.linalg.norm(features, axis=1, keepdims=True).clip(min=1e-12)
    cosines = unit @ unit.T
    joined = cosines > threshold
    if nodes and nodes[0]["related"] is not None:
        joined = np.array([[other["uri"] in node["related"] for other in nodes] for node in nodes])
    pairs: list[list[int]] = np.argwhere(np.triu(joined | joined.T, 1)).tolist()
    return sorted(pairs, key=lambda pair: -cosines[pair[0], pair[1]])


def cap_degree(edges: list[list[int]], max_degree: int) -> list[list[int]]:
    degrees: Counter[int] = Counter()
    kept = []
    for edge in edges:
        if all(degrees[node] < max_degree for node in edge):
            degrees.update(edge)
            kept.append(edge)
    return kept


def _text(concept: Row) -> str:
    return str(concept["description"] or concept["label"])
