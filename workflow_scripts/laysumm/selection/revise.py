"""Drops the winner's sentences that fail the check, and fills their room with checked ones from the pool."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import pairwise

from laysumm.artifacts import Row
from laysumm.candidates.origin import origin
from laysumm.config.selection import Revision
from laysumm.metrics.readability import grades
from laysumm.metrics.support import Check, Reading
from laysumm.text.discourse import Role, opens_study, points_back, roles, without_connective
from laysumm.text.sentences import split_sentences
from laysumm.text.stems import content_stems, stems

SAME_CONTENT = 0.7  # share of a sentence's content words that another has, from which it is a repeat
CHECKED_AT_ONCE = 8
Grams = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class Sentence:
    text: str
    role: Role
    place: float  # from 0 in the background, from 1 in the study, from 2 in the closing outlook
    origin: str


def revise(winner: Row, pool: list[Row], reading: Reading, settings: Revision) -> tuple[str, list[Row]]:
    """The revised summary, and for each sentence that was kept, dropped or added, its check and the reason."""
    own, kept, log = _sentences(winner), [], []
    follows_kept = True
    for sentence, check in zip(own, reading.check([(s.text, s.role) for s in own]), strict=True):
        reason = fault(check, settings) or _incoherence(sentence, kept, follows_kept)
        if not reason:
            kept.append(sentence if follows_kept else replace(sentence, text=without_connective(sentence.text)))
        log.append(
            asdict(check) | {"action": "dropped" if reason else "kept", "reason": reason, "origin": sentence.origin}
        )
        follows_kept = not reason
    if len(kept) < len(own):
        for sentence, check in _refill(kept, winner, pool, reading, settings):
            log.append(asdict(check) | {"action": "added", "reason": "", "origin": sentence.origin})
    if not kept:
        # A summary may not be empty. The log shows that this sentence, too, failed.
        safest = min(log, key=lambda entry: (len(entry["unknown_numbers"]), entry["risk"]))
        safest["action"] = "kept as the last one"
        return safest["sentence"], log
    return " ".join(sentence.text for sentence in kept), log


def fault(check: Check, settings: Revision) -> str:
    if check.unknown_numbers:
        return "a number that the article does not state"
    if check.unknown_names and check.role != "background":
        return "a name that the article does not state"
    if check.risk > settings.max_risk:
        return "contradicted by the article" if check.verdict == "contradicted" else "not supported by the article"
    return ""


def _incoherence(sentence: Sentence, kept: list[Sentence], follows_kept: bool) -> str:
    if not follows_kept and points_back(sentence.text):
        return "it points back to a dropped sentence"
    if opens_study(sentence.text) and any(opens_study(other.text) for other in kept):
        return "it introduces the study a second time"
    content = content_stems(sentence.text)
    if any(len(content & content_stems(other.text)) >= SAME_CONTENT * len(content) for other in kept):
        return "it repeats another sentence"
    return ""


def _sentences(candidate: Row) -> list[Sentence]:
    texts = split_sentences(candidate["text"])
    parts = roles(texts)
    turn = parts.index("study") if "study" in parts else len(texts)
    close = max((index + 1 for index, role in enumerate(parts) if role == "study"), default=len(texts))
    spans = [(0, turn), (turn, close), (close, len(texts))]
    places = [
        stage + step / (stop - start) for stage, (start, stop) in enumerate(spans) for step in range(stop - start)
    ]
    return [Sentence(*entry, origin(candidate)) for entry in zip(texts, parts, places, strict=True)]


def _refill(
    kept: list[Sentence], winner: Row, pool: list[Row], reading: Reading, settings: Revision
) -> Iterator[tuple[Sentence, Check]]:
    """Insert spare sentences into `kept`, best first, until it is as long as the winner was."""
    spares = [
        replace(sentence, text=without_connective(sentence.text))
        for candidate in pool
        if candidate is not winner
        for sentence in _sentences(candidate)
        if not points_back(sentence.text) and not reading.mentions.unknown_numbers(sentence.text)
    ]
    merit = _Merit(pool, spares, settings)
    room = len(winner["text"].split())
    while spares and sum(len(sentence.text.split()) for sentence in kept) < room:
        have = _grams(" ".join(sentence.text for sentence in kept))
        spares.sort(key=lambda spare: -merit(spare, have, kept))
        best = spares[0]
        if _incoherence(best, kept, follows_kept=True):
            del spares[0]
            continue
        if not reading.has_judged(best.text):
            reading.judge([spare.text for spare in spares[:CHECKED_AT_ONCE]])
        [check] = reading.check([(best.text, best.role)])
        del spares[0]
        if not fault(check, settings):
            _insert(best, kept)
            yield best, check


class _Merit:
    """How much of what the candidates agree on a sentence adds, word for word, less its difficulty."""

    def __init__(self, pool: list[Row], spares: list[Sentence], settings: Revision) -> None:
        # The share of candidates that have an n-gram at least so many times.
        self.shares: Counter[tuple[tuple[str, ...], int]] = Counter()
        for candidate in pool:
            for gram, count in _grams(candidate["text"]).items():
                self.shares.update({(gram, times): 1 / len(pool) for times in range(count)})
        self.grams = {spare.text: _grams(spare.text) for spare in spares}
        self.cost = {spare.text: settings.plainness * grades(spare.text)["FKGL"] for spare in spares}

    def __call__(self, spare: Sentence, have: Grams, kept: list[Sentence]) -> float:
        grams = self.grams[spare.text]
        gain = sum(self.shares[gram, have[gram] + times] for gram, count in grams.items() for times in range(count))
        return gain / max(1, grams.total()) - self.cost[spare.text]


def _grams(text: str) -> Grams:
    words = stems(text)
    return Counter([*zip(words), *pairwise(words)])


def _insert(sentence: Sentence, kept: list[Sentence]) -> None:
    """At its place in the story, but never between a sentence and one that leans on it."""
    place = 1 if opens_study(sentence.text) else sentence.place + 1e-6
    index = next((index for index, other in enumerate(kept) if other.place >= place), len(kept))
    while 0 < index < len(kept) and _leans_back(kept[index].text):
        index += 1
    kept.insert(index, sentence)


def _leans_back(text: str) -> bool:
    return points_back(text) or without_connective(text) != text
