"""The four pre-training tasks. Each turns a window into a source and a target of at most `room` tokens.

The decoder cannot hold a whole window. So permutation and infilling corrupt one passage, which stands between two
marks, and the rest is context.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from laysumm.text.stems import stems

HIDDEN_SHARE, MEAN_SPAN, GAP_SHARE = 0.3, 3, 0.3
Tokens = list[int]


@dataclass(frozen=True)
class Sentence:
    tokens: Tokens
    landmark: Tokens  # the token that follows it in a source, if one does


@dataclass(frozen=True)
class Vocabulary:
    mask: int
    mark: int
    decode: Callable[[Tokens], str]


def make_example(
    task: str, sentences: list[Sentence], room: int, words: Vocabulary, random: Generator
) -> tuple[Tokens, Tokens]:
    # A piece must fit the decoder, and two of the tasks need two pieces.
    size = min(room, -(-len(sentences[0].tokens) // 2)) if len(sentences) == 1 else room
    pieces = [
        Sentence(one.tokens[start : start + size], one.landmark * (start + size >= len(one.tokens)))
        for one in sentences
        for start in range(0, len(one.tokens), size)
    ]
    return TASKS[task](pieces, room, words, random)


def permutation(sentences: list[Sentence], room: int, words: Vocabulary, random: Generator) -> tuple[Tokens, Tokens]:
    before, passage, after = _around_passage(sentences, room, random)
    shuffled = [passage[index] for index in random.permutation(len(passage))]
    return [*_source(before), words.mark, *_source(shuffled), words.mark, *_source(after)], _target(passage)


def infilling(sentences: list[Sentence], room: int, words: Vocabulary, random: Generator) -> tuple[Tokens, Tokens]:
    before, passage, after = _around_passage(sentences, room, random)
    masked = _hide_spans(_source(passage), words.mask, random)
    return [*_source(before), words.mark, *masked, words.mark, *_source(after)], _target(passage)


def gap_sentences(sentences: list[Sentence], room: int, words: Vocabulary, _: Generator) -> tuple[Tokens, Tokens]:
    counts = [Counter(stems(words.decode(sentence.tokens))) for sentence in sentences]
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    # A sentence and the rest always add up to the same length, so their overlap ranks as their ROUGE-1 does.
    overlaps = [sum(min(times, total[word] - times) for word, times in count.items()) for count in counts]
    gaps: set[int] = set()
    for index in sorted(range(len(sentences)), key=lambda index: -overlaps[index]):
        if len(gaps) < max(1, round(GAP_SHARE * len(sentences))) and len(sentences[index].tokens) <= room:
            gaps.add(index)
            room -= len(sentences[index].tokens)
    masked = [Sentence([words.mask], one.landmark) if index in gaps else one for index, one in enumerate(sentences)]
    return _source(masked), _target([sentences[index] for index in sorted(gaps)])


def next_segment(sentences: list[Sentence], room: int, _: Vocabulary, random: Generator) -> tuple[Tokens, Tokens]:
    cut = int(random.integers(len(sentences) // 2, len(sentences)))
    return _source(sentences[:cut]), _target(sentences[cut : cut + _fitting(sentences[cut:], room)])


TASKS = {task.__name__: task for task in (permutation, infilling, gap_sentences, next_segment)}


def _around_passage(
    sentences: list[Sentence], room: int, random: Generator
) -> tuple[list[Sentence], list[Sentence], list[Sentence]]:
    last_start = len(sentences) - _fitting(sentences[::-1], room)
    start = int(random.integers(last_start + 1))
    end = start + _fitting(sentences[start:], room)
    return sentences[:start], sentences[start:end], sentences[end:]


def _fitting(sentences: list[Sentence], room: int) -> int:
    return int((np.cumsum([len(sentence.tokens) for sentence in sentences]) <= room).sum())


def _hide_spans(tokens: Tokens, mask: int, random: Generator) -> Tokens:
    """One mask a span, and no two spans touch. A span of no tokens adds a mask, as long as the text gets no longer."""
    hidden, spans = max(1, round(HIDDEN_SHARE * len(tokens))), list[int]()
    while (done := sum(spans)) < hidden:
        span = min(int(random.poisson(MEAN_SPAN)), hidden - done)
        if len(spans) < done + span:
            spans.append(span)
    places = sorted(random.choice(len(tokens) - hidden + 1, len(spans), replace=False).tolist())
    result, position, skipped = [], 0, 0
    for place, span in zip(places, random.permutation(spans).tolist(), strict=True):
        result += [*tokens[position : place + skipped], mask]
        skipped += span
        position = place + skipped
    return result + tokens[position:]


def _source(sentences: list[Sentence]) -> Tokens:
    return [token for sentence in sentences for token in (*sentence.tokens, *sentence.landmark)]


def _target(sentences: list[Sentence]) -> Tokens:
    return [token for sentence in sentences for token in sentence.tokens]
