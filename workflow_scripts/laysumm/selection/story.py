"""A summary as a list of sentences that stays coherent while some leave and others join."""

from dataclasses import dataclass

from laysumm.artifacts import Row
from laysumm.candidates.origin import origin
from laysumm.text.discourse import Role, opens_study, points_back, roles, without_connective
from laysumm.text.sentences import split_sentences
from laysumm.text.stems import content_stems

SAME_CONTENT = 0.6  # the share of a sentence's content words in another, from which it is a repeat
MAX_CLOSING = 3  # sentences of outlook at the end; they claim nothing, so no check would stop more
STUDY, CLOSE = 1, 2


@dataclass(frozen=True)
class Sentence:
    text: str
    role: Role
    place: float  # from 0 in the background, from STUDY in the study, from CLOSE in the closing outlook
    origin: str

    @property
    def is_finding(self) -> bool:
        return self.role == "study" and not opens_study(self.text)

    @property
    def is_open_question(self) -> bool:
        return self.role == "outlook" and self.place < STUDY


def sentences_of(candidate: Row) -> list[Sentence]:
    texts = split_sentences(candidate["text"])
    return placed(texts, roles(texts), origin(candidate))


def placed(texts: list[str], parts: list[Role], source: str) -> list[Sentence]:
    turn = parts.index("study") if "study" in parts else len(texts)
    return [
        Sentence(text, role, _stage(role, index >= turn) + index / len(texts), source)
        for index, (text, role) in enumerate(zip(texts, parts, strict=True))
    ]


def _stage(role: Role, after_turn: bool) -> int:
    return 0 if not after_turn else STUDY if role == "study" else CLOSE


def misfit(sentence: Sentence, story: list[Sentence]) -> str:
    """Why the story has no use for this sentence, if it has none."""
    if opens_study(sentence.text) and any(opens_study(other.text) for other in story):
        return "it introduces the study a second time"
    if sentence.place >= CLOSE and sum(other.place >= CLOSE for other in story) >= MAX_CLOSING:
        return "the outlook is long enough"
    content = content_stems(sentence.text)
    if any(len(content & content_stems(other.text)) >= SAME_CONTENT * len(content) for other in story):
        return "it repeats another sentence"
    return ""


def insert(sentence: Sentence, story: list[Sentence]) -> None:
    """At its place, but not before the opening of the study that it is about, nor before one that leans back."""
    place = STUDY if opens_study(sentence.text) else sentence.place + 1e-6
    index = next((index for index, other in enumerate(story) if other.place >= place), len(story))
    if sentence.place >= STUDY:
        index = max([index, *(after for after, other in enumerate(story, 1) if opens_study(other.text))])
    while 0 < index < len(story) and _leans_back(story[index].text):
        index += 1
    story.insert(index, sentence)


def word_count(story: list[Sentence]) -> int:
    return sum(len(sentence.text.split()) for sentence in story)


def _leans_back(text: str) -> bool:
    return points_back(text) or without_connective(text) != text
