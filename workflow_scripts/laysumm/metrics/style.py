"""Length and variety of words."""

from laysumm.metrics.case import Case, Result
from laysumm.metrics.readability import plain_words
from laysumm.text.sentences import split_sentences


def score(cases: list[Case]) -> list[Result]:
    return [Result(_describe(case.summary)) for case in cases]


def _describe(text: str) -> dict[str, float]:
    words = plain_words(text.lower())
    return {
        "Words": len(words),
        "SentenceLength": len(words) / max(1, len(split_sentences(text))),
        "WordLength": sum(map(len, words)) / max(1, len(words)),
        "TypeTokenRatio": len(set(words)) / max(1, len(words)),
    }
