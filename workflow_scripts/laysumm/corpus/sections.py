"""Matches headings to sections, and finds a section under whatever its journal calls it."""

import re
from collections import Counter
from itertools import takewhile

from laysumm.corpus.article import Article

# For each name, the heading words that stand for it, best first.
_SYNONYMS = {
    "introduction": ["introduction", "background", "main"],
    "methods": ["methods?", "methodology", "procedures"],
    "results": ["results?", "findings"],
    "discussion": ["discussions?", "conclusions?", "concluding"],
}
_LINK_WORDS = {"and", "&", "/", "of", "for", "the"}
_SECOND_WORDS = {"information", "procedures", "statement", "remarks", "text", "summary", "numbers"}
_STANDARD = re.compile(
    r"(?:(?:abstract|introduction|background|results?|discussion|conclusions?|materials?|methods?|"
    r"supporting information)(?: and | & |/|$))+",
    re.IGNORECASE,
)


def align_headings(headings: list[str], sections: int) -> list[str]:
    """One heading for each section, and an empty one wherever the match would be a guess."""
    if len(headings) > sections:
        headings = _rejoin(headings)
    if len(headings) < sections and headings and headings[0].lower() != "abstract":
        headings = ["Abstract", *headings]
    if len(headings) == sections:
        return headings
    if len(headings) < sections:
        return [""] * sections
    # An unusual heading was split into words; the standard ones on either side of it still line up.
    first = list(takewhile(_STANDARD.fullmatch, headings))
    last = list(takewhile(_STANDARD.fullmatch, reversed(headings)))[::-1]
    unknown = sections - len(first) - len(last)
    return [*first, *[""] * unknown, *last] if unknown > 0 else [""] * sections


def _rejoin(words: list[str]) -> list[str]:
    """Undo the 2025 data's splitting of "Materials and Methods" into three headings."""
    headings: list[str] = []
    for previous, word in zip(["", *words], words, strict=False):
        if headings and (previous.lower() in _LINK_WORDS or word.lower() in _LINK_WORDS | _SECOND_WORDS):
            headings[-1] += f" {word}"
        else:
            headings.append(word)
    return headings


def read_sections(article: Article, names: list[str], counts: Counter[str]) -> list[str]:
    """The texts that a system reads. With none of its sections there, that is the abstract."""
    found = {name: find_section(article, name) for name in names}
    counts.update(f"articles without {name}" for name, text in found.items() if not text)
    # "Results and discussion" answers to two names, and goes in once.
    texts = list(dict.fromkeys(filter(None, found.values())))
    counts["inputs replaced by the abstract"] += not texts
    return texts or [article.abstract]


def find_section(article: Article, name: str) -> str:
    """The text under `name`, or an empty text. `title`, `authors`, `abstract` and `body` need no heading."""
    name = name.lower()
    if name in ("title", "abstract"):
        return article.title if name == "title" else article.abstract
    if name == "authors":
        return ", ".join(article.authors)
    if name == "body":
        return "\n".join(section.text for section in article.sections)
    for word in _SYNONYMS.get(name, [re.escape(name)]):
        # The shortest heading wins: "Background" over "Genetic background of the mice".
        found = [s for s in article.sections if re.search(rf"\b{word}\b", s.heading, re.IGNORECASE)]
        if found:
            return min(found, key=lambda section: len(section.heading)).text
    return ""
