"""Cuts a document by lines into windows that fit a limit of words and one of tokens (Ahuir et al. 2024)."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from laysumm.config.pretraining import Windows
from laysumm.text.landmarks import landmark_positions
from laysumm.text.sentences import split_sentences
from laysumm.text.spacing import one_line

# <s>, </s> and the two marks around a task's passage.
CONTROL_TOKENS = 4
CountTokens = Callable[[list[str]], list[int]]


@dataclass
class _Line:
    text: str
    words: int
    tokens: int  # with the line break before it

    @cached_property
    def sentences(self) -> list[str]:
        return split_sentences(self.text)


def sentences_of(window: str) -> list[str]:
    """Each with the white space before it. No token spans that, so their tokens are those of the window."""
    lines = map(split_sentences, window.split("\n"))
    sentences = [(" " if index else "\n") + sentence for line in lines for index, sentence in enumerate(line)]
    return [sentences[0].lstrip(), *sentences[1:]]


def cut_windows(text: str, settings: Windows, count_tokens: CountTokens) -> Iterator[str]:
    texts = list(filter(None, map(one_line, text.splitlines())))
    whole = "\n".join(texts)
    words = whole.count(" ") + len(texts)
    # A token has at least a byte, and a landmark follows at least a word. So most abstracts need no tokenising.
    if words <= settings.max_words and len(whole.encode()) + words + CONTROL_TOKENS < settings.max_tokens:
        yield from filter(None, [whole])
        return
    lines = _fitting_lines(texts, settings, count_tokens)
    start = end = 0
    while end < len(lines):
        repeated = sum(line.words for line in lines[start:end])
        while repeated > settings.overlap * settings.max_words or _end(lines, start, settings) <= end:
            repeated -= lines[start].words
            start += 1
        end = _end(lines, start, settings)
        yield "\n".join(line.text for line in lines[start:end])


def _fitting_lines(texts: list[str], settings: Windows, count_tokens: CountTokens) -> list[_Line]:
    """A line that fits no window becomes its sentences, and such a sentence its halves."""
    lines, words = [], [text.count(" ") + 1 for text in texts]
    countable = [f"\n{text}" * (count <= settings.max_words) for text, count in zip(texts, words, strict=True)]
    for line in map(_Line, texts, words, count_tokens(countable)):
        if _end([line], 0, settings):
            lines.append(line)
        else:
            lines += _fitting_lines(
                line.sentences if line.sentences[1:] else _halves(line.text), settings, count_tokens
            )
    return lines


def _halves(text: str) -> list[str]:
    units, joint = (text.split(), " ") if " " in text else (list(text), "")
    return [joint.join(units[: len(units) // 2]), joint.join(units[len(units) // 2 :])]


def _end(lines: list[_Line], start: int, settings: Windows) -> int:
    """The line after the last one that fits a window from `start`. The first line's break is not counted."""
    end, words, tokens = start, 0, CONTROL_TOKENS - 1
    while end < len(lines):
        line = lines[end]
        if words + line.words > settings.max_words or tokens + line.tokens > settings.max_tokens:
            break
        end, words, tokens = end + 1, words + line.words, tokens + line.tokens
    if not settings.landmark_words or tokens + words // settings.landmark_words <= settings.max_tokens:
        return end
    sentences = [sentence for line in lines[start:end] for sentence in line.sentences]
    landmarks, count = sorted(landmark_positions(sentences, settings.landmark_words)), len(sentences)
    while end > start and tokens + len(landmarks) > settings.max_tokens:
        end -= 1
        tokens, count = tokens - lines[end].tokens, count - len(lines[end].sentences)
        del landmarks[bisect_left(landmarks, count) :]
    return end
