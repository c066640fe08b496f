"""Drops the winner's sentences that fail the check, and fills their room with checked ones."""

from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import islice

from laysumm.artifacts import Row
from laysumm.config.selection import Revision
from laysumm.metrics.support import Check, Reading
from laysumm.selection import quotes
from laysumm.selection.doubt import Doubt
from laysumm.selection.spares import Spares
from laysumm.selection.story import Sentence, insert, misfit, sentences_of, word_count
from laysumm.text.discourse import main_clause, named, opens_study, points_back, without_connective
from laysumm.text.stems import content_stems

CHECKED_AT_ONCE = 8
MIN_FINDINGS = 2


def revise(winner: Row, pool: list[Row], reading: Reading, settings: Revision) -> tuple[str, list[Row]]:
    """The revised summary, and for each sentence that was kept, dropped or added, its check and the reason."""
    own = sentences_of(winner)
    reviser = _Reviser(reading, Doubt(pool, reading), settings, settings.max_quoted * word_count(own))
    reviser.keep_what_passes(own)
    if word_count(reviser.story) < word_count(own):
        spares = Spares(pool, winner, reading.article, settings.plainness)
        if any(sentence.role == "study" for sentence in own):
            reviser.restore_findings(spares)
        # Every added sentence is a risk, so a short candidate sets the length.
        lengths = sorted(len(candidate["text"].split()) for candidate in pool)
        reviser.refill(spares, min(word_count(own), lengths[len(lengths) // 4]))
    if not reviser.story:
        # A summary may not be empty. The article's own words are true, where none of the model's passed.
        last = sentences_of(winner | {"text": reading.article.abstract})[-1]
        quote = max(quotes.quotes(reading.article), key=lambda one: one.is_finding, default=last)
        reviser.add(replace(quote, origin=quotes.ORIGIN), *reading.check([(quote.text, quote.role)]))
    return " ".join(sentence.text for sentence in reviser.story), reviser.log


class _Reviser:
    def __init__(self, reading: Reading, doubt: Doubt, settings: Revision, quotable_words: float) -> None:
        self.reading, self.doubt, self.settings, self.quotable_words = reading, doubt, settings, quotable_words
        self.story: list[Sentence] = []
        self.log: list[Row] = []

    def keep_what_passes(self, sentences: list[Sentence]) -> None:
        follows_kept = True
        tried = [
            replace(whole, text=main_clause(whole.text)) if self._fault(check) else whole
            for whole, check in self._checked(sentences).items()
        ]
        for whole, (sentence, check) in zip(sentences, self._checked(tried).items(), strict=True):
            orphaned = "it points back to a dropped sentence" * (not follows_kept and points_back(sentence.text))
            reason = self._fault(check) or orphaned or misfit(sentence, self.story)
            if not reason:
                self.story.append(
                    sentence if follows_kept else replace(sentence, text=without_connective(sentence.text))
                )
            self._note(sentence, check, "dropped" if reason else "kept" if sentence == whole else "shortened", reason)
            follows_kept = not reason

    def restore_findings(self, spares: Spares) -> None:
        """Background alone is no summary."""
        self._add_best(spares, lambda spare: spare.role == "study" and opens_study(spare.text))
        for _ in range(MIN_FINDINGS - sum(sentence.is_finding for sentence in self.story)):
            self._add_best(spares, lambda spare: spare.is_finding)

    def refill(self, spares: Spares, words: int) -> None:
        while word_count(self.story) < words and self._add_best(spares):
            pass

    def add(self, sentence: Sentence, check: Check) -> None:
        insert(sentence, self.story)
        is_quote = sentence.origin == quotes.ORIGIN
        self.quotable_words -= is_quote * word_count([sentence])
        self._note(sentence, check, "quoted" if is_quote else "added")

    def _add_best(self, spares: Spares, wanted: Callable[[Sentence], bool] = bool) -> bool:
        """The NLI model is costly, so spares are checked a few at a time, best first, until some pass."""
        merits = spares.merits(self.story)
        usable = filter(self._has_room, sorted(filter(wanted, merits), key=lambda spare: -merits[spare]))
        while batch := list(islice(usable, CHECKED_AT_ONCE)):
            checks = self._checked(batch)
            for spare in batch:
                merits[spare] -= self.settings.caution * checks[spare].risk
                if self._fault(checks[spare]):
                    spares.left.remove(spare)
                    del checks[spare]
            if checks:
                best = max(checks, key=lambda spare: merits[spare])
                spares.left.remove(best)
                self.add(best, checks[best])
                return True
        return False

    def _checked(self, sentences: list[Sentence]) -> dict[Sentence, Check]:
        checks = self.reading.check([(sentence.text, sentence.role) for sentence in sentences])
        return {one: self.doubt.corrected(one, check) for one, check in zip(sentences, checks, strict=True)}

    def _fault(self, check: Check) -> str:
        terms, of_study = content_stems(" ".join(named(check.sentence))), check.role == "study"
        if check.unknown_numbers:
            return "a number that the article does not state"
        if check.role != "background" and (check.unknown_names or not all(map(self.reading.index.holds, terms))):
            return "a name that the article does not state"
        if check.verdict == "contradicted":
            return "contradicted by the article"
        if check.risk > (self.settings.max_study_risk if of_study else self.settings.max_background_risk):
            return "not supported by the article" if of_study else "likely to be false"
        return ""

    def _has_room(self, spare: Sentence) -> bool:
        if spare.origin == quotes.ORIGIN and word_count([spare]) > self.quotable_words:
            return False
        if spare.is_open_question and any(sentence.is_open_question for sentence in self.story):
            return False
        return not misfit(spare, self.story)

    def _note(self, sentence: Sentence, check: Check, action: str, reason: str = "") -> None:
        self.log.append(asdict(check) | {"action": action, "reason": reason, "origin": sentence.origin})
