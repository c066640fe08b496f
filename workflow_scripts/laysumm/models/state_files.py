"""Reads the tensors of a torch or Lightning file, and runs nothing that it holds."""

import pickle
import zipfile
from pathlib import Path

import torch
from torch import Tensor

from laysumm.errors import InputError


class _Ignored:
    """Takes the place of the callbacks and other objects that Lightning saves beside the weights."""

    def __init__(self, *_: object) -> None: ...

    def __setstate__(self, _: object) -> None: ...


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        foreign = torch.serialization.get_unsafe_globals_in_checkpoint(path) if zipfile.is_zipfile(path) else []
        # A class of its own for each, because torch keeps one name a class.
        with torch.serialization.safe_globals([(type("Ignored", (_Ignored,), {}), name) for name in foreign]):
            content = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, ValueError, EOFError, IndexError, KeyError):
        raise InputError(f"{path} is damaged, or holds more than weights") from None
    return dict(content.get("state_dict", content))


def under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    found = {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}
    if not found:
        raise InputError(f"the checkpoint has no weights named {prefix}*")
    return found
