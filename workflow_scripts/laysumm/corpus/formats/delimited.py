"""Streams the rows of a CSV or TSV file, with any of the usual separators and any title above its header."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.corpus.formats.header import MAX_TITLE_ROWS, Header, rows_below
from laysumm.corpus.formats.limits import MAX_ARTICLE_BYTES
from laysumm.errors import InputError

SEPARATORS = ",;\t|"


def read_delimited(path: Path, header: Header) -> Iterator[tuple[str, Row]]:
    csv.field_size_limit(MAX_ARTICLE_BYTES)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for number, line in enumerate(islice(file, MAX_TITLE_ROWS), 1):
                for separator in sorted(SEPARATORS, key=lambda mark: -line[:10_000].count(mark)):
                    if names := header.find(next(csv.reader([line[:10_000]], delimiter=separator))):
                        rows = csv.reader(file, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
                        yield from rows_below(names, _checked(rows, path, number), str(path), number)
                        return
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8") from None
    raise InputError(f"{path}: found no header row with {header.expected}")


def _checked(rows: Iterator[list[str]], path: Path, number: int) -> Iterator[list[str]]:
    try:
        for cells in rows:
            number += 1
            yield cells
    except csv.Error as error:
        raise InputError(f"{path}, row {number + 1}: {error}; check its quotes") from None
