"""Attention over packed batches: full, causal, and Longformer's band with global tokens."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from laysumm.models.packing import Packing, attention_bias

BLOCK = 256


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None = None) -> Tensor:
    """All are [batch, heads, length, head width]."""
    if query.is_cuda:
        return scaled_dot_product_attention(query, key, value, bias)
    # Torch's fused CPU kernel gains nothing from bfloat16 units. Plain products do.
    scores = (query * query.shape[-1] ** -0.5) @ key.transpose(2, 3)
    return (scores if bias is None else scores.add_(bias)).softmax(3) @ value


class LongAttention:
    """One batch's attention pattern, shared by all layers.

    A token sees its band of neighbours and the global tokens. A global token sees everything,
    through projections of its own.
    """

    def __init__(self, tokens: Packing, is_global: Tensor) -> None:
        self.tokens = tokens
        is_global = is_global & tokens.real
        self.is_local = tokens.real & ~is_global
        self.global_rows = tokens.pack(is_global).nonzero().squeeze(1)
        counts = is_global.sum(1, keepdim=True)
        # At least one slot, masked if unused, so that a batch with no global token needs no path of its own.
        self.globals = Packing(torch.arange(max(1, int(counts.max())), device=counts.device) < counts)
        self._biases: dict[tuple[int, int, torch.dtype], Tensor] = {}

    def __call__(self, module: Any, hidden: Tensor) -> Tensor:
        """`module` is a stock LED or Longformer self-attention; `hidden` is [tokens, width]."""
        heads, reach = module.num_heads, module.one_sided_attn_window_size
        query, key, value = module.query(hidden), module.key(hidden), module.value(hidden)
        if self.tokens.length <= reach + 1:
            attended = full_attention(query, key, value, self.tokens, self.tokens, heads)
        else:
            attended = self._banded(query, key, value, heads, reach)
        if not len(self.global_rows):
            return attended
        query = module.query_global(hidden[self.global_rows])
        key, value = module.key_global(hidden), module.value_global(hidden)
        from_globals = full_attention(query, key, value, self.globals, self.tokens, heads)
        return attended.index_copy(0, self.global_rows, from_globals)

    def _banded(self, query: Tensor, key: Tensor, value: Tensor, heads: int, reach: int) -> Tensor:
        queries, keys, values = (self.tokens.split_heads(x, heads).split(BLOCK, 2) for x in (query, key, value))
        global_keys, global_values = (self.globals.split_heads(x[self.global_rows], heads) for x in (key, value))
        side = -(-reach // BLOCK)
        blocks = []
        for block, block_query in enumerate(queries):
            band = slice(max(0, block - side), block + side + 1)
            band_keys = torch.cat([global_keys, *keys[band]], 2)
            band_values = torch.cat([global_values, *values[band]], 2)
            blocks.append(attend(block_query, band_keys, band_values, self._bias(block, band, reach, query.dtype)))
        return self.tokens.join_heads(torch.cat(blocks, 2))

    def _bias(self, block: int, band: slice, reach: int, dtype: torch.dtype) -> Tensor:
        if (block, reach, dtype) not in self._biases:
            positions = torch.arange(self.tokens.length, device=self.is_local.device)
            queries = positions[block * BLOCK : (block + 1) * BLOCK]
            keys = positions[band.start * BLOCK : band.stop * BLOCK]
            # A global token inside the band is masked there, or it would count twice.
            near = ((queries[:, None] - keys).abs() <= reach) & self.is_local[:, None, keys]
            allowed = torch.cat([self.globals.real[:, None].expand(-1, len(queries), -1), near], 2)
            self._biases[block, reach, dtype] = attention_bias(allowed[:, None], dtype)
        return self._biases[block, reach, dtype]


def full_attention(query: Tensor, key: Tensor, value: Tensor, queries: Packing, keys: Packing, heads: int) -> Tensor:
    """Every query sees every real key of its own example. All tensors are packed."""
    key, value = keys.split_heads(key, heads), keys.split_heads(value, heads)
    return queries.join_heads(attend(queries.split_heads(query, heads), key, value, keys.key_bias(query.dtype)))


def causal_attention(query: Tensor, key: Tensor, value: Tensor, tokens: Packing, heads: int) -> Tensor:
    """Padding is on the right, so the causal mask hides it too."""
    query, key, value = (tokens.split_heads(x, heads) for x in (query, key, value))
    earlier = torch.ones(tokens.length, tokens.length, dtype=torch.bool, device=query.device).tril_()
    return tokens.join_heads(attend(query, key, value, attention_bias(earlier, query.dtype)))
