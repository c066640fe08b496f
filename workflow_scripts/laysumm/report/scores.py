"""The report's tables of scores: a column a submission, a row a metric."""

from collections import defaultdict
from collections.abc import Iterator

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.config import ABSTRACTS, REFERENCES, Config
from laysumm.report.published import published

UP, DOWN = 1, -1
# What each is called, what it tells, the factor that it is shown with, and which way is better.
METRICS = {
    "ROUGE1": ("ROUGE-1", "words shared with the reference", 100, UP),
    "ROUGE2": ("ROUGE-2", "word pairs shared with it", 100, UP),
    "ROUGEL": ("ROUGE-Lsum", "words shared in order", 100, UP),
    "BLEU": ("BLEU", "phrases shared with the reference", 1, UP),
    "METEOR": ("METEOR", "words and synonyms shared with it", 100, UP),
    "BERTScore": ("BERTScore", "meaning shared with the reference", 100, UP),
    "FKGL": ("FKGL", "school grade, by syllables", 1, DOWN),
    "DCRS": ("DCRS", "difficulty, by rare words", 1, DOWN),
    "CLI": ("CLI", "school grade, by letters", 1, DOWN),
    "LENS": ("LENS", "a learned score of simplicity", 1, UP),
    "AlignScore": ("AlignScore", "agreement with the article", 100, UP),
    "SummaC": ("SummaC", "agreement with the article", 100, UP),
    "Support": ("Support", "100 less the mean risk of a false sentence", 100, UP),
    "Supported": ("Supported", "% of sentences that the article backs", 100, UP),
    "Contradicted": ("Contradicted", "% of sentences that it contradicts", 100, DOWN),
    "AllNumbersSupported": ("Numbers hold", "% of summaries with no invented number", 100, UP),
    "Copied4grams": ("Copied", "% of 4-grams taken from the article", 100, 0),
    "Words": ("Words", "in a summary", 1, 0),
}
BASELINES = {ABSTRACTS: "The abstract", REFERENCES: "References"}


def score_tables(settings: Config) -> Iterator[Row]:
    grouped: dict[tuple[str, str], dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for row in artifacts.read(settings.results / "scores" / "summary.parquet"):
        grouped[row["dataset"], row["split"]][row["metric"]][row["submission"]] = row
    for (dataset, split), metrics in grouped.items():
        columns = [name for name in [*settings.submissions, *BASELINES] if any(name in one for one in metrics.values())]
        papers = published(settings, dataset, split)
        rows = [
            _row(metric, cells, columns) | {"published": [paper.figures.get(metric) for paper in papers]}
            for metric, cells in metrics.items()
        ]
        yield {
            "title": f"{dataset}, {split}",
            "columns": [{"name": BASELINES.get(name, name), "is_baseline": name in BASELINES} for name in columns],
            "papers": papers,
            "rows": sorted((row for row in rows if row["rank"] is not None), key=lambda row: row["rank"]),
            "more": [row for row in rows if row["rank"] is None],
        }


def _row(metric: str, cells: dict[str, Row], columns: list[str]) -> Row:
    key, bracket, stand_in = metric.partition("[") if " (" not in metric else (metric, "", "")
    aspect, _, parts = metric.removesuffix(")").partition(" (")
    name, meaning, factor, better = METRICS.get(key) or (aspect, parts and f"from {parts}", 1, 0)
    rivals = [cell["value"] * better for column, cell in cells.items() if column not in BASELINES]
    least, most = min(cell["low"] for cell in cells.values()), max(cell["high"] for cell in cells.values())

    def shown(column: str) -> Row:
        cell = cells[column]
        return {part: cell[part] * factor for part in ("value", "low", "high")} | {
            "is_baseline": column in BASELINES,
            "is_best": column not in BASELINES and min(rivals) < cell["value"] * better == max(rivals),
            # From 0 to 100 along the row's common axis.
            "bar": [100 * (cell[part] - least) / (most - least or 1) for part in ("low", "value", "high")],
        }

    return {
        "name": name + (bracket + stand_in if key in METRICS else ""),
        "meaning": meaning,
        "arrow": {UP: "↑", DOWN: "↓", 0: ""}[better],
        "rank": list(METRICS).index(key) if key in METRICS else None,
        "cells": [shown(column) if column in cells else None for column in columns],
    }
