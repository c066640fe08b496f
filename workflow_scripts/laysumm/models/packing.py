"""Linear layers see only real tokens, packed into rows. Attention alone sees the padded batch."""

import torch
from torch import Tensor


class Packing:
    def __init__(self, real: Tensor, log_weights: Tensor | None = None) -> None:
        self.real = real  # [batch, length], true for a real token
        self.log_weights = log_weights  # [length], how much each position counts as a key
        self.batch, self.length = real.shape
        self.index = real.flatten().nonzero().squeeze(1)
        self.positions = self.index % self.length
        self.has_padding = len(self.index) < real.numel()

    @classmethod
    def of_lengths(cls, lengths: list[int], device: torch.device) -> "Packing":
        return cls((torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).to(device))

    def pack(self, padded: Tensor) -> Tensor:
        """[batch, length, ...] to [tokens, ...]"""
        rows = padded.flatten(0, 1)
        return rows.index_select(0, self.index) if self.has_padding else rows

    def pad(self, rows: Tensor) -> Tensor:
        """[tokens, width] to [batch, length, width]"""
        if self.has_padding:
            rows = rows.new_zeros(self.batch * self.length, rows.shape[1]).index_copy_(0, self.index, rows)
        return rows.reshape(self.batch, self.length, rows.shape[-1])

    def split_heads(self, rows: Tensor, heads: int) -> Tensor:
        """[tokens, width] to [batch, heads, length, head width]"""
        return self.pad(rows).unflatten(2, (heads, -1)).transpose(1, 2)

    def join_heads(self, attended: Tensor) -> Tensor:
        return self.pack(attended.transpose(1, 2).flatten(2))

    def key_bias(self, dtype: torch.dtype) -> Tensor | None:
        if self.log_weights is not None:
            return attention_bias(self.real[:, None, None, :], dtype) + self.log_weights.to(dtype)
        return attention_bias(self.real[:, None, None, :], dtype) if self.has_padding else None


def attention_bias(allowed: Tensor, dtype: torch.dtype) -> Tensor:
    # Finite, so that a padding query that may see nothing gives no NaN.
    return torch.zeros(allowed.shape, dtype=dtype, device=allowed.device).masked_fill_(~allowed, -1e9)
