"""Pre-training examples, each made from its window on disk when it is asked for."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import gcd
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
import torch

from laysumm.artifacts import ROWS_PER_GROUP
from laysumm.corpus.windows import sentences_of
from laysumm.hashing import stable_hash
from laysumm.pretraining.tasks import Sentence, Vocabulary, make_example
from laysumm.text.landmarks import landmark_positions
from laysumm.training.batching import EpochOrder, Example


class WindowFiles:
    """Any window by its number, for the price of one row group."""

    def __init__(self, paths: list[Path]) -> None:
        self._files = [pq.ParquetFile(path, pre_buffer=False) for path in paths]
        self._starts = list(accumulate((file.metadata.num_rows for file in self._files), initial=0))

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __getitem__(self, number: int) -> str:
        file = bisect_right(self._starts, number) - 1
        group, row = divmod(number - self._starts[file], ROWS_PER_GROUP)
        return str(self._files[file].read_row_group(group, ["text"], use_threads=False)["text"][row].as_py())


@dataclass(frozen=True)
class Examples:
    """A number past the end is the same window in a later epoch, with other draws."""

    windows: WindowFiles | list[str]
    weights: dict[str, float]
    tokenizer: Any
    landmark: int | None
    landmark_words: int | None
    target_tokens: int
    seed: int

    def __len__(self) -> int:
        return len(self.windows)

    def __getitem__(self, number: int) -> Example:
        random, tokenizer = np.random.default_rng([self.seed, number]), self.tokenizer
        shares = np.array(list(self.weights.values()))
        task = str(random.choice(list(self.weights), p=shares / shares.sum()))
        words = Vocabulary(tokenizer.mask_token_id, tokenizer.eos_token_id, tokenizer.decode)
        sentences = self._sentences(self.windows[number % len(self)])
        source, target = (
            torch.tensor([tokenizer.bos_token_id, *tokens, tokenizer.eos_token_id])
            for tokens in make_example(task, sentences, self.target_tokens - 2, words, random)
        )
        return {"input_ids": source, "labels": target, "graph": None}

    def _sentences(self, window: str) -> list[Sentence]:
        texts = sentences_of(window)
        ends = landmark_positions(texts, self.landmark_words) if self.landmark_words else set()
        tokens = self.tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"]
        return [Sentence(one, [self.landmark] if self.landmark and i in ends else []) for i, one in enumerate(tokens)]


class ScatteredOrder(EpochOrder):
    """Every window once an epoch, in long strides, so that neighbours lie far apart and no list of them is needed."""

    def __iter__(self) -> Iterator[int]:
        draw = stable_hash(self.seed, self.epoch)
        # Near the golden ratio, a stride spreads the positions most evenly.
        stride = round(self.size * (0.618 + draw % 1000 / 1e6))
        while gcd(stride, self.size) != 1:
            stride += 1
        return (self.epoch * self.size + (draw + step * stride) % self.size for step in range(self.size))
