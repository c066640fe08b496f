"""Steps the decoder for several candidates an article, which share one copy of the article's keys and values."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from laysumm.models.attention import attend
from laysumm.models.cache import SelfAttentionCache
from laysumm.models.graph import Graph
from laysumm.models.packing import Packing
from laysumm.models.summariser import Summariser

PROMPT = 2  # the decoder's start token and <s>


@dataclass(frozen=True)
class Limits:
    """Lengths count the summary's own tokens, without <s> and </s>."""

    min_tokens: int
    max_tokens: int
    no_repeat_ngram: int = 0
    banned: tuple[int, ...] = ()
    # [vocabulary] The tokens that go on with a word. An n-gram of the source that has one may be repeated.
    inside_word: Tensor | None = None


class Decoder:
    def __init__(
        self, model: Summariser, sources: list[list[int]], candidates: int, limits: Limits, graphs: Graph | None = None
    ) -> None:
        self.model, self.limits, self.config = model, limits, model.config
        self.layers = model.base_model.decoder.layers
        self.heads = self.config.decoder_attention_heads
        self._read(sources, graphs)
        rows, length = len(sources) * candidates, PROMPT + limits.max_tokens
        width = self.config.d_model // self.heads
        self.cache = SelfAttentionCache(len(self.layers), rows, self.heads, width, length, model.final_logits_bias)
        self.live = Packing(torch.ones(len(sources), candidates, dtype=torch.bool, device=model.device))
        self.banned = torch.tensor([self.config.pad_token_id, *limits.banned], device=model.device)
        self.tokens = torch.full((rows, 1), self.config.decoder_start_token_id, device=model.device)
        self._step()
        self.append(torch.full((rows,), self.config.bos_token_id, device=model.device))

    @property
    def written(self) -> int:
        return self.tokens.shape[1] - PROMPT

    def logits(self) -> Tensor:
        """[live rows, vocabulary] for the next token."""
        return self.model.lm_head(self._step()).add_(self.model.final_logits_bias)

    def forbid(self, scores: Tensor) -> Tensor:
        """Rule out, in place, the tokens that the limits do not allow next."""
        scores.index_fill_(1, self.banned, -torch.inf)
        if self.written < self.limits.min_tokens:
            scores[:, self.config.eos_token_id] = -torch.inf
        if 0 < self.limits.no_repeat_ngram <= self.tokens.shape[1]:
            spared = self._terms_to_finish()
            before = scores.gather(1, spared)
            scores.scatter_(1, self._followers(self.tokens), -torch.inf).scatter_(1, spared, before)
        return scores

    def append(self, tokens: Tensor) -> None:
        self.tokens = torch.cat([self.tokens, tokens[:, None]], 1)

    def follow(self, parents: Tensor) -> None:
        self.tokens = self.tokens[parents]
        self.cache.follow(parents)

    def keep(self, rows: Tensor) -> None:
        """Stop the rows for which `rows` is false."""
        real = self.live.real.clone()
        real.view(-1)[self.live.index] = rows
        self.live, self.tokens = Packing(real), self.tokens[rows]
        self.cache.keep(rows)

    def summary(self, row: int, last: int) -> list[int]:
        tokens: list[int] = self.tokens[row, PROMPT:].tolist()
        return tokens if last == self.config.eos_token_id else [*tokens, last]

    def _followers(self, texts: Tensor) -> Tensor:
        """The tokens that, in each row of `texts`, end an n-gram which the row has just begun. The rest is padding."""
        size = self.limits.no_repeat_ngram
        ngrams, begun = texts.unfold(1, size, 1), self.tokens[:, None, self.tokens.shape[1] - size + 1 :]
        return ngrams[..., -1].where((ngrams[..., :-1] == begun).all(2), self.config.pad_token_id)

    def _terms_to_finish(self) -> Tensor:
        """Without this exception, a term of several tokens could be spelled right only once."""
        size, inside_word = self.limits.no_repeat_ngram, self.limits.inside_word
        if inside_word is None or size > self.source.shape[1]:
            return self.tokens[:, :0]
        followers = self._followers(self.source[self.live.index // self.live.length])
        in_term = inside_word[self.tokens[:, self.tokens.shape[1] - size + 2 :]].any(1, keepdim=True)
        return followers.where(in_term | inside_word[followers], self.config.pad_token_id)

    def _read(self, sources: list[list[int]], graphs: Graph | None) -> None:
        rows = [torch.tensor(tokens) for tokens in sources]
        input_ids = pad_sequence(rows, batch_first=True, padding_value=self.config.pad_token_id).to(self.model.device)
        text = Packing.of_lengths([len(row) for row in rows], self.model.device)
        memory, source = self.model.read(input_ids, text, graphs and Graph(*(x.to(input_ids.device) for x in graphs)))
        self.source = input_ids
        self.source_bias = source.key_bias(memory.dtype)
        self.source_keys, self.source_values = (
            [
                source.split_heads(getattr(layer.encoder_attn, name)(memory), self.heads).contiguous()
                for layer in self.layers
            ]
            for name in ("k_proj", "v_proj")
        )

    def _step(self) -> Tensor:
        hidden = self.model.embed(self.model.base_model.decoder, self.tokens[:, -1], self.cache.length)
        self.cache.advance()
        for index, layer in enumerate(self.layers):
            hidden = self.model.decoder_layer(
                layer, hidden, partial(self._to_self, index), partial(self._to_source, index)
            )
        return hidden

    def _to_self(self, index: int, module: Any, hidden: Tensor) -> Tensor:
        attended = self.cache.attend(index, module.q_proj(hidden), module.k_proj(hidden), module.v_proj(hidden))
        return module.out_proj(attended)

    def _to_source(self, index: int, module: Any, hidden: Tensor) -> Tensor:
        # An article's candidates are the rows of one query.
        query = self.live.split_heads(module.q_proj(hidden), self.heads)
        attended = attend(query, self.source_keys[index], self.source_values[index], self.source_bias)
        return module.out_proj(self.live.join_heads(attended))
