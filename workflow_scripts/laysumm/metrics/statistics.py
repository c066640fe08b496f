"""Reported figures, their bootstrap intervals, and paired tests."""

from collections.abc import Mapping, Sequence

import numpy as np

from laysumm.metrics.aspects import OFFICIAL, Values, aspect_value, harmonic_mean, members, title

RESAMPLES = 2000
Figures = dict[str, Values]  # for each name, the figure itself and then that of each resample
PerArticle = Sequence[Mapping[str, float]]


def figures(datasets: Sequence[PerArticle]) -> Figures:
    """Means over articles, then over datasets. Equal-sized inputs get the same resamples, which pairs them."""
    each = [_means(articles, seed) for seed, articles in enumerate(datasets)]
    shared = {name: np.mean([one[name] for one in each], 0) for name in each[0] if all(name in one for one in each)}
    parts = members(list(shared))
    if len(parts) == len(OFFICIAL) and all(title(*aspect) in shared for aspect in parts.items()):
        every_part = [name for names in parts.values() for name in names]
        shared[title("hm-score", every_part)] = harmonic_mean(np.array([shared[title(*a)] for a in parts.items()]))
    return shared


def interval(figure: Values) -> dict[str, float]:
    low, high = np.nanpercentile(figure[1:], [2.5, 97.5])
    return {"value": float(figure[0]), "low": float(low), "high": float(high)}


def paired_test(first: Values, second: Values) -> dict[str, float]:
    """First minus second, with a two-sided bootstrap p-value."""
    difference = first - second
    rarer_side = min((difference[1:] <= 0).sum(), (difference[1:] >= 0).sum())
    return interval(difference) | {"p": min(1.0, 2 * (int(rarer_side) + 1) / len(difference))}


def resampled_means(table: Values, seed: int = 0) -> Values:
    """[articles, columns] to [1 + RESAMPLES, columns]. An article with no value in a column does not count there."""
    generator, size = np.random.default_rng(seed), len(table)
    known = np.concatenate([np.nan_to_num(table), ~np.isnan(table)], 1)
    sums = [known.sum(0)]
    sums += [np.bincount(generator.integers(size, size=size), minlength=size) @ known for _ in range(RESAMPLES)]
    totals, counts = np.split(np.array(sums), 2, axis=1)
    with np.errstate(invalid="ignore"):
        return np.asarray(totals / counts)


def _means(articles: PerArticle, seed: int) -> Figures:
    names = list(dict.fromkeys(name for article in articles for name in article))
    columns = {name: np.array([article.get(name, np.nan) for article in articles], dtype=float) for name in names}
    columns |= {title(aspect, parts): 100 * aspect_value(columns, parts) for aspect, parts in members(names).items()}
    if not columns:
        return {}
    means = dict(zip(columns, resampled_means(np.stack(list(columns.values()), 1), seed).T, strict=True))
    if "BLEU" in means:
        from laysumm.metrics.bleu import PARTS, corpus_bleu

        totals = np.stack([means[part] for part in PARTS], 1) * np.isfinite(columns["BLEU"]).sum()
        means["BLEU"] = np.array([corpus_bleu(row) for row in np.nan_to_num(totals).tolist()])
    return {name: values for name, values in means.items() if "/" not in name}
