"""A source and a summary as the ranker's input, for training and prediction alike."""

from collections import Counter
from typing import Any

import torch

from laysumm.corpus.article import Article
from laysumm.corpus.sections import read_sections
from laysumm.models.ranker import Ranker
from laysumm.text.budget import cut_to_words
from laysumm.training.batching import Example


def encode_pairs(
    model: Ranker, tokenizer: Any, article: Article, summaries: list[str], counts: Counter[str]
) -> list[Example]:
    limit = model.config.source_and_summary_tokens
    # Half as many words as tokens, so that the sections share the cut and the summary still has room.
    source = cut_to_words(read_sections(article, model.config.sections, counts), limit // 2, counts)
    pairs = tokenizer(
        [(source, text) for text in summaries], truncation=True, max_length=limit, return_token_type_ids=True
    )
    counts["pairs at the token limit"] += sum(len(tokens) == limit for tokens in pairs["input_ids"])
    return [
        {"input_ids": torch.tensor(tokens, dtype=torch.int32), "token_type_ids": torch.tensor(types, dtype=torch.int8)}
        for tokens, types in zip(pairs["input_ids"], pairs["token_type_ids"], strict=True)
    ]
