"""Streams the rows of a CSV or TSV file, with any of the usual separators and any title above its header."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.errors import InputError

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 20


def read_delimited(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Iterator[tuple[str, Row]]:
    """The header is the first row whose names, in lower case, `is_header` accepts. `expected` says what that takes."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for number, line in enumerate(islice(file, MAX_TITLE_ROWS), 1):
                for separator in SEPARATORS:
                    header = [cell.strip().lower() for cell in next(csv.reader([line[:10_000]], delimiter=separator))]
                    if is_header(header):
                        rows = csv.reader(file, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
                        yield from _rows(path, header, rows, number)
                        return
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8") from None
    raise InputError(f"{path}: found no header row with {expected}")


def _rows(path: Path, header: list[str], rows: Iterator[list[str]], number: int) -> Iterator[tuple[str, Row]]:
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{path}, row {number}: two columns are named {twice[0]}")
    try:
        for cells in rows:
            number += 1
            if any(map(str.strip, cells[len(header) :])):
                raise InputError(f"{path}, row {number}: more cells than columns; put quotes around a text with commas")
            if any(map(str.strip, cells)) and [cell.strip().lower() for cell in cells] != header:
                yield f"{path}, row {number}", dict(zip_longest(header, cells[: len(header)], fillvalue=""))
    except csv.Error as error:
        raise InputError(f"{path}, row {number + 1}: {error}; check its quotes") from None
