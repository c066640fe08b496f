"""Relevance, Readability, Factuality and the hm-score (Ahuir et al. 2024, appendix B)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

OFFICIAL = {
    "Relevance": ["ROUGE1", "ROUGE2", "ROUGEL", "BERTScore"],
    "Readability": ["FKGL", "DCRS", "CLI", "LENS"],
    "Factuality": ["AlignScore", "SummaC"],
}
WORST_GRADE = 20


def members(names: list[str], *, with_support: bool = False) -> dict[str, list[str]]:
    """Which of these values make each aspect. Support comes in unasked only where no official metric is there."""
    found = {
        aspect: [name for wanted in official for name in names if name.split("[")[0] == wanted]
        for aspect, official in OFFICIAL.items()
    }
    if "Support" in names and (with_support or not found["Factuality"]):
        found["Factuality"].append("Support")
    return {aspect: parts for aspect, parts in found.items() if parts}


def title(aspect: str, parts: list[str]) -> str:
    """The plain name is for the official metrics. Any other mix is named with it."""
    official = OFFICIAL.get(aspect) or [name for names in OFFICIAL.values() for name in names]
    return aspect if parts == official else f"{aspect} ({', '.join(parts)})"


def aspect_value(values: Mapping[str, Values | float], parts: list[str]) -> Values:
    """From 0 to 1, higher being better."""
    return np.asarray(np.mean([_unit(name, np.asarray(values[name])) for name in parts], axis=0))


def harmonic_mean(aspects: Values) -> Values:
    """Over the first axis. One aspect of zero makes it zero."""
    with np.errstate(divide="ignore"):
        return np.asarray(len(aspects) / (1 / aspects).sum(0))


def _unit(name: str, value: Values) -> Values:
    if name in ("FKGL", "DCRS", "CLI"):
        return 1 - value.clip(0, WORST_GRADE) / WORST_GRADE
    return value / 100 if name.startswith("LENS") else value
