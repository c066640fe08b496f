"""An article as encoder tokens, for training and generation alike."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from laysumm.config.systems import Input
from laysumm.corpus.article import Article
from laysumm.corpus.sections import read_sections
from laysumm.models.graph import Graph
from laysumm.models.summariser import Summariser
from laysumm.text.budget import share_budget
from laysumm.text.landmarks import landmark_positions
from laysumm.text.sentences import split_sentences

Tokens = list[int]


@dataclass(frozen=True)
class Source:
    tokens: Tokens
    text: str  # the sections that the system reads
    graph: Graph | None = None


class InputEncoder:
    def __init__(self, model: Summariser, tokenizer: Any, settings: Input, counts: Counter[str]) -> None:
        self.tokenizer, self.settings, self.counts = tokenizer, settings, counts
        self.limit = min(settings.max_tokens, model.max_source_tokens)
        self.landmark: int | None = getattr(model.config, "landmark_token_id", None)
        self.line_break: Tokens = tokenizer.encode("\n", add_special_tokens=False)

    def __call__(self, article: Article, preface: str = "", graph: Graph | None = None) -> Source:
        texts = read_sections(article, self.settings.sections, self.counts)
        sections = [self._sentences(text) for text in filter(None, [preface, *texts])]
        room = self.limit - 2 - len(self.line_break) * (len(sections) - 1)
        kept = share_budget(sections, room)
        cut = sum(len(sentence) for section in sections for sentence in section) - sum(map(len, kept))
        self.counts.update({"inputs cut": cut > 0, "input tokens cut": cut})
        body = [token for section in kept for token in [*self.line_break, *section]][len(self.line_break) :]
        return Source([self.tokenizer.bos_token_id, *body, self.tokenizer.eos_token_id], "\n".join(texts), graph)

    def tokenise(self, sentences: list[str]) -> list[Tokens]:
        spaced = [sentences[0], *(f" {sentence}" for sentence in sentences[1:])]
        return list(self.tokenizer(spaced, add_special_tokens=False, verbose=False)["input_ids"])

    def _sentences(self, text: str) -> list[Tokens]:
        sentences = split_sentences(text)
        tokens = self.tokenise(sentences)
        if self.landmark is not None and self.settings.landmark_words:
            for position in landmark_positions(sentences, self.settings.landmark_words):
                tokens[position].append(self.landmark)
        return tokens
