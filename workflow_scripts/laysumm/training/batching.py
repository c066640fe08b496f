"""Batches of similar length, in an order that a resumed run repeats."""

from collections.abc import Iterator
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Sampler
from transformers.trainer_pt_utils import get_length_grouped_indices

from laysumm.hashing import stable_hash
from laysumm.models.graph import batch_graphs
from laysumm.models.summariser import IGNORED

Example = dict[str, Any]  # tensors, and perhaps a graph


class EpochOrder(Sampler[int]):
    """The stock sampler draws from the global generator, whose state after a resume is that of mid-epoch."""

    def __init__(self, size: int, seed: int) -> None:
        self.size, self.seed, self.epoch = size, seed, 0

    def __len__(self) -> int:
        return self.size


class LengthGroupedOrder(EpochOrder):
    def __init__(self, lengths: list[int], batch_size: int, seed: int) -> None:
        super().__init__(len(lengths), seed)
        self.lengths, self.batch_size = lengths, batch_size

    def __iter__(self) -> Iterator[int]:
        generator = torch.Generator().manual_seed(stable_hash(self.seed, self.epoch))
        order = get_length_grouped_indices(self.lengths, self.batch_size, generator=generator)
        # Whole batches are shuffled, so that training does not sweep from long to short over and over.
        whole = len(order) // self.batch_size
        for batch in [*torch.randperm(whole, generator=generator).tolist(), whole]:
            yield from order[batch * self.batch_size : (batch + 1) * self.batch_size]


def collate(examples: list[Example], pad_token: int) -> Example:
    sources = [example["input_ids"].long() for example in examples]
    # A list, because the Trainer cannot move a named tuple to the device.
    graphs = {"graphs": list(batch_graphs([e["graph"] for e in examples]))} if examples[0]["graph"] else {}
    return graphs | {
        "input_ids": pad_sequence(sources, batch_first=True, padding_value=pad_token),
        "attention_mask": pad_sequence([torch.ones_like(source) for source in sources], batch_first=True),
        "labels": pad_sequence([e["labels"].long() for e in examples], batch_first=True, padding_value=IGNORED),
    }
