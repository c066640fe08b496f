"""Readies a model that will no longer be trained or saved."""

from typing import TypeVar

import torch
from torch import Tensor, nn

from laysumm.models.hardware import best_device, compute_dtype, reuse_freed_memory

Model = TypeVar("Model", bound=nn.Module)


class PackedLinear(nn.Module):
    """On every call, oneDNN copies a weight into the layout of its kernels. This does that once."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach().bfloat16(), 64)
        self.bias = None if linear.bias is None else linear.bias.detach().bfloat16()

    def forward(self, rows: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(rows.bfloat16(), self.packed, self.bias, "none", [], "")


def for_inference(model: Model, precision: str, exact: nn.Module | None = None) -> Model:
    """The linear layers outside `exact` take the precision. All else stays as it was loaded."""
    reuse_freed_memory()
    model.eval().to(best_device())
    if compute_dtype(precision) == torch.bfloat16:
        packs = best_device().type == "cpu" and compute_dtype("auto") == torch.bfloat16
        for parent in [module for module in model.modules() if module is not exact]:
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, PackedLinear(child) if packs else child.bfloat16())
    return model
