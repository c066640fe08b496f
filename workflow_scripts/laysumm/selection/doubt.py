"""A sentence's risk, corrected by what its wording and the other candidates give away."""

import math
import re
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise
from statistics import fmean

from laysumm.artifacts import Row
from laysumm.candidates.origin import origin
from laysumm.metrics.support import Check, Reading
from laysumm.selection.story import Sentence
from laysumm.text.stems import content_stems, stems

USUAL_AGREEMENT = 0.45  # for a pool of one
_STAMMER = re.compile(r"\b(\w{4,}),? (?:and |or )?(?:the )?\1\b")  # "the shape and shape of"


class Doubt:
    """By the logistic regression that docs/selection.md describes."""

    def __init__(self, pool: list[Row], reading: Reading) -> None:
        self._said = {origin(candidate): content_stems(candidate["text"]) for candidate in pool}
        opening = f"{reading.article.title} {reading.article.abstract}"
        self._own_pairs, self._terms, self._index = set(pairwise(stems(opening))), content_stems(opening), reading.index

    def corrected(self, sentence: Sentence, check: Check) -> Check:
        if not check.risk:  # the article's own sentence
            return check
        words, content = stems(sentence.text), content_stems(sentence.text)
        others = [said for name, said in self._said.items() if name != sentence.origin]
        agreement = fmean([len(content & said) / max(1, len(content)) for said in others] or [USUAL_AGREEMENT])
        repeated = 1 - len(content) / sum(word in content for word in words) if content else 0
        copied = fmean([pair in self._own_pairs for pair in set(pairwise(words))] or [0])
        misspelt = any(map(self._is_near_a_term, content.difference(*others)))
        odds = 1.33 + 0.61 * math.log(max(check.risk, 0.02) / max(1 - check.risk, 0.001))
        odds += 3.86 * repeated + 1.8 * bool(_STAMMER.search(sentence.text)) - 2.11 * agreement - 2.47 * copied
        odds += 1.59 * bool(check.unknown_numbers or check.unknown_names) + 1.5 * misspelt
        return replace(check, risk=1 / (1 + math.exp(-odds)))

    def _is_near_a_term(self, stem: str) -> bool:
        """As "thalsamis" is to "thalamus"."""
        alike = [term for term in self._terms if term[:2] == stem[:2]]
        return len(stem) > 4 and not self._index.holds(stem) and bool(get_close_matches(stem, alike, 1, 0.7))
