"""Streams the rows of a JSON Lines or Parquet file, each with its place for error messages."""

import json
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from laysumm.artifacts import Row
from laysumm.errors import InputError

MAX_LINE_BYTES = 20_000_000


def read_rows(path: Path) -> Iterator[tuple[str, Row]]:
    """Column names come back in lower case."""
    if path.suffix.lower() not in READERS:
        raise InputError(f"{path}: expected a .jsonl or .parquet file")
    for number, row in READERS[path.suffix.lower()](path):
        named = {name.strip().lower().replace(" ", "_"): value for name, value in row.items()}
        if len(named) < len(row):
            raise InputError(f"{path}, row {number}: two columns differ only in letter case or spaces")
        if any(value not in (None, "") for value in named.values()):
            yield f"{path}, row {number}", named


def _json_lines(path: Path) -> Iterator[tuple[int, Row]]:
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
            where = f"{path}, row {number}"
            if len(line) > MAX_LINE_BYTES:
                raise InputError(f"{where}: longer than the limit of {MAX_LINE_BYTES:,} bytes")
            try:
                text = line.decode("utf-8-sig")
                row = json.loads(text) if text.strip() else {}
            except UnicodeDecodeError:
                raise InputError(f"{where}: not UTF-8 text; save the file as UTF-8") from None
            except ValueError as error:
                raise InputError(f"{where}: not one JSON object a line ({getattr(error, 'msg', error)})") from None
            except RecursionError:
                raise InputError(f"{where}: nested too deeply") from None
            if not isinstance(row, dict):
                raise InputError(f"{where}: expected one JSON object a line, got a {type(row).__name__}")
            yield number, row


def _parquet(path: Path) -> Iterator[tuple[int, Row]]:
    try:
        with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield from enumerate((row for batch in file.iter_batches(64) for row in batch.to_pylist()), 1)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: not a readable Parquet file ({error})") from None


READERS = {".jsonl": _json_lines, ".ndjson": _json_lines, ".json": _json_lines, ".parquet": _parquet}
