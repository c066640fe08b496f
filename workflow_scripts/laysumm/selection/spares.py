"""The sentences that could fill the room in a summary, and what each would add to it."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from laysumm.artifacts import Row
from laysumm.corpus.article import Article
from laysumm.metrics.readability import grades
from laysumm.selection.quotes import quotes
from laysumm.selection.story import Sentence, sentences_of
from laysumm.text.discourse import main_clause, points_back, without_connective
from laysumm.text.stems import stems

ABSTRACT_VOTE = 0.25  # the candidates share the rest


def _words_and_pairs(text: str) -> Counter[str]:
    words = stems(text)
    return Counter([*words, *map(" ".join, pairwise(words))])


class Spares:
    def __init__(self, pool: list[Row], winner: Row, article: Article, plainness: float) -> None:
        self.left = quotes(article) + [
            replace(sentence, text=without_connective(text))
            for candidate in pool
            if candidate is not winner
            for sentence in sentences_of(candidate)
            if not points_back(sentence.text)
            for text in dict.fromkeys([sentence.text, main_clause(sentence.text)])
        ]
        voters = [(candidate["text"], (1 - ABSTRACT_VOTE) / len(pool)) for candidate in pool]
        # For a term and a count, the votes for using it more often than that.
        self._votes: dict[tuple[str, int], float] = defaultdict(float)
        for text, vote in [*voters, (f"{article.title} {article.abstract}", ABSTRACT_VOTE)]:
            for term, count in _words_and_pairs(text).items():
                for times in range(count):
                    self._votes[term, times] += vote
        self._terms = {spare.text: _words_and_pairs(spare.text) for spare in self.left}
        self._cost = {text: plainness * grades(text)["FKGL"] for text in self._terms}

    def merits(self, story: list[Sentence]) -> dict[Sentence, float]:
        """The votes that each spare would add to the story, word for word, less its difficulty."""
        have = _words_and_pairs(" ".join(sentence.text for sentence in story))

        def merit(text: str) -> float:
            terms = self._terms[text]
            votes = sum(self._votes[term, have[term] + times] for term, n in terms.items() for times in range(n))
            words = (terms.total() + 1) / 2
            return votes / words - self._cost[text]

        return {spare: merit(spare.text) for spare in self.left}
