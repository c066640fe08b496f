"""Fits the weights of `select: combined`: which mix of signals best tells a pool's true hm-scores apart."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import nnls
from tqdm import tqdm

from laysumm import artifacts, downloads
from laysumm.candidates.origin import origin
from laysumm.config.metrics import Support
from laysumm.corpus.article import with_rows
from laysumm.errors import InputError
from laysumm.metrics.aspects import Values
from laysumm.metrics.support import Checker, support_value
from laysumm.ranking.quality import by_dataset, scores
from laysumm.selection.signals import add_cheap_signals


def fit_weights(
    articles: list[Path], labels: list[Path], rankings: list[Path], weights: Path, support: Support, root: Path
) -> None:
    """All files are of the tuning slices, dataset by dataset."""
    checker, pools = Checker(support, partial(downloads.place, root=root)), []
    for split, path, files in zip(articles, labels, by_dataset(rankings, len(labels)), strict=True):
        truth = {(row["id"], origin(row)): row for row in artifacts.read(path)}
        for article, pool in tqdm(with_rows(split, files), "signals", artifacts.row_count(split), delay=2):
            add_cheap_signals(article, pool)
            reading = checker.read(article)
            for row in pool:
                row["support"] = support_value(reading.check_summary(row["text"]))
            if pool:
                signals = np.array([[row[signal] for signal in artifacts.SIGNALS] for row in pool])
                pools.append((signals, scores(truth[article.id, origin(row)] for row in pool)[-1]))
    if not pools:
        raise InputError("The tuning slice is empty, so there is nothing to fit the weights on")
    with artifacts.write(weights, artifacts.WEIGHTS, artifacts.metadata(labels[0])["settings"]) as out:
        out.extend(
            {"signal": signal, "weight": weight} for signal, weight in zip(artifacts.SIGNALS, fit(pools), strict=True)
        )


def fit(pools: list[tuple[Values, Values]]) -> list[float]:
    """Least squares on the differences within each pool. No signal may count against its meaning."""
    signs = np.array([-1 if signal == "unsupported" else 1 for signal in artifacts.SIGNALS])
    signals, targets = (np.concatenate([part - part.mean(0) for part in side]) for side in zip(*pools, strict=True))
    return list((nnls(signals * signs, targets)[0] * signs).tolist())
