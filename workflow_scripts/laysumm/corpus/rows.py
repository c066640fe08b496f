"""Streams the rows of any table, each with its place for error messages. Column names come back in lower case."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from laysumm.artifacts import Row
from laysumm.corpus.formats.delimited import read_delimited
from laysumm.corpus.formats.header import Header, column_name
from laysumm.corpus.formats.json_files import read_json, read_json_lines
from laysumm.errors import InputError


def read_table(path: Path, header: Header) -> Iterator[tuple[str, Row]]:
    """Any suffix that names no other format is taken for CSV."""
    if path.suffix.lower() == ".xlsx":
        from laysumm.corpus.formats.excel import read_excel  # slow to import

        return read_excel(path, header)
    return read_rows(path) if path.suffix.lower() in READERS else read_delimited(path, header)


def read_rows(path: Path) -> Iterator[tuple[str, Row]]:
    """The formats in which a row carries its own names."""
    for number, row in READERS[path.suffix.lower()](path):
        named = {column_name(name): value for name, value in row.items()}
        if len(named) < len(row):
            raise InputError(f"{path}, row {number}: two columns differ only in letter case or spaces")
        if any(value not in (None, "") for value in named.values()):
            yield f"{path}, row {number}", named


def _read_parquet(path: Path) -> Iterator[tuple[int, Row]]:
    try:
        with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield from enumerate((row for batch in file.iter_batches(64) for row in batch.to_pylist()), 1)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: not a readable Parquet file ({error})") from None


READERS = {".jsonl": read_json_lines, ".ndjson": read_json_lines, ".json": read_json, ".parquet": _read_parquet}
