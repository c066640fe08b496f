"""`laysumm read`, and how it and `summarize` take the files on their command line."""

import json
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from laysumm.corpus.reading import Pair, read_articles
from laysumm.errors import InputError

STANDARD_INPUT = Path("-")
# Standard input has no name, so its first bytes tell its format.
_OPENINGS = {
    rb"%PDF": ".pdf",
    rb"PK\x03": ".docx",
    rb"<[?!a-zA-Z]": ".xml",
    rb'\[?\s*\{\s*"': ".json",
    rb"(?s).*?(?m:^#+ )": ".md",
}


def read(files: list[Path]) -> list[str]:
    """Prints a line of JSON an article, and returns what could not be read."""
    errors: list[str] = []
    for article, reference in read_given(files, errors):
        row = {name: value for name, value in asdict(article).items() if name != "original"}
        print(json.dumps(row | {"summary": reference and reference.summary}, ensure_ascii=False))
    return errors


def read_given(files: list[Path], errors: list[str]) -> Iterator[Pair]:
    """A bad file or row is reported at once, and the rest are still read."""
    with TemporaryDirectory() as folder:

        def report(error: InputError) -> None:
            errors.append(re.sub(rf"{re.escape(folder)}/stdin\.\w+", "standard input", str(error)))
            print(f"Error: {errors[-1]}", file=sys.stderr)

        paths = [_saved_input(Path(folder, "stdin")) if file == STANDARD_INPUT else file for file in files]
        yield from read_articles(paths, Counter(), report)


def _saved_input(path: Path) -> Path:
    with path.open("w+b") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
        file.seek(0)
        start = file.read(10_000).removeprefix(b"\xef\xbb\xbf").lstrip()
    return path.rename(
        path.with_suffix(next((end for mark, end in _OPENINGS.items() if re.match(mark, start)), ".txt"))
    )
