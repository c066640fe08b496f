"""The decoder's memory of its own tokens, laid out for one query a row.

Attention kernels are slow with a single query. But both of its products are weighted sums of table rows, which
`embedding_bag` computes at the speed of memory. And since rows are found by index, a beam shares its ancestors'
entries, and a finished row is dropped, without moving the cache.
"""

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

PAGE = 32  # keys are stored transposed, this many positions together


class SelfAttentionCache:
    def __init__(self, layers: int, rows: int, heads: int, width: int, length: int, like: Tensor) -> None:
        self.rows, self.heads, self.width = rows, heads, width
        self.keys = like.new_empty(layers, -(-length // PAGE), rows, heads, width, PAGE)
        self.values = like.new_empty(layers, length, rows, heads, width)
        self._counting = torch.arange(max(rows, heads, width, length + PAGE), dtype=torch.int32, device=like.device)
        self.slots = self._counting[:rows]  # where each live row writes
        self.writers = self.slots.new_zeros(rows, length)  # the slot that holds each of a row's positions
        self.length = 0

    def advance(self) -> None:
        """Open the next position, and find every row's entries once for all layers."""
        self.writers[:, self.length] = self.slots
        self.length += 1
        pages = self._counting[: -(-self.length // PAGE)]
        page_writers = self.writers[:, (pages * PAGE + PAGE - 1).clamp(max=self.length - 1)]
        key_starts = self._by_head(pages, page_writers) * self.width
        self._key_rows = (key_starts[..., None] + self._counting[: self.width]).flatten(0, 2)
        # Softmax is much faster on whole pages. The open page's empty places get no weight, and repeat the last value.
        positions = self._counting[: len(pages) * PAGE].clamp(max=self.length - 1)
        self._value_rows = self._by_head(positions, self.writers[:, positions]).flatten(0, 1)

    def attend(self, layer: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Store this position's key and value, and attend to all so far. Each tensor is [rows, heads × width]."""
        keys, values, position = self.keys[layer], self.values[layer], self.length - 1
        keys[position // PAGE, self.slots, :, :, position % PAGE] = key.view(-1, self.heads, self.width)
        values[position, self.slots] = value.view(-1, self.heads, self.width)
        scaled = (query * self.width**-0.5).view(-1, 1, self.width)
        per_page = scaled.expand(-1, position // PAGE + 1, -1).flatten(0, 1)
        scores = _weighted_sums(keys.view(-1, PAGE), self._key_rows, per_page).view(len(scaled), -1)
        scores[:, self.length :] = -torch.inf
        return _weighted_sums(values.view(-1, self.width), self._value_rows, scores.softmax(1)).view_as(query)

    def follow(self, parents: Tensor) -> None:
        """Row i goes on from row `parents[i]`. Only the open page of keys is copied."""
        moved = (self.slots[parents] != self.slots).nonzero().squeeze(1)
        if self.length % PAGE:
            page = self.keys[:, self.length // PAGE]
            page.index_copy_(1, self.slots[moved].long(), page.index_select(1, self.slots[parents[moved]]))
        self.writers = self.writers[parents]

    def keep(self, rows: Tensor) -> None:
        self.slots, self.writers = self.slots[rows], self.writers[rows]

    def _by_head(self, steps: Tensor, writers: Tensor) -> Tensor:
        """[rows, heads, steps] flat indices into a [steps, slots, heads] table."""
        return ((steps * self.rows + writers) * self.heads)[:, None] + self._counting[: self.heads, None]


def _weighted_sums(table: Tensor, rows: Tensor, weights: Tensor) -> Tensor:
    return embedding_bag(rows, table, mode="sum", per_sample_weights=weights.contiguous())
