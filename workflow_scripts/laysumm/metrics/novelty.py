"""What a summary copies from its article, and the numbers and names that it adds."""

import re
from functools import lru_cache

from laysumm.metrics.case import Case, Result
from laysumm.text.detokenise import detokenise
from laysumm.text.mentions import Mentions


def score(cases: list[Case]) -> list[Result]:
    return [Result(novelty(detokenise(case.summary), case.article.text)) for case in cases]


def novelty(summary: str, article: str) -> dict[str, float]:
    mentions, known = _index(article)
    grams, numbers = _four_grams(summary), mentions.unknown_numbers(summary)
    return {
        "Copied4grams": sum(gram in known for gram in grams) / max(1, len(grams)),
        "UnsupportedNumbers": len(numbers),
        "UnsupportedNames": len(mentions.unknown_names(summary)),
        "AllNumbersSupported": float(not numbers),
    }


@lru_cache(maxsize=4)
def _index(article: str) -> tuple[Mentions, set[tuple[str, ...]]]:
    return Mentions(article), set(_four_grams(article))


def _four_grams(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return list(zip(words, words[1:], words[2:], words[3:], strict=False))
