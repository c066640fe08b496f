"""A summary's hard terms, explained from a run's sources of knowledge or by the article itself."""

import re
from collections.abc import Iterator, Mapping

from laysumm.artifacts import Row
from laysumm.corpus.article import Article
from laysumm.knowledge.entry import Source
from laysumm.knowledge.senses import best_entry
from laysumm.metrics.readability import is_easy
from laysumm.text.sentences import split_sentences

LONGEST_TERM = 3
_WORD = r"[^\W_][\w-]*"
_SHORT_FORM = re.compile(r"\((?:or )?(\w*[A-Z][\w-]*[A-Z0-9]s?)\)")


def explain(summary: str, article: Article, sources: Mapping[str, Source]) -> list[Row]:
    """In the summary's order. A longer term goes before its parts, and the article before the other sources."""
    terms = [term for term in dict.fromkeys(_phrases(summary)) if not all(map(is_easy, term.split()))]
    found = {short: (long, "the article") for short, long in _abbreviations(article.text) if short in terms}
    context = f"{article.title}.\n{article.abstract}"
    for name, search in sources.items():
        for term, hits in zip(terms, search(terms), strict=True):
            if term not in found and (entry := best_entry(term, hits, context, whole=True)):
                origin = name if entry.uri.startswith("glossary:") else f"{name}, {entry.uri}"
                found[term] = (split_sentences(entry.description)[0], origin)
    entries: dict[str, Row] = {}
    for term in terms:
        if term in found and not any(term != other and f" {term} " in f" {other} " for other in found):
            entries.setdefault(found[term][0], {"term": term, "definition": found[term][0], "source": found[term][1]})
    return list(entries.values())


def _phrases(text: str) -> Iterator[str]:
    for run in re.finditer(rf"{_WORD}(?: {_WORD})*", text):
        words = run[0].split()
        for start in range(len(words)):
            yield from (" ".join(words[start : start + size]) for size in range(LONGEST_TERM, 0, -1))


def _abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """As in "lipid droplets (LDs)": the fewest words before the bracket that start alike and hold its letters."""
    seen = set()
    for match in _SHORT_FORM.finditer(text):
        short = match[1].removesuffix("s")
        letters = re.compile(".*?".join(re.findall(r"[^\W_]", short)[:8]), re.IGNORECASE)
        words = re.split(r"[.;:()\n]", text[max(0, match.start() - 80) : match.start()])[-1].split()[-len(short) - 2 :]
        ends = (" ".join(words[start:]) for start in reversed(range(len(words))))
        if short not in seen and (long := next(filter(letters.match, ends), "")) and short not in long:
            seen.add(short)
            yield from ((form, f"Short for {long}.") for form in (short, f"{short}s"))
