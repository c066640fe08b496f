"""The files to hand in: one line an article, in the order of the input."""

import zipfile
from pathlib import Path

from laysumm import artifacts


def write_submission(selection: Path, text: Path, table: Path) -> None:
    with (
        artifacts.write(table, artifacts.SUBMISSION, artifacts.metadata(selection)["settings"]) as out,
        artifacts.atomic(text) as draft,
        draft.open("w", encoding="utf-8", newline="\n") as lines,
    ):
        for candidate in artifacts.read(selection):
            if candidate["chosen"]:
                out.add({"id": candidate["id"], "summary": candidate["text"]})
                lines.write(candidate["text"] + "\n")


def write_archive(texts: list[Path], archive: Path) -> None:
    with artifacts.atomic(archive) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as file:
        for text in texts:
            file.write(text, text.name)
