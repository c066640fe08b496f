"""Dropout that takes four decisions from each random number, because a CPU draws them one at a time."""

import torch
from torch import Tensor


def dropout(hidden: Tensor, rate: float) -> Tensor:
    draws = torch.empty(-(-hidden.numel() // 4), dtype=torch.int64, device=hidden.device).random_(-(2**63), None)
    kept = draws.view(torch.int16)[: hidden.numel()].view(hidden.shape) >= round(rate * 2**16) - 2**15
    return hidden * kept / (1 - rate)
