"""Drops the winner's sentences that fail the check, and fills their room with checked ones."""

from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import islice

from laysumm.artifacts import Row
from laysumm.config.selection import Revision
from laysumm.metrics.support import Check, Reading
from laysumm.selection.quotes import quotable_findings
from laysumm.selection.spares import Spares
from laysumm.selection.story import Sentence, insert, misfit, sentences_of, word_count
from laysumm.text.discourse import opens_study, points_back, without_connective

CHECKED_AT_ONCE = 8
MIN_FINDINGS = 2


def revise(winner: Row, pool: list[Row], reading: Reading, settings: Revision) -> tuple[str, list[Row]]:
    """The revised summary, and for each sentence that was kept, dropped or added, its check and the reason."""
    reviser, own = _Reviser(reading, settings), sentences_of(winner)
    reviser.keep_what_passes(own)
    if len(reviser.story) < len(own):
        spares = Spares(pool, winner, settings.plainness)
        if any(sentence.role == "study" for sentence in own):
            reviser.restore_findings(spares, word_count(own))
        reviser.refill(spares, word_count(own))
    if not reviser.story:
        # A summary may not be empty. The article's own words are true, where none of the model's passed.
        reviser.quote(
            (quotable_findings(reading.article) or sentences_of(winner | {"text": reading.article.abstract}))[0]
        )
    return " ".join(sentence.text for sentence in reviser.story), reviser.log


def fault(check: Check, settings: Revision) -> str:
    if check.unknown_numbers:
        return "a number that the article does not state"
    if check.unknown_names and check.role != "background":
        return "a name that the article does not state"
    if check.verdict == "contradicted":
        return "contradicted by the article"
    if check.risk > (settings.max_study_risk if check.role == "study" else settings.max_background_risk):
        return "not supported by the article" if check.role == "study" else "likely to be false"
    return ""


class _Reviser:
    def __init__(self, reading: Reading, settings: Revision) -> None:
        self.reading, self.settings = reading, settings
        self.story: list[Sentence] = []
        self.log: list[Row] = []

    def keep_what_passes(self, sentences: list[Sentence]) -> None:
        follows_kept = True
        for sentence, check in zip(sentences, self.reading.check([(s.text, s.role) for s in sentences]), strict=True):
            orphaned = "it points back to a dropped sentence" * (not follows_kept and points_back(sentence.text))
            reason = fault(check, self.settings) or orphaned or misfit(sentence, self.story)
            if not reason:
                self.story.append(
                    sentence if follows_kept else replace(sentence, text=without_connective(sentence.text))
                )
            self._note(sentence, check, "dropped" if reason else "kept", reason)
            follows_kept = not reason

    def restore_findings(self, spares: Spares, words: int) -> None:
        """Background alone is no summary."""
        self._add_best(spares, lambda spare: spare.role == "study" and opens_study(spare.text))
        while self._lacks_findings() and self._add_best(spares, lambda spare: spare.is_finding):
            pass
        room = self.settings.max_quoted * words
        for quote in quotable_findings(self.reading.article):
            if self._lacks_findings() and word_count([quote]) <= room and not misfit(quote, self.story):
                room -= word_count([quote])
                self.quote(quote)

    def refill(self, spares: Spares, words: int) -> None:
        while word_count(self.story) < words and self._add_best(spares):
            pass

    def quote(self, sentence: Sentence) -> None:
        insert(sentence, self.story)
        [check] = self.reading.check([(sentence.text, sentence.role)])
        self._note(sentence, check, "quoted")

    def _lacks_findings(self) -> bool:
        return sum(sentence.is_finding for sentence in self.story) < MIN_FINDINGS

    def _add_best(self, spares: Spares, wanted: Callable[[Sentence], bool] = bool) -> bool:
        """The NLI model is costly, so spares are checked a few at a time, best first, until one passes."""
        spares.sort_for(self.story)
        usable = filter(wanted, list(spares.left))
        while batch := list(islice((spare for spare in usable if not misfit(spare, self.story)), CHECKED_AT_ONCE)):
            for spare, check in zip(batch, self.reading.check([(s.text, s.role) for s in batch]), strict=True):
                spares.left.remove(spare)
                if not fault(check, self.settings):
                    insert(spare, self.story)
                    self._note(spare, check, "added")
                    return True
        return False

    def _note(self, sentence: Sentence, check: Check, action: str, reason: str = "") -> None:
        self.log.append(asdict(check) | {"action": action, "reason": reason, "origin": sentence.origin})
