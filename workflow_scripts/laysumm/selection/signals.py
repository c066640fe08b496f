"""What can be known of a candidate without a reference. Except for `unsupported`, a count, all run from 0 to 1."""

from itertools import combinations
from statistics import fmean

import numpy as np

from laysumm.artifacts import ASPECTS, Row
from laysumm.corpus.article import Article
from laysumm.metrics.aspects import aspect_value, harmonic_mean
from laysumm.metrics.novelty import novelty
from laysumm.metrics.readability import grades
from laysumm.metrics.rouge import OFFICIAL, rouge


def add_cheap_signals(article: Article, pool: list[Row]) -> None:
    source = article.text
    for candidate, agreement in zip(pool, consensus([row["text"] for row in pool]), strict=True):
        if ASPECTS[0] in candidate:
            _take_predictions(candidate)
        added = novelty(candidate["text"], source)
        candidate["consensus"] = agreement
        candidate["readability"] = float(aspect_value(grades(candidate["text"]), ["FKGL", "DCRS", "CLI"]))
        candidate["unsupported"] = added["UnsupportedNumbers"] + added["UnsupportedNames"]


def _take_predictions(candidate: Row) -> None:
    """Move the ranker's three predictions aside, and make their harmonic mean a signal."""
    candidate["predicted"] = {name: candidate.pop(name) for name in ASPECTS}
    candidate["ranker"] = float(harmonic_mean(np.array(list(candidate["predicted"].values()))))


def consensus(texts: list[str]) -> list[float]:
    """Each text's mean ROUGE (1, 2 and Lsum) against the others."""
    pairs = list(combinations(range(len(texts)), 2))
    totals = [0.0] * len(texts)
    for (first, second), values in zip(pairs, rouge([(texts[a], texts[b]) for a, b in pairs], OFFICIAL), strict=True):
        totals[first] += fmean(values.values())
        totals[second] += fmean(values.values())
    return [total / max(1, len(texts) - 1) for total in totals]
