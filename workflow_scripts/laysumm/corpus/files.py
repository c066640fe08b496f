"""Which files of a folder hold articles. The Snakefile uses this, so it imports nothing heavy."""

import os
from pathlib import Path

from laysumm.hashing import stable_hash

XML = (".xml", ".nxml", ".xml.gz", ".nxml.gz")
TABLES = (".jsonl", ".ndjson", ".json", ".parquet", ".csv", ".tsv", ".xlsx")
DOCUMENTS = (".pdf", ".docx", ".md", ".markdown", ".txt")
SUFFIXES = XML + TABLES + DOCUMENTS


def files_in(path: Path) -> list[Path]:
    """The file itself or, at any depth of a folder, those of a known format that are not hidden or Word's locks."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [Path(folder, n) for n in names if n.lower().endswith(SUFFIXES) and not n.startswith((".", "~$"))]
    return sorted(found, key=str)


def fingerprint(path: Path) -> int:
    """Changes when a file of a folder does, which the folder's own time does not."""
    files = files_in(path) if path.is_dir() else []
    return stable_hash(*((file.name, (status := file.stat()).st_size, status.st_mtime_ns) for file in files))
