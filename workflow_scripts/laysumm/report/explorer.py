"""The explorer's articles. Each is packed on its own, and the page unpacks only the one that it shows."""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.candidates.origin import origin
from laysumm.config import Config
from laysumm.config.systems import TrainedSystem
from laysumm.corpus.article import with_rows_by_file
from laysumm.report.flags import marked
from laysumm.report.scores import METRICS

MAX_ARTICLES = 2000  # of each dataset and split
SHOWN_METRICS = ("rouge", "readability", "support")
SHOWN_VALUES = ("ROUGE1", "FKGL", "Support")
Found = dict[tuple[str, str], list[Row]]  # by kind of artifact, and submission or system


def packed_articles(settings: Config) -> Iterator[Row]:
    for dataset, one in settings.datasets.items():
        for split in one.summarised_splits:
            files = _files(settings, dataset, split)
            articles = settings.results / "corpus" / dataset / f"{split}.articles.parquet"
            for article, rows in islice(with_rows_by_file(articles, list(files.values())), MAX_ARTICLES):
                found: Found = defaultdict(list, zip(files, rows, strict=True))
                entry = {
                    "id": article.id,
                    "title": article.title,
                    "abstract": article.abstract,
                    "reference": " ".join(row["summary"] for row in found["reference", ""]),
                    "submissions": {name: _submission(name, found) for name in settings.submissions},
                    "graphs": [
                        _graph(system, graph, found["concepts", system])
                        for system in settings.systems
                        for graph in found["graph", system]
                    ],
                }
                yield {
                    "group": f"{dataset}, {split}",
                    "id": article.id,
                    "title": article.title or article.abstract[:120],
                    "packed": base64.b64encode(zlib.compress(json.dumps(entry).encode())).decode(),
                }


def _files(settings: Config, dataset: str, split: str) -> dict[tuple[str, str], Path]:
    files = {("reference", ""): f"corpus/{dataset}/{split}.references"}
    for name, submission in settings.submissions.items():
        files["summary", name] = f"submissions/{name}/{split}/{dataset}"
        files |= {(kind, name): f"selection/{name}/{split}/{dataset}.{kind}" for kind in ("candidates", "revisions")}
        for metric in set(SHOWN_METRICS) & set(settings.metrics.report):
            files[metric, name] = f"scores/{name}/{split}/{dataset}/{metric}"
        if "support" in settings.metrics.report:
            files["sentences", name] = f"scores/{name}/{split}/{dataset}/support.sentences"
        for system in submission.systems:
            if isinstance(one := settings.systems[system], TrainedSystem) and (source := one.knowledge.graph):
                files["graph", system] = f"graphs/{dataset}/{system}/{split}"
                if not settings.knowledge[source].umls:  # whose text is licensed, and a report gets passed on
                    files["concepts", system] = (
                        f"knowledge/{source}/{settings.knowledge[source].last_step}/{dataset}/{split}"
                    )
    return {key: settings.results / f"{file}.parquet" for key, file in files.items()}


def _submission(name: str, found: Found) -> Row:
    values = {row["metric"]: row["value"] for metric in SHOWN_METRICS for row in found[metric, name]}
    origins = {row["sentence"]: row["origin"] for row in found["revisions", name] if row["action"] != "dropped"}
    return {
        "summary": found["summary", name][0]["summary"],
        "scores": {METRICS[key][0]: values[key] * METRICS[key][2] for key in SHOWN_VALUES if key in values},
        "sentences": [marked(row) | {"origin": origins.get(row["sentence"])} for row in found["sentences", name]],
        "dropped": [[row["sentence"], row["reason"]] for row in found["revisions", name] if row["action"] == "dropped"],
        "candidates": [
            {"origin": origin(row), "text": row["text"], "chosen": row["chosen"], "why": row["why"]}
            | {"signals": {key: round(row[key], 4) for key in [*artifacts.SIGNALS, "score"] if row[key] is not None}}
            for row in found["candidates", name]
        ],
    }


def _graph(system: str, graph: Row, concepts: list[Row]) -> Row:
    known = {row["uri"]: (row["label"], row["description"]) for row in concepts}
    nodes = [dict(zip(("label", "definition", "uri"), (*known.get(u, (u, "")), u), strict=True)) for u in graph["uris"]]
    return {"system": system, "nodes": nodes, "edges": graph["edges"]}
