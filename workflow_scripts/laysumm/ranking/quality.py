"""How well the ranker picks on the tuning slice, which it never saw, beside a random pick and the oracle."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.candidates.origin import origin
from laysumm.metrics.aspects import Values, harmonic_mean
from laysumm.metrics.statistics import interval, resampled_means

MEASURES = [
    ("NDCG@1", "ranker"),
    ("NDCG@1", "random"),
    ("NDCG@1", "oracle"),
    ("NDCG@1", "ranker - random"),
    ("Spearman", "ranker"),
]


def assess(labels: list[Path], rankings: list[Path], report: Path) -> None:
    """`rankings` holds, dataset by dataset, the files with the predictions for the same candidates."""
    pools = []
    for path, files in zip(labels, by_dataset(rankings, len(labels)), strict=True):
        predicted = {(row["id"], origin(row)): row for file in files for row in artifacts.read(file)}
        by_article = defaultdict(list)
        for row in artifacts.read(path):
            by_article[row["id"]].append(row)
        pools += [
            (scores(rows), scores(predicted[id_, origin(row)] for row in rows)) for id_, rows in by_article.items()
        ]
    with artifacts.write(report, artifacts.RANKER_REPORT, artifacts.metadata(labels[0])["settings"]) as out:
        out.counts["articles"] = len(pools)
        for index, aspect in enumerate([*artifacts.ASPECTS, "hm-score"] if pools else []):
            table = np.array([measure(true[index], guessed[index]) for true, guessed in pools])
            for (name, picker), figure in zip(MEASURES, resampled_means(table).T, strict=True):
                if np.isfinite(figure[0]):
                    out.add({"aspect": aspect, "measure": name, "picker": picker} | interval(figure))


def by_dataset(files: list[Path], datasets: int) -> list[list[Path]]:
    size = len(files) // datasets
    return [files[start : start + size] for start in range(0, len(files), size)]


def scores(rows: Iterable[Row]) -> Values:
    """[4, candidates]: the three aspects, then their harmonic mean."""
    aspects = np.array([[row[name] for name in artifacts.ASPECTS] for row in rows]).T
    return np.vstack([aspects, harmonic_mean(aspects)])


def measure(true: Values, predicted: Values) -> list[float]:
    """One value for each of MEASURES. NDCG@1 is the pick's true score over the best one's."""
    gains = true / true.max() if true.max() > 0 else np.ones_like(true)
    picked, chance = gains[predicted.argmax()], gains.mean()
    correlation = spearmanr(true, predicted).statistic if np.ptp(true) and np.ptp(predicted) else np.nan
    return [picked, chance, gains.max(), picked - chance, correlation]
