"""Sentence splitting for scientific English, with no model to download."""

import re

_END = re.compile(r"[.!?]+[)\]\"'’”]*\s+")
_START = re.compile(r"[(\[\"'‘“]*(?:[^\Wa-z_]|[a-z]+-?[A-Z0-9])")  # also mRNA, p53
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|[Ff]igs?|Eqs?|[Rr]efs?|vs|cf|ca|approx|Drs?|Prof|Mrs?|St|No)|\bU\.[SK])\.$"
)
_CITATION = re.compile(r"\bal\.\s+[(\[]?\d")
_COMPLETE = re.compile(r"[.!?][)\]\"'’”]*$")
_OPEN_END = re.compile(r"(?:\b(?:called|as|in|of|the|and|by|with|bacteri\w+|worms?) [A-Z]|\bet al)\.$")


def split_sentences(text: str) -> list[str]:
    """Split at line breaks and sentence ends. No character but white space is lost."""
    sentences = []
    for line in text.splitlines():
        start = 0
        for end in _END.finditer(line):
            before = line[max(0, end.start() - 8) : end.start() + 1]
            if (
                _START.match(line, end.end())
                and not _ABBREVIATION.search(before)
                and not _CITATION.match(line, max(0, end.start() - 2))
            ):
                sentences.append(line[start : end.end()].strip())
                start = end.end()
        sentences.append(line[start:].strip())
    return [sentence for sentence in sentences if sentence]


def whole_sentences(text: str) -> list[str]:
    """The sentences of a text, less a last one that breaks off, even at the full stop of "E." or "e.g."."""
    sentences = split_sentences(text)
    if sentences:
        last = sentences[-1]
        if not _COMPLETE.search(last) or _ABBREVIATION.search(last) or _OPEN_END.search(last):
            sentences.pop()
    return sentences
