"""Streams the rows of every sheet of a workbook that has the header."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from laysumm.artifacts import Row
from laysumm.corpus.formats.header import MAX_TITLE_ROWS, Header, rows_below
from laysumm.corpus.formats.limits import check_office_file
from laysumm.errors import InputError


def read_excel(path: Path, header: Header) -> Iterator[tuple[str, Row]]:
    check_office_file(path)
    found = False
    try:
        with closing(load_workbook(path, read_only=True, data_only=True, keep_links=False)) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record them wrongly
                rows = ([_text(value) for value in row] for row in sheet.values)
                for number, cells in enumerate(islice(rows, MAX_TITLE_ROWS), 1):
                    if names := header.find(cells):
                        found = True
                        # Unlike in a CSV file, a cell with no column cannot be the rest of a text.
                        named = (row[: len(names)] for row in rows)
                        yield from rows_below(names, named, f"{path}, sheet {sheet.title}", number)
                        break
    except (KeyError, ValueError, SyntaxError, OSError, BadZipFile) as error:
        raise InputError(f"{path}: not a readable Excel file ({error})") from None
    if not found:
        raise InputError(f"{path}: found no header row with {header.expected}")


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(unescape(str(value)))
