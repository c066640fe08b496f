"""Streams the UMLS Metathesaurus's RRF files: one row a line, each cell closed by a bar, no quoting."""

from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from laysumm.errors import InputError

COLUMNS = {
    "MRCONSO": "CUI LAT TS LUI STT SUI ISPREF AUI SAUI SCUI SDUI SAB TTY CODE STR SRL SUPPRESS CVF",
    "MRSTY": "CUI TUI STN STY ATUI CVF",
    "MRREL": "CUI1 AUI1 STYPE1 REL CUI2 AUI2 STYPE2 RELA RUI SRUI SAB SL RG DIR SUPPRESS CVF",
    "MRDEF": "CUI AUI ATUI SATUI SAB DEF SUPPRESS CVF",
}
_SUPPRESSED = ("O", "E", "Y")


def read_rrf(folder: Path, table: str) -> Iterator[dict[str, str]]:
    """Less the rows that UMLS itself marks as obsolete or suppressed."""
    path, columns = folder / f"{table}.RRF", COLUMNS[table].split()
    with path.open("rb") as file:
        for number, line in enumerate(tqdm(file, path.name, unit_scale=True, delay=2), 1):
            try:
                cells = line.decode("utf-8-sig").strip().removesuffix("|").split("|")
            except UnicodeDecodeError:
                raise InputError(f"{path}, row {number}: not UTF-8 text") from None
            if cells == [""]:
                continue
            if len(cells) != len(columns):
                raise InputError(f"{path}, row {number}: expected {len(columns)} cells, found {len(cells)}")
            row = dict(zip(columns, cells, strict=True))
            if row.get("SUPPRESS") not in _SUPPRESSED:
                yield row
