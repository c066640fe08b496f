"""Recognises an article in another version, format or tokenisation."""

import re
from collections.abc import Iterable
from pathlib import Path

from laysumm.corpus.article import Article, load_articles
from laysumm.hashing import stable_hash

MIN_TITLE_WORDS = 6
PHRASE_WORDS = 8
# Other ids may just count the rows of each file.
_JOURNAL_IDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (r"(?:10\.7554/)?(elife[.-]\d+)", r"(?:10\.1371/)?(journal\.p\w+\.\d+)", r"(PMC\d+|10\.\d{4,}/\S+)")
]
_ASCII_WORDS = bytes(
    ord(letter.lower() if letter.isalnum() and letter.isascii() else " ") for letter in map(chr, range(256))
)


def marks(article: Article) -> list[int]:
    """Hashes of its abstract and, if it has them, a long title and a journal's id."""
    texts = [article.abstract, *[article.title] * (len(article.title.split()) >= MIN_TITLE_WORDS)]
    hashes = [stable_hash(re.sub(r"[\W_]+", "", text).lower()) for text in texts]
    ids = (
        match[1].lower().replace("elife.", "elife-") for pattern in _JOURNAL_IDS if (match := pattern.match(article.id))
    )
    return hashes + [stable_hash("id", id_) for id_ in ids][:1]


class Evaluated:
    """The articles that no training may see."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._marks: set[int] = set()
        self._phrases: set[int] = set()
        for article in (article for file in files for article in load_articles(file)):
            self._marks.update(marks(article))
            self._phrases.update(_phrases(article.abstract, 1))

    def __contains__(self, article: Article) -> bool:
        """PubMed's copy of an abstract may gain labels or a DOI, so half of its phrases are enough."""
        phrases = _phrases(article.abstract, PHRASE_WORDS)
        shared = sum(phrase in self._phrases for phrase in phrases)
        return 2 * shared >= max(4, len(phrases)) or not self._marks.isdisjoint(marks(article))


def _phrases(text: str, step: int) -> list[int]:
    words = tuple(text.encode().translate(_ASCII_WORDS).split())
    return [hash(words[start : start + PHRASE_WORDS]) for start in range(0, len(words) - PHRASE_WORDS + 1, step)]
