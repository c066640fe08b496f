"""Writes a trained model's folder, from one process or from the shards of many."""

import shutil
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open

from laysumm import artifacts
from laysumm.artifacts import Row


def save(
    model: Any,
    tokenizer: Any,
    folder: Path,
    losses: list[Row],
    settings: Row,
    counts: Counter[str],
    checkpoints: Path | None,
    projection: Path | None = None,
) -> None:
    """Only once the folder is whole may the checkpoints go."""
    # Stock transformers should find "<sent>" in a text as that token.
    tokenizer.split_special_tokens = tokenizer.init_kwargs["split_special_tokens"] = False
    with _gathered(model):
        if torch.distributed.is_initialized() and torch.distributed.get_rank():
            return
        with artifacts.atomic(folder) as draft:
            model.save_pretrained(draft)
            _check_weights(draft)
            tokenizer.save_pretrained(draft)
            if projection:  # a graph model is of no use without the PCA that its nodes went through
                shutil.copyfile(projection, draft / "projection.parquet")
            with artifacts.write(draft / "losses.parquet", artifacts.LOSSES, settings) as out:
                out.extend(losses)
                out.counts.update(counts)
    if checkpoints:
        shutil.rmtree(checkpoints)


def _gathered(model: Any) -> AbstractContextManager[object]:
    """Under ZeRO-3, each process holds only a part of every weight."""
    if not any(hasattr(weight, "ds_id") for weight in model.parameters()):
        return nullcontext()
    import deepspeed

    return deepspeed.zero.GatheredParameters(list(model.parameters()))


def _check_weights(folder: Path) -> None:
    for file in folder.glob("*.safetensors"):
        with safe_open(file, "pt") as weights:
            for name in weights.keys():  # noqa: SIM118 (it is no mapping)
                if not (weight := weights.get_tensor(name)).numel() or not weight.isfinite().all():
                    raise RuntimeError(f"the weight {name} is empty or not finite")
