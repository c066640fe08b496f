"""Finds the sentences of an article that say most of what a claim says."""

import math
from collections import Counter, defaultdict

from laysumm.text.stems import content_stems


class SentenceIndex:
    def __init__(self, sentences: list[str]) -> None:
        self.sentences = sentences
        self._stems = [content_stems(sentence) for sentence in sentences]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, stems in enumerate(self._stems):
            for stem in stems:
                self._holders[stem].append(number)

    def evidence(self, claim: str, count: int) -> list[str]:
        """Each next sentence is the one that covers most of the claim's words still uncovered, rare words first."""
        wanted = {
            stem: math.log(1 + len(self.sentences) / len(self._holders[stem]))
            for stem in sorted(content_stems(claim))
            if stem in self._holders
        }
        chosen: list[int] = []
        for _ in range(min(count, len(self.sentences))):
            gains: Counter[int] = Counter()
            for stem, weight in wanted.items():
                gains.update(dict.fromkeys(self._holders[stem], weight))
            # Of two that cover the same, the shorter and then the earlier.
            best = max(
                (number for number in gains or range(len(self.sentences)) if number not in chosen),
                key=lambda number: (gains[number] / (20 + len(self._stems[number])) ** 0.5, -number),
                default=None,
            )
            if best is None:
                break
            chosen.append(best)
            wanted = {stem: weight * (0.2 if stem in self._stems[best] else 1) for stem, weight in wanted.items()}
        return [self.sentences[number] for number in sorted(chosen)]

    def holds(self, stem: str) -> bool:
        return stem in self._holders
