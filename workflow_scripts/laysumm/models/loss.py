"""Cross-entropy over the vocabulary, without holding every token's logits at once."""

from typing import Any

import torch
from torch import Tensor

CHUNK = 512


def summed_cross_entropy(hidden: Tensor, weight: Tensor, bias: Tensor, targets: Tensor) -> Tensor:
    """`hidden` is [tokens, width] and `weight` [vocabulary, width]. The bias is a constant."""
    device = hidden.device.type
    dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype
    with torch.autocast(device, enabled=False):
        loss: Tensor = _ChunkedLoss.apply(hidden.to(dtype), weight.to(dtype), bias.to(dtype), targets)
    return loss


class _ChunkedLoss(torch.autograd.Function):
    """Takes each chunk's gradient at once, so that its logits need not be kept."""

    @staticmethod
    def forward(ctx: Any, hidden: Tensor, weight: Tensor, bias: Tensor, targets: Tensor) -> Tensor:
        loss = hidden.new_zeros((), dtype=torch.float32)
        learning = any(ctx.needs_input_grad)
        hidden_grads, weight_grad = [], torch.zeros_like(weight)
        for rows, wanted in zip(hidden.split(CHUNK), targets[:, None].split(CHUNK), strict=True):
            log_probs = torch.addmm(bias, rows, weight.T).log_softmax(1)
            picked = log_probs.gather(1, wanted).float()
            loss -= picked.sum()
            if learning:
                logit_grad = log_probs.exp_().scatter_(1, wanted, picked.expm1().to(rows.dtype))
                hidden_grads.append(logit_grad @ weight)
                weight_grad.addmm_(logit_grad.T, rows)
        if learning:
            ctx.save_for_backward(torch.cat(hidden_grads), weight_grad)
        return loss

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor, None, None]:
        hidden_grad, weight_grad = ctx.saved_tensors
        return hidden_grad * grad, weight_grad.mul_(grad), None, None
