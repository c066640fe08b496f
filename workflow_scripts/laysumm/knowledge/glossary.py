"""A user's own glossary, streamed into an index."""

import re
from collections.abc import Iterator
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.corpus.columns import text_of
from laysumm.corpus.formats.header import Header
from laysumm.corpus.rows import READERS, read_table
from laysumm.errors import InputError
from laysumm.hashing import stable_hash
from laysumm.knowledge.entry import Entry
from laysumm.knowledge.index import write_descriptions, write_names

LABEL = ("term", "label", "name")
DESCRIPTION = ("definition", "description", "abstract")
HEADER = Header([LABEL, DESCRIPTION])


def build_index(glossaries: list[Path], names: Path, descriptions: Path) -> None:
    def entries() -> Iterator[Entry]:
        return (entry for path in glossaries for entry in read_glossary(path))

    every_name = ((e.uri, name, name == e.label) for e in entries() for name in [e.label, *e.redirects])
    write_names(names, every_name, {"glossary": glossaries})
    write_descriptions(descriptions, ((entry.uri, entry.description) for entry in entries()), {"glossary": glossaries})


def read_glossary(path: Path) -> Iterator[Entry]:
    if path.suffix.lower() not in (*READERS, ".csv", ".tsv", ".txt", ".xlsx"):
        raise InputError(f"{path}: expected a .csv, .tsv, .xlsx, .parquet or .jsonl file")
    seen: dict[str, int] = {}
    for where, row in read_table(path, HEADER):
        try:
            entry = _entry(row)
        except ValueError as error:
            raise InputError(f"{where}: {error}") from None
        if seen.setdefault(entry.uri, hash(entry.description)) != hash(entry.description):
            raise InputError(f"{where}: an earlier row has the uri {entry.uri}, with another definition")
        yield entry
    if not seen:
        raise InputError(f"{path}: holds no terms")


def _entry(row: Row) -> Entry:
    label, description = (" ".join(text_of(row, *columns).split()) for columns in (LABEL, DESCRIPTION))
    if not label or not description:
        raise ValueError(
            f"its {'definition' if label else 'term'} is missing or empty; a glossary has {HEADER.expected}"
        )
    synonyms = row.get("synonyms")
    if not isinstance(synonyms, list):
        # Not at the comma of "1,25-dihydroxyvitamin D".
        synonyms = re.split(r"[;|\n]|, ", text_of(row, "synonyms"))
    uri = text_of(row, "uri") or f"glossary:{stable_hash(label, description):016x}"
    return Entry(uri, label, description, [name for synonym in synonyms if (name := str(synonym or "").strip())])
