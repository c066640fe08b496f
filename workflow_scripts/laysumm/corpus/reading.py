"""The one way from a user's file or folder to articles, for training, `laysumm read` and `laysumm summarize`."""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.corpus import columns
from laysumm.corpus.article import Article, Reference
from laysumm.corpus.files import DOCUMENTS, SUFFIXES, TABLES, XML, files_in
from laysumm.corpus.formats import documents
from laysumm.corpus.formats.jats import jats_row
from laysumm.corpus.formats.outline import paper_row
from laysumm.corpus.formats.pubmed import pubmed_row
from laysumm.corpus.formats.xml_records import records
from laysumm.corpus.rows import read_table
from laysumm.errors import InputError
from laysumm.hashing import stable_hash

Pair = tuple[Article, Reference | None]
Report = Callable[[InputError], None]
MAX_NAMED = 50


def stop(error: InputError) -> None:
    raise error


def skipping(counts: Counter[str]) -> Report:
    """Goes on past what cannot be read. The log names it all, the terminal and the counts the first few."""

    def skip(error: InputError) -> None:
        logging.getLogger(__name__).warning("skipped %s", error)
        counts["skipped as unreadable"] += 1
        if counts["skipped as unreadable"] <= MAX_NAMED:
            print(f"Skipped {error}", file=sys.stderr)
            counts[f"skipped {error}"] += 1

    return skip


def read_articles(
    paths: Iterable[Path], counts: Counter[str], report: Report = stop, *, need_summaries: bool = False
) -> Iterator[Pair]:
    """Every article gets an id of its own. `report` hears of each file or row that cannot be read."""
    taken: set[str] = set()
    for path in paths:
        if not (files := files_in(path)):
            report(InputError(f"{path}: holds no file that ends in {', '.join(SUFFIXES)}"))
        for file in files:
            given: set[str] = set()
            for where, article, reference in read_file(file, counts, report):
                if article.id in given:
                    report(InputError(f"{where}: the id {article.id} is used twice"))
                elif need_summaries and not reference:
                    report(InputError(f"{where}: a training row needs a `summary` or `lay_summary`"))
                else:
                    given.update(filter(None, [article.id]))
                    # Made from the text, so that an id does not change when other rows do.
                    name = article.id or f"{stable_hash(article.original):016x}"
                    name = name if name not in taken else f"{name}-{len(taken) + 1}"
                    taken.add(name)
                    yield replace(article, id=name), reference and replace(reference, id=name)


def read_file(
    file: Path, counts: Counter[str], report: Report = stop, wanted: Callable[[int], bool] | None = None
) -> Iterator[tuple[str, Article, Reference | None]]:
    """With `wanted`, a share of the rows by their number, and any that have no text are only counted."""
    rows = empty = 0
    try:
        for rows, (where, row) in enumerate(_rows(file), 1):
            try:
                if not wanted or wanted(rows):
                    yield where, *columns.pair_of(row, counts)
            except ValueError as error:
                if isinstance(error, columns.NoText) and (wanted or not file.name.lower().endswith(TABLES)):
                    empty += 1
                else:
                    report(InputError(f"{where}: {error}"))
        counts["records without text"] += empty
        if rows == empty:
            raise InputError(f"{file}: holds no article with an abstract or a text")
    except InputError as error:
        report(error)
    except OSError as error:
        report(InputError(f"{file}: {error.strerror or error}"))


def _rows(file: Path) -> Iterator[tuple[str, Row]]:
    name = file.name.lower()
    if name.endswith(TABLES):
        yield from read_table(file, columns.HEADER)
    elif name.endswith(DOCUMENTS):
        yield str(file), paper_row(documents.READERS[file.suffix.lower()](file)) | {"id": file.stem}
    elif name.endswith(XML):
        for record in records(file, ("{*}article", "PubmedArticle")):
            where = f"{file}, line {record.sourceline}"
            try:
                yield where, pubmed_row(record) if record.tag == "PubmedArticle" else jats_row(record)
            except ValueError as error:
                raise InputError(f"{where}: {error}") from None
    else:
        raise InputError(f"{file}: expected a file that ends in {', '.join(SUFFIXES)}")
