"""When a phrase and an entry's name are the same, up to case and inflection."""

import re
import unicodedata
from functools import lru_cache

_QUALIFIER = re.compile(r"\s\([^()]*\)$")
_WORD = re.compile(r"[^\W_]+[+#]*")
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
# A plural's ending and its singular's. Most of what these make is no word, and so matches nothing.
_ENDINGS = [
    *[("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("oes", "o"), ("ves", "f")],
    *[("ses", "sis"), ("ices", "ex"), ("ices", "ix"), ("ae", "a"), ("i", "us"), ("a", "um"), ("ia", "ion")],
    *[("mata", "ma"), ("mice", "mouse"), ("teeth", "tooth"), ("feet", "foot"), ("men", "man"), ("children", "child")],
]
_NO_PLURAL = {"news", "species", "series", "means", "lens", "arts"}


def words(name: str) -> list[str]:
    """Those of a name less its qualifier, as in "Cell (biology)"."""
    return _WORD.findall(_POSSESSIVE.sub("", without_qualifier(unicodedata.normalize("NFKC", name))))


def without_qualifier(name: str) -> str:
    return _QUALIFIER.sub("", name)


def key(name: str) -> str:
    return " ".join(words(name)).casefold()


def parts(keyword: str) -> list[list[str]]:
    """The keyword, then its shorter and shorter runs of words. A hyphenated word stays whole."""
    split = keyword.split()
    sizes = range(len(split), 0, -1)
    return [[" ".join(split[start : start + size]) for start in range(len(split) - size + 1)] for size in sizes]


@lru_cache(maxsize=1 << 16)
def spellings(phrase: str) -> frozenset[str]:
    """The keys of a phrase in the singular and the plural."""
    plain = key(phrase)
    found = {plain}
    for plural, singular in _ENDINGS:
        for old, new in [(plural, singular), (singular, plural)]:
            other = plain.removesuffix(old) + new
            last_words = [text.rpartition(" ")[2] for text in (plain, other)]
            if plain.endswith(old) and min(map(len, last_words)) > 2 and _NO_PLURAL.isdisjoint(last_words):
                found.add(other)
    return frozenset(found - {""})
