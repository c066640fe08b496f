"""Fetches the models and data that the settings name. Other stages read only what is on disk."""

import re
import shutil
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

from laysumm import artifacts
from laysumm.config.values import REMOTE_FILE
from laysumm.errors import InputError
from laysumm.hashing import stable_hash

REVISION_FILE = "revision.txt"


def place(source: str, root: Path) -> Path:
    """Where a run keeps a download. A user's own file or folder stays where it is."""
    if REMOTE_FILE.match(source):
        return (
            root
            / ("listings" if source.endswith("/") else "files")
            / f"{stable_hash(source):016x}"
            / (PurePosixPath(urlsplit(source).path).name or "top")
        )
    return Path(source) if Path(source).exists() else root / "models" / source


def fetch(source: str) -> Path:
    """A path, a hub model, `hf://owner/repository/file` or a URL, by way of the user's Hugging Face cache."""
    if Path(source).exists():
        return Path(source)
    try:
        return _fetch_file(source) if REMOTE_FILE.match(source) else _fetch_model(source)
    except (OSError, ValueError) as error:
        reason = str(error).strip().splitlines()[0]
        raise InputError(f"{source} is not on this machine, and cannot be downloaded: {reason}") from None


def _fetch_model(name: str) -> Path:
    """Settings, tokenizer and one copy of the weights, but no code."""
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "*.txt", "*.model", "*.jinja", "*.safetensors"]
    folder = Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=["*/*"]))
    if not any(folder.glob("*.safetensors")):
        snapshot_download(name, revision=folder.name, allow_patterns=["pytorch_model*.bin"])
    return folder


def _fetch_file(address: str) -> Path:
    from huggingface_hub import cached_assets_path, hf_hub_download

    if address.startswith("hf://"):
        owner, repository, file = address.removeprefix("hf://").split("/", 2)
        return Path(hf_hub_download(f"{owner}/{repository}", file))
    return _fetch_once(address, place(address, cached_assets_path("laysumm")))


def _fetch_once(address: str, path: Path) -> Path:
    if not path.exists():
        with urlopen(address, timeout=60) as reply, artifacts.atomic(path) as draft, draft.open("wb") as copy:
            shutil.copyfileobj(reply, copy)
            if reply.length:
                raise OSError("the connection closed before the end of the file")
    return path


def download(source: str, target: Path) -> None:
    # A copy, because compute nodes may not see this host's cache.
    cached = fetch(source)
    with artifacts.atomic(target) as draft:
        if cached.is_dir():
            shutil.copytree(cached, draft)
            (draft / REVISION_FILE).write_text(f"{source}@{cached.name}\n")
        else:
            shutil.copyfile(cached, draft)


def download_listing(source: str, target: Path) -> None:
    """Every .xml.gz file that a folder's page links to, as PubMed's baseline is published. It resumes file by file."""
    begun = target.with_name(f".{target.name}.begun")
    try:
        with urlopen(source, timeout=60) as reply:
            names = sorted(set(re.findall(r'href="([\w-]+\.xml\.gz)"', reply.read().decode("latin-1"))))
        for name in names:
            _fetch_once(urljoin(source, name), begun / name)
    except OSError as error:
        raise InputError(f"{source} cannot be downloaded: {error}; the next run fetches only the rest") from None
    if not names:
        raise InputError(f"{source} lists no .xml.gz file")
    begun.replace(target)


def revision(model: Path) -> str:
    """What to record as a model's origin: its hub name and commit, or its path."""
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
