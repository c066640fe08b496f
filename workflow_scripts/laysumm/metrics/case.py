"""What every metric takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.corpus.article import Article


@dataclass(frozen=True)
class Case:
    summary: str
    reference: str = ""
    article: Article = field(default_factory=lambda: Article("", "", ""))


@dataclass(frozen=True)
class Result:
    """A value named `metric/part` is stored but not shown."""

    values: dict[str, float]
    sentences: list[Row] = field(default_factory=list)


Scorer = Callable[[list[Case]], list[Result]]
Locate = Callable[[str], Path]  # from a download's name in the settings to its place on disk


def by_article(score_article: Callable[[str, list[str]], list[Result]]) -> Scorer:
    """A scorer from a function of one article, as its file had it, and all of that article's summaries."""

    def score(cases: list[Case]) -> list[Result]:
        groups = groupby(cases, key=lambda case: case.article.original)
        return [result for text, group in groups for result in score_article(text, [case.summary for case in group])]

    return score
