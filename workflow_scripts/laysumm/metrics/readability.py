"""FKGL, DCRS, CLI and reading ease as textstat 0.7.3 defined them, which is what the 2024 leaderboard shows."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from pyphen import Pyphen

from laysumm.metrics.case import Case, Result

_PUNCTUATION = re.compile(r"[^\w\s]")
_SENTENCE = re.compile(r"\b[^.!?]+[.!?]*")
_LIST_WORD = re.compile(r"[\w='‘’]+")


@dataclass(frozen=True)
class Counts:
    words: int
    sentences: int
    syllables: int
    letters: int
    hard_words: int  # distinct ones


def score(cases: list[Case]) -> list[Result]:
    results = []
    for case in cases:
        counts = count(case.summary)
        unrounded = {f"{name}/unrounded": value for name, value in _formulas(counts, _unrounded).items()}
        results.append(Result(_formulas(counts, _as_leaderboard) | unrounded))
    return results


def grades(text: str) -> dict[str, float]:
    """Unrounded. Rounded, FKGL moves in steps of 1.18, too coarse to choose by."""
    return _formulas(count(text), _unrounded)


def is_easy(word: str) -> bool:
    """Whether Dale and Chall's list has it, perhaps less an ending."""
    return any(word.lower().removesuffix(end) in _easy_words() for end in ("", "s", "es", "d", "ed", "ing", "ly"))


def plain_words(text: str) -> list[str]:
    return _PUNCTUATION.sub("", text).split()


def count(text: str) -> Counts:
    words = plain_words(text)
    return Counts(
        words=len(words),
        sentences=max(1, sum(len(plain_words(sentence)) > 2 for sentence in _SENTENCE.findall(text))),
        syllables=sum(map(_syllables, plain_words(text.lower()))),
        letters=sum(map(len, words)),
        hard_words=len(set(_LIST_WORD.findall(text.lower())) - _easy_words()),
    )


def _formulas(counts: Counts, rounded: Callable[[float, int], float]) -> dict[str, float]:
    def per_word(amount: int, places: int) -> float:
        return rounded(amount / counts.words, places) if counts.words else 0.0

    sentence_length, syllables = rounded(counts.words / counts.sentences, 1), per_word(counts.syllables, 1)
    letters, sentences = (rounded(per_word(amount, 2) * 100, 2) for amount in (counts.letters, counts.sentences))
    hard = 100 - (counts.words - counts.hard_words) / counts.words * 100 if counts.words else 0.0
    return {
        "FKGL": rounded(0.39 * sentence_length + 11.8 * syllables - 15.59, 1),
        "DCRS": rounded(0.1579 * hard + 0.0496 * sentence_length + (3.6365 if hard > 5 else 0), 2),
        "CLI": rounded(0.058 * letters - 0.296 * sentences - 15.8, 2),
        "ReadingEase": rounded(206.835 - 1.015 * sentence_length - 84.6 * syllables, 2),
    }


def _as_leaderboard(value: float, places: int) -> float:
    # floor() makes this round a negative value one step too far down. The leaderboard does the same.
    return float(math.floor(value * 10**places + math.copysign(0.5, value)) / 10**places)


def _unrounded(value: float, _: int) -> float:
    return value


@lru_cache(maxsize=1 << 17)
def _syllables(word: str) -> int:
    return len(_hyphenator().positions(word)) + 1


@cache
def _hyphenator() -> Pyphen:
    return Pyphen(lang="en_US")


@cache
def _easy_words() -> frozenset[str]:
    # Read, not imported: this textstat no longer imports, and later ones have lost words from the list.
    path = Path(str(distribution("textstat").locate_file("textstat/resources/en/easy_words.txt")))
    return frozenset(line.strip() for line in path.read_text(encoding="utf-8").splitlines())
