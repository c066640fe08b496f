"""Recognises an article in another version, format or tokenisation."""

import re
from collections.abc import Iterable
from pathlib import Path

from laysumm.corpus.article import Article, load_articles
from laysumm.hashing import stable_hash

MIN_TITLE_WORDS = 6
PHRASE_WORDS, MIN_PHRASES = 8, 4
# Other ids may just count the rows of each file.
_JOURNAL_ID = re.compile(
    r"(?:10\.7554/)?(elife[.-]\d+)|(?:10\.1371/)?(journal\.p\w+\.\d+)|PMC\d+|10\.\d{4,}/\S+", re.IGNORECASE
)
_ASCII_WORDS = bytes(
    ord(letter.lower() if letter.isalnum() and letter.isascii() else " ") for letter in map(chr, range(256))
)


def marks(article: Article) -> list[int]:
    """Hashes of its abstract and, if it has them, a long title and a journal's id."""
    return [_hash_of_letters(article.abstract), *_short_marks(article)]


def _short_marks(article: Article) -> list[int]:
    found = [_hash_of_letters(article.title)] if len(article.title.split()) >= MIN_TITLE_WORDS else []
    if match := _JOURNAL_ID.match(article.id):
        found.append(stable_hash("id", match[match.lastindex or 0].lower().replace("elife.", "elife-")))
    return found


def _hash_of_letters(text: str) -> int:
    return stable_hash(re.sub(r"[\W_]+", "", text).lower())


class Evaluated:
    """The articles that no training may see."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._marks: set[int] = set()
        self._phrases: set[int] = set()
        for article in (article for file in files for article in load_articles(file)):
            self._marks.update(marks(article))
            words = _words(article.abstract)
            self._phrases.update([*_phrases(words, 1), hash(b"".join(words))])

    def __contains__(self, article: Article) -> bool:
        """PubMed's copy of an abstract may gain labels or a DOI, so half of its phrases are enough."""
        words = _words(article.abstract)
        phrases = _phrases(words, PHRASE_WORDS)
        if len(phrases) < MIN_PHRASES:
            return not self._marks.isdisjoint(marks(article))
        if hash(b"".join(words)) in self._phrases:  # the same letters, however they are spaced
            return True
        shared = len(self._phrases.intersection(phrases))
        return 2 * shared >= len(set(phrases)) or not self._marks.isdisjoint(_short_marks(article))


def _words(text: str) -> tuple[bytes, ...]:
    return tuple(text.encode().translate(_ASCII_WORDS).split())


def _phrases(words: tuple[bytes, ...], step: int) -> list[int]:
    return [hash(words[start : start + PHRASE_WORDS]) for start in range(0, len(words) - PHRASE_WORDS + 1, step)]
