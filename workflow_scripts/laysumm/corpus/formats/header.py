"""Finds a sheet's header row, and names the cells below it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from laysumm.artifacts import Row
from laysumm.errors import InputError

MAX_TITLE_ROWS = 20


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


@dataclass(frozen=True)
class Header:
    """A header row has one name from each group."""

    groups: Sequence[Sequence[str]]

    @property
    def expected(self) -> str:
        return " and ".join(f"a column `{'` or `'.join(group)}`" for group in self.groups)

    def find(self, cells: list[str]) -> list[str] | None:
        names = [column_name(cell) for cell in cells]
        return names if all(set(group) & set(names) for group in self.groups) else None


def rows_below(names: list[str], rows: Iterable[list[str]], sheet: str, header_row: int) -> Iterator[tuple[str, Row]]:
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"{sheet}, row {header_row}: two columns are named {twice[0]}")
    for number, cells in enumerate(rows, header_row + 1):
        if any(map(str.strip, cells[len(names) :])):
            raise InputError(f"{sheet}, row {number}: more cells than columns; put quotes around a text with commas")
        if any(map(str.strip, cells)) and [column_name(cell[:100]) for cell in cells] != names:
            yield f"{sheet}, row {number}", dict(zip_longest(names, cells[: len(names)], fillvalue=""))
