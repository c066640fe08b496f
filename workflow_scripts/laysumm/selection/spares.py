"""The sentences of the other candidates, best first for a summary that has room for more."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from laysumm.artifacts import Row
from laysumm.metrics.readability import grades
from laysumm.selection.story import Sentence, sentences_of
from laysumm.text.discourse import points_back, without_connective
from laysumm.text.stems import stems

Gram = tuple[str, ...]


class Spares:
    def __init__(self, pool: list[Row], winner: Row, plainness: float) -> None:
        self.left = [
            replace(sentence, text=without_connective(sentence.text))
            for candidate in pool
            if candidate is not winner
            for sentence in sentences_of(candidate)
            if not points_back(sentence.text)
        ]
        # The share of candidates that have a word or a pair of words more than so many times.
        self._shares: dict[tuple[Gram, int], float] = {}
        for candidate in pool:
            for gram, count in _grams(candidate["text"]).items():
                for times in range(count):
                    self._shares[gram, times] = self._shares.get((gram, times), 0) + 1 / len(pool)
        self._grams = {spare.text: _grams(spare.text) for spare in self.left}
        self._cost = {spare.text: plainness * grades(spare.text)["FKGL"] for spare in self.left}

    def sort_for(self, story: list[Sentence]) -> None:
        """By how much of what the candidates agree on a sentence adds, word for word, less its difficulty."""
        have = _grams(" ".join(sentence.text for sentence in story))

        def merit(spare: Sentence) -> float:
            grams = self._grams[spare.text]
            added = ((gram, have.get(gram, 0) + times) for gram, count in grams.items() for times in range(count))
            return sum(self._shares.get(key, 0) for key in added) / max(1, grams.total()) - self._cost[spare.text]

        self.left.sort(key=merit, reverse=True)


def _grams(text: str) -> Counter[Gram]:
    words = stems(text)
    return Counter([*zip(words), *pairwise(words)])
