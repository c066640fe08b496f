"""The candidates stage: one shard of a split's articles, decoded one way by one system."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from laysumm import artifacts
from laysumm.candidates.finishing import finish
from laysumm.config.systems import BeamSearch, Decoding, Input, Sampling
from laysumm.config.values import Precision
from laysumm.corpus.article import shard_of
from laysumm.errors import InputError
from laysumm.hashing import stable_hash
from laysumm.models.checkpoints import load_summariser, load_tokenizer
from laysumm.models.decoder import PROMPT, Limits
from laysumm.models.graph import batch_graphs
from laysumm.models.hardware import cache_budget, compute_dtype
from laysumm.models.search import Tokens, beam_search, sample
from laysumm.models.speed import for_inference
from laysumm.models.summariser import Summariser
from laysumm.training.inputs import InputEncoder, Source
from laysumm.training.knowledge_inputs import NO_KNOWLEDGE, KnowledgeFiles, with_knowledge

# Without bounds in the config, these percentiles of the training summaries' lengths.
SHORTEST, LONGEST = 25, 95
SORTED_TOGETHER = 1024


def generate(
    folder: Path,
    articles: Path,
    candidates: Path,
    system: str,
    decoding: str,
    options: dict[str, Any],
    input_settings: Input,
    shard: tuple[int, int],
    precision: Precision,
    seed: int = 0,
    knowledge: KnowledgeFiles = NO_KNOWLEDGE,
) -> None:
    search = BeamSearch(**options) if decoding == "beam" else Sampling(**options)
    model = for_inference(load_summariser(folder, dtype=compute_dtype(precision)), precision)
    tokenizer = load_tokenizer(folder)
    limits = _limits(model, tokenizer, search, f"candidates.{decoding}")
    settings = {
        "model": folder,
        "search": search,
        "tokens": [limits.min_tokens, limits.max_tokens],
        "input": input_settings,
        "seed": seed,
    }
    part = shard_of(articles, *shard)
    stream = islice(with_knowledge(articles, knowledge), part.start, part.stop)
    with (
        artifacts.write(candidates, artifacts.CANDIDATES, settings | {"dtype": str(model.dtype)}) as out,
        tqdm(total=len(part), desc=f"{system} {decoding}", unit="article") as progress,
    ):
        encoder = InputEncoder(model, tokenizer, input_settings, out.counts)
        while window := [(known[0].id, encoder(*known)) for known in islice(stream, SORTED_TOGETHER)]:
            pools: dict[int, list[Tokens]] = {}
            for batch in _batches(model, [len(source.tokens) for _, source in window], search, limits):
                sources = [window[index][1] for index in batch]
                pools.update(zip(batch, _search(model, sources, search, limits, seed), strict=True))
                progress.update(len(batch))
            for index, (id_, source) in enumerate(window):
                texts = _texts(tokenizer, pools[index], source.text, out.counts)
                out.extend(
                    {"id": id_, "system": system, "decoding": decoding, "number": number, "text": text}
                    for number, text in enumerate(texts)
                    if text
                )


def _limits(model: Summariser, tokenizer: Any, search: Decoding, key: str) -> Limits:
    room = model.max_target_tokens - PROMPT
    if max(search.max_tokens or 0, search.min_tokens or 0) > room:
        raise InputError(f"{key}: this model writes at most {room} tokens; lower min_tokens and max_tokens")
    lengths = getattr(model.config, "summary_token_percentiles", {SHORTEST: 0, LONGEST: room})
    longest = search.max_tokens or min(room, max(lengths[LONGEST], search.min_tokens or 1))
    shortest = min(longest, lengths[SHORTEST]) if search.min_tokens is None else search.min_tokens
    special = {token for token, entry in tokenizer.added_tokens_decoder.items() if entry.special}
    unused = range(len(tokenizer), model.config.vocab_size)
    banned = sorted(
        token for token in {*special, *unused} - {tokenizer.eos_token_id} if token < model.config.vocab_size
    )
    inside_word = _inside_word(model, tokenizer) if search.spare_terms else None
    return Limits(max(1, shortest), longest, search.no_repeat_ngram, tuple(banned), inside_word)


def _inside_word(model: Summariser, tokenizer: Any) -> torch.Tensor:
    pieces = tokenizer.batch_decode([[token] for token in range(model.config.vocab_size)])
    # A piece that holds only part of a letter's bytes decodes to U+FFFD.
    return torch.tensor([bool(re.match(r"[\w\ufffd-]", piece)) for piece in pieces], device=model.device)


def _batches(
    model: Summariser, lengths: list[int], search: BeamSearch | Sampling, limits: Limits
) -> Iterator[list[int]]:
    """Articles of similar length, as many as the caches have room for."""
    room = cache_budget() // (2 * model.config.decoder_layers * model.config.d_model * model.dtype.itemsize)
    rows = search.beams if isinstance(search, BeamSearch) else search.count
    waiting = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    while waiting:
        # The logits of a step, too, must stay small.
        size = max(1, min(room // (lengths[waiting[0]] + rows * limits.max_tokens), 2048 // rows))
        yield waiting[:size]
        del waiting[:size]


def _search(
    model: Summariser, sources: list[Source], search: BeamSearch | Sampling, limits: Limits, seed: int
) -> list[list[Tokens]]:
    texts = [source.tokens for source in sources]
    graphs = batch_graphs([source.graph for source in sources if source.graph]) if sources[0].graph else None
    if isinstance(search, BeamSearch):
        return [[best] for best in beam_search(model, texts, limits, search.beams, search.length_penalty, graphs)]
    seeds = [stable_hash(seed, text) for text in texts]
    return sample(model, texts, limits, search.temperature_of_each, search.top_k, seeds, graphs)


def _texts(tokenizer: Any, pool: list[Tokens], source: str, counts: Counter[str]) -> list[str]:
    return [finish(tokenizer.decode(tokens, clean_up_tokenization_spaces=False), source, counts) for tokens in pool]
