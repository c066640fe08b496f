"""Runs a stock encoder over many texts: each distinct text once, in batches of similar length."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer

from laysumm.errors import InputError
from laysumm.models.checkpoints import load_pretrained
from laysumm.models.hardware import autocast, best_device
from laysumm.models.speed import for_inference

Text = TypeVar("Text", str, tuple[str, str])
T = TypeVar("T")
# Torch's fused attention is the slower one on a CPU.
_ATTENTION = {"attn_implementation": "eager"} if best_device().type == "cpu" else {}


class Network:
    def __init__(self, model: Any, folder: Path, precision: str) -> None:
        self.device, self.precision = best_device(), precision
        self.model = for_inference(model, precision)  # norms and residual sums stay in float32
        self.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)

    @classmethod
    def load(cls, kind: Any, folder: Path, precision: str, **options: object) -> "Network":
        return cls(load_pretrained(kind, folder, torch.float32, **_ATTENTION, **options), folder, precision)

    @classmethod
    def with_weights(cls, folder: Path, weights: Mapping[str, Tensor], precision: str, **options: object) -> "Network":
        """The architecture and tokenizer in `folder`, with weights from elsewhere."""
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        model = AutoModel.from_config(config, dtype=torch.float32, **_ATTENTION, **options)
        try:
            missing = model.load_state_dict(weights, strict=False).missing_keys
        except RuntimeError as error:
            missing = [str(error).splitlines()[1].strip()]
        if missing:
            raise InputError(f"the checkpoint does not fit {folder}: {missing[0]}")
        return cls(model, folder, precision)

    def map(
        self,
        texts: Iterable[Text],
        read: Callable[[Any, Tensor], Iterable[T]],
        max_length: int,
        truncation: str = "longest_first",
    ) -> dict[Text, T]:
        """`read` turns a batch's output and its mask of real tokens into one result a text or pair of texts."""
        distinct = list(dict.fromkeys(texts))
        if not distinct:
            return {}
        encoded = self.tokenizer(distinct, truncation=truncation, max_length=max_length)
        lengths = [len(tokens) for tokens in encoded["input_ids"]]
        results: dict[Text, T] = {}
        for batch in token_batches(lengths):
            inputs = self.tokenizer.pad({name: [rows[i] for i in batch] for name, rows in encoded.items()})
            tensors = {name: torch.tensor(rows, device=self.device) for name, rows in inputs.items()}
            with torch.inference_mode():
                with autocast(self.precision):
                    output = self.model(**tensors)
                batch_results = read(output, tensors["attention_mask"].bool())
                results.update(zip((distinct[i] for i in batch), batch_results, strict=True))
        return results


def token_batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices, longest first, in batches of about as many tokens as keep the device busy."""
    budget = 2048 if best_device().type == "cpu" else 32768
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    start = 0
    while start < len(order):
        size = max(1, budget // lengths[order[start]])
        yield order[start : start + size]
        start += size


def class_probabilities(output: Any, _: Tensor) -> list[list[float]]:
    return list(output.logits.float().softmax(1).tolist())
