"""Loads a metric by name, and runs it over any number of cases.

A metric is a module of this package. It has `load(settings, locate)` if it has settings, and otherwise `score(cases)`.
"""

from collections.abc import Iterable, Iterator
from importlib import import_module

from laysumm.config.metrics import Metrics
from laysumm.errors import InputError
from laysumm.metrics.case import Case, Locate, Result, Scorer

CASES_AT_ONCE = 128


def load(name: str, settings: Metrics, locate: Locate) -> Scorer:
    module = import_module(f"laysumm.metrics.{name}")  # only now, because some import torch
    try:
        scorer: Scorer = module.load(settings.of(name), locate) if hasattr(module, "load") else module.score
    except (InputError, OSError, ValueError, LookupError) as error:
        raise InputError(f"The metric {name} cannot load: {error}") from None
    return scorer


def in_chunks(cases: Iterable[Case]) -> Iterator[list[Case]]:
    """One article's cases stay together, so that work on the article is done once."""
    chunk: list[Case] = []
    for case in cases:
        if len(chunk) >= CASES_AT_ONCE and case.article.id != chunk[-1].article.id:
            yield chunk
            chunk = []
        chunk.append(case)
    if chunk:
        yield chunk


def run(scorer: Scorer, cases: Iterable[Case]) -> Iterator[tuple[Case, Result]]:
    for chunk in in_chunks(cases):
        yield from zip(chunk, scorer(chunk), strict=True)
