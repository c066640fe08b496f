"""Limits on size and nesting, far above any real article."""

import zipfile
from pathlib import Path

from laysumm.errors import InputError

MAX_ARTICLE_BYTES = 20_000_000  # a line, cell or record, and a text file
MAX_FILE_BYTES = 500_000_000  # a PDF, or a DOCX or Excel file once unpacked
MAX_PAGES = 1000
MAX_DEPTH = 256


def refuse_above(limit: int, size: int, where: object, unit: str = "bytes") -> None:
    if size > limit:
        raise InputError(f"{where}: longer than the limit of {limit:,} {unit}")


def check_office_file(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            refuse_above(MAX_FILE_BYTES, sum(entry.file_size for entry in archive.infolist()), path)
    except zipfile.BadZipFile:
        raise InputError(f"{path}: not a {path.suffix} file, or one with a password; save it again") from None
