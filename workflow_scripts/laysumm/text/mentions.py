"""Finds the numbers and names that a text has and its source does not."""

import re
from decimal import Decimal

from laysumm.text.sentences import split_sentences

_SMALL = (
    "two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
# "One" is left out, because it is mostly a pronoun.
_NUMBER_WORDS = (
    dict(zip(_SMALL.split(), range(2, 20), strict=True))
    | dict(zip(_TENS.split(), range(20, 100, 10), strict=True))
    | {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}
)
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_SPELLED = rf"\b(?ai:{'|'.join(_NUMBER_WORDS)})\b"
# The digits of p53 or IL-6 belong to a name.
_STATED_NUMBER = re.compile(rf"(?<![\w.])(?<![^\W\d]-){_DIGITS}|{_SPELLED}")
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:-\d+[^\W_]*)?")


class Mentions:
    def __init__(self, source: str) -> None:
        self._numbers = {_value(number) for number in _STATED_NUMBER.findall(source)}
        self._words = {_key(form) for word in set(_WORD.findall(source)) for form in (word, word.split("-")[0])}
        # "Complex 1" in the source vouches for "complex-1".
        self._words.update(_key(pair) for pair in re.findall(r"[^\W\d_]+ \d+", source))

    def unknown_numbers(self, text: str) -> list[str]:
        return [number for number in _STATED_NUMBER.findall(text) if _value(number) not in self._numbers]

    def unknown_names(self, text: str) -> list[str]:
        """A name is a word with a digit or a capital that a sentence's start does not explain."""
        names = []
        for sentence in split_sentences(text):
            for position, word in enumerate(_WORD.findall(sentence)):
                marked = word[1:] if position == 0 else word
                if len(word) > 1 and (marked != marked.lower() or not word.isalpha()) and _key(word) not in self._words:
                    names.append(word)
        return names


def _value(number: str) -> Decimal:
    return Decimal(_NUMBER_WORDS.get(number.lower()) or number.replace(",", ""))


def _key(word: str) -> str:
    return re.sub(r"[- ]", "", word.lower()).removesuffix("s")
