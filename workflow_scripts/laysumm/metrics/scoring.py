"""The scoring stages: check that the metrics load, score one submission with one, and sum up all."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from tqdm import tqdm

from laysumm import artifacts, downloads
from laysumm.artifacts import Row
from laysumm.config import ABSTRACTS, ALL_DATASETS, REFERENCES
from laysumm.config.metrics import NEEDS_REFERENCE, Metrics
from laysumm.corpus.article import Article, load_articles, load_references
from laysumm.metrics import suite
from laysumm.metrics.case import Case, Scorer
from laysumm.metrics.statistics import Figures, figures, interval, paired_test
from laysumm.metrics.table import format_table

MetricOptions = dict[str, dict[str, Any]]  # the settings of each metric that a stage uses
Owner = tuple[str, str, str]  # a submission, a split and a dataset


def load_scorers(metrics: MetricOptions, root: Path) -> dict[str, Scorer]:
    settings = Metrics.model_validate({name: options for name, options in metrics.items() if options})
    return {name: suite.load(name, settings, partial(downloads.place, root=root)) for name in metrics}


def provenance(metrics: MetricOptions, root: Path) -> Row:
    models = [options["model"] for options in metrics.values() if "model" in options]
    return {"metrics": metrics, "models": [downloads.revision(downloads.place(model, root)) for model in models]}


def check_metrics(metrics: MetricOptions, root: Path, checked: Path) -> None:
    """Score one sentence with each, so that a metric that cannot run stops the run at its start."""
    text = "The cells divide once a day."
    case = Case(text, text, Article("trial", "", text, [], text))
    with artifacts.write(checked, artifacts.SCORES, provenance(metrics, root)) as out:
        for name, options in metrics.items():
            [result] = load_scorers({name: options}, root)[name]([case])
            out.extend({"id": "trial", "metric": key, "value": value} for key, value in result.values.items())


def score(
    summaries: Path,
    articles: Path,
    references: Path | None,
    scores: Path,
    metrics: MetricOptions,
    root: Path,
    sentences: Path | None = None,
) -> None:
    """`summaries` is a submission, the references themselves, or the articles, for their abstracts."""
    [(name, scorer)] = load_scorers(metrics, root).items()
    column = "abstract" if summaries == articles else "summary"
    texts = {row["id"]: row[column] for row in artifacts.read(summaries, ["id", column])}
    gold, settings = load_references(references) if references else {}, provenance(metrics, root)
    with ExitStack() as stack:
        out = stack.enter_context(artifacts.write(scores, artifacts.SCORES, settings))
        checks = stack.enter_context(artifacts.write(sentences, artifacts.SENTENCES, settings)) if sentences else None
        if name in NEEDS_REFERENCE:
            out.counts["not scored: no reference"] = len(texts.keys() - gold.keys())
            texts = {id_: text for id_, text in texts.items() if id_ in gold}
        cases = (
            Case(texts[article.id], gold[article.id].original if article.id in gold else "", article)
            for article in load_articles(articles)
            if article.id in texts
        )
        for case, result in tqdm(suite.run(scorer, cases), name, len(texts), delay=2):
            out.extend({"id": case.article.id, "metric": key, "value": value} for key, value in result.values.items())
            if checks:
                checks.extend({"id": case.article.id} | sentence for sentence in result.sentences)


def sum_up(
    scores: list[Path], owners: list[Owner], averaged: list[str], summary: Path, comparisons: Path, text: Path
) -> None:
    """`owners` has an entry for each file in `scores`. The datasets in `averaged` also get a mean of their means."""
    tables = []
    with (
        artifacts.write(summary, artifacts.SUMMARY, {}) as summary_rows,
        artifacts.write(comparisons, artifacts.COMPARISONS, {}) as comparison_rows,
    ):
        for split, dataset, by_submission in _figures(scores, owners, averaged):
            where = {"split": split, "dataset": dataset}
            columns = {name: {m: interval(figure) for m, figure in one.items()} for name, one in by_submission.items()}
            for name, column in columns.items():
                summary_rows.extend(where | {"submission": name, "metric": m} | cell for m, cell in column.items())
            for first, second in combinations(
                [name for name in by_submission if name not in (ABSTRACTS, REFERENCES)], 2
            ):
                comparison_rows.extend(
                    where
                    | {"first": first, "second": second, "metric": m}
                    | paired_test(figure, by_submission[second][m])
                    for m, figure in by_submission[first].items()
                )
            tables.append(f"{dataset}, {split}\n{format_table({name: one for name, one in columns.items() if one})}\n")
    with artifacts.atomic(text) as draft:
        draft.write_text("\n".join(tables), encoding="utf-8")


def _figures(
    scores: list[Path], owners: list[Owner], averaged: list[str]
) -> Iterator[tuple[str, str, dict[str, Figures]]]:
    values: dict[Owner, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for path, key in zip(scores, owners, strict=True):
        for row in artifacts.read(path):
            values[key][row["id"]][row["metric"]] = row["value"]
    submissions = list(dict.fromkeys(key[0] for key in owners))
    for split in dict.fromkeys(key[1] for key in owners):
        datasets = list(dict.fromkeys(key[2] for key in owners if key[1] == split))
        together = [name for name in datasets if name in averaged]
        groups = {name: [name] for name in datasets} | ({ALL_DATASETS: together} if len(together) > 1 else {})
        for name, group in groups.items():
            yield split, name, {s: figures([list(values[s, split, d].values()) for d in group]) for s in submissions}
