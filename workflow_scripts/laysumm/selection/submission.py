"""The files to hand in: one line an article, in the order of the input."""

import zipfile
from pathlib import Path

from laysumm import artifacts


def write_text(submission: Path, text: Path) -> None:
    with artifacts.atomic(text) as draft, draft.open("w", encoding="utf-8", newline="\n") as lines:
        lines.writelines(row["summary"] + "\n" for row in artifacts.read(submission))


def write_archive(texts: list[Path], archive: Path) -> None:
    with artifacts.atomic(archive) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as file:
        for text in texts:
            file.write(text, text.name)
