"""The only code that uses the network."""

import shutil
from pathlib import Path

from laysumm import artifacts
from laysumm.errors import InputError

REVISION_FILE = "revision.txt"


def fetch_model(name: str) -> Path:
    """The model's folder in the Hugging Face cache: settings, tokenizer and one copy of the weights, but no code."""
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "*.txt", "*.model", "*.safetensors"]
    try:
        folder = Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=["*/*"]))
        if not any(folder.glob("*.safetensors")):
            snapshot_download(name, revision=folder.name, allow_patterns=["pytorch_model*.bin"])
    except OSError as error:
        raise InputError(f"{name} is not a folder, and cannot be downloaded from the hub: {error}") from None
    return folder


def download_model(name: str, folder: Path) -> None:
    # A copy, because compute nodes may not see this host's cache.
    snapshot = fetch_model(name)
    with artifacts.atomic(folder) as draft:
        shutil.copytree(snapshot, draft)
        (draft / REVISION_FILE).write_text(f"{name}@{snapshot.name}\n")


def revision(model: Path) -> str:
    """What to record as a model's origin: its hub name and commit, or the user's folder."""
    file = model / REVISION_FILE
    return file.read_text().strip() if file.exists() else str(model)


def download_split(name: str, split: str, file: Path) -> None:
    from datasets import load_dataset

    try:
        rows = load_dataset(name, split=split)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot download the {split} split of {name} from the hub: {error}") from None
    with artifacts.atomic(file) as draft:
        rows.to_parquet(draft)
