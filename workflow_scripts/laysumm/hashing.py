"""Hashes that are the same in every process, for seeds, ids and keys."""

import hashlib
from pathlib import Path


def stable_hash(*parts: object) -> int:
    """A 63-bit number that depends only on the parts."""
    text = "\0".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def content_hash(path: Path) -> str:
    """Of a file, or of the files directly in a model's folder."""
    if path.is_dir():
        return str(stable_hash(*(content_hash(file) for file in sorted(path.glob("[!.]*")) if file.is_file())))
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
