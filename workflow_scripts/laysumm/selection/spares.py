"""The sentences that could fill the room in a summary, and what each would add to it."""

from collections import Counter, defaultdict
from dataclasses import replace

from laysumm.artifacts import Row
from laysumm.corpus.article import Article
from laysumm.metrics.readability import grades
from laysumm.selection.quotes import quotes
from laysumm.selection.story import Sentence, sentences_of
from laysumm.text.discourse import points_back, without_connective
from laysumm.text.stems import stems

ABSTRACT_VOTE = 0.25  # the candidates share the rest


class Spares:
    def __init__(self, pool: list[Row], winner: Row, article: Article, plainness: float) -> None:
        self.left = quotes(article) + [
            replace(sentence, text=without_connective(sentence.text))
            for candidate in pool
            if candidate is not winner
            for sentence in sentences_of(candidate)
            if not points_back(sentence.text)
        ]
        voters = [(candidate["text"], (1 - ABSTRACT_VOTE) / len(pool)) for candidate in pool]
        # For a word and a count, the votes for using it more often than that.
        self._votes: dict[tuple[str, int], float] = defaultdict(float)
        for text, vote in [*voters, (f"{article.title} {article.abstract}", ABSTRACT_VOTE)]:
            for word, count in Counter(stems(text)).items():
                for times in range(count):
                    self._votes[word, times] += vote
        self._words = {spare.text: Counter(stems(spare.text)) for spare in self.left}
        self._cost = {text: plainness * grades(text)["FKGL"] for text in self._words}

    def merits(self, story: list[Sentence]) -> dict[Sentence, float]:
        """The votes that each spare would add to the story, word for word, less its difficulty."""
        have = Counter(stems(" ".join(sentence.text for sentence in story)))

        def merit(text: str) -> float:
            words = self._words[text]
            votes = sum(self._votes[word, have[word] + times] for word, n in words.items() for times in range(n))
            return votes / max(1, words.total()) - self._cost[text]

        return {spare: merit(spare.text) for spare in self.left}
