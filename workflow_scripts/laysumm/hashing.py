"""Hashes that are the same in every process, for seeds, ids and keys."""

import hashlib
from pathlib import Path


def stable_hash(*parts: object) -> int:
    """A 63-bit number that depends only on the parts."""
    text = "\0".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
