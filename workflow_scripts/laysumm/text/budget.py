"""Fits several sections into one limit, so that the last one is not simply cut off."""

from collections import Counter
from typing import TypeVar

from laysumm.text.sentences import split_sentences

Unit = TypeVar("Unit")  # a token or a word


def share_budget(sections: list[list[list[Unit]]], room: int) -> list[list[Unit]]:
    """Each section gets an equal share, cut at a sentence end. What one does not use goes to the longer ones."""
    kept: list[list[Unit]] = [[] for _ in sections]
    shortest_first = sorted(range(len(sections)), key=lambda index: sum(map(len, sections[index])))
    for done, index in enumerate(shortest_first):
        share = room // (len(sections) - done)
        for sentence in sections[index]:
            if len(kept[index]) + len(sentence) > share:
                kept[index] = kept[index] or sentence[:share]
                break
            kept[index] += sentence
        room -= len(kept[index])
    return kept


def cut_to_words(sections: list[str], limit: int, counts: Counter[str]) -> str:
    kept = share_budget([[sentence.split() for sentence in split_sentences(text)] for text in sections], limit)
    counts["inputs cut"] += sum(map(len, kept)) < sum(len(text.split()) for text in sections)
    return "\n".join(" ".join(words) for words in kept)
