"""Every artifact's schema, and streamed, atomic writing."""

import json
import logging
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import to_json

from laysumm import __version__
from laysumm.errors import InputError

FORMAT_VERSION = 1
LIBRARIES = ("pyarrow", "torch", "transformers")
ROWS_PER_GROUP = 256

Row = dict[str, Any]
_text, _count, _real = pa.string(), pa.int64(), pa.float64()

ARTICLES = pa.schema(
    {
        "id": _text,
        "title": _text,
        "abstract": _text,
        "sections": pa.list_(pa.struct({"heading": _text, "text": _text})),
        "original": _text,
        "authors": pa.list_(_text),
    }
)
REFERENCES = pa.schema({"id": _text, "summary": _text, "original": _text})
WINDOWS = pa.schema({"id": _text, "text": _text})
LOSSES = pa.schema({"step": _count, "epoch": _real, "split": _text, "loss": _real})
CANDIDATES = pa.schema({"id": _text, "system": _text, "decoding": _text, "number": _count, "text": _text})
SUBMISSION = pa.schema({"id": _text, "summary": _text})
SCORES = pa.schema({"id": _text, "metric": _text, "value": _real})
_CHECK = {
    "sentence": _text,
    "verdict": _text,
    "risk": _real,
    "entailment": _real,
    "contradiction": _real,
    "role": _text,
    "evidence": pa.list_(_text),
    "unknown_numbers": pa.list_(_text),
    "unknown_names": pa.list_(_text),
}
SENTENCES = pa.schema({"id": _text} | _CHECK)
ASPECTS = ("relevance", "readability", "factuality")
LABELS = RANKINGS = pa.schema([*CANDIDATES, *dict.fromkeys(ASPECTS, _real).items()])
SIGNALS = ("ranker", "consensus", "readability", "support", "unsupported")
_CHOICE = {"predicted": pa.struct(dict.fromkeys(ASPECTS, _real)), "score": _real, "chosen": pa.bool_(), "why": _text}
SELECTION = pa.schema([*CANDIDATES, *dict.fromkeys(SIGNALS, _real).items(), *_CHOICE.items()])
REVISIONS = pa.schema({"id": _text, "action": _text, "reason": _text, "origin": _text} | _CHECK)
_INTERVAL = {"value": _real, "low": _real, "high": _real}
_FIGURE = {"split": _text, "dataset": _text, "metric": _text} | _INTERVAL
SUMMARY = pa.schema({"submission": _text} | _FIGURE)
COMPARISONS = pa.schema({"first": _text, "second": _text} | _FIGURE | {"p": _real})
RANKER_REPORT = pa.schema({"aspect": _text, "measure": _text, "picker": _text} | _INTERVAL)
KEYWORDS = pa.schema({"id": _text, "keyword": _text, "score": _real})
NAMES = pa.schema({"key": _text, "name": _text, "uri": _text, "is_label": pa.bool_()})
DESCRIPTIONS = pa.schema({"uri": _text, "description": _text})
RELATIONS = pa.schema({"uri": _text, "other": _text})
_ENTRY = {"keyword": _text, "uri": _text, "label": _text, "description": _text}
HITS = pa.schema(_ENTRY | {"redirects": pa.list_(_text)})
CONCEPTS = pa.schema({"id": _text} | _ENTRY | {"related": pa.list_(_text)})
VERDICTS = pa.schema({"uri": _text, "label": _text, "biomedical": pa.bool_()})
_vector = pa.list_(pa.float32())
PROJECTION = pa.schema({"mean": pa.float32(), "weights": _vector})
GRAPHS = pa.schema(
    {"id": _text, "uris": pa.list_(_text), "features": pa.list_(_vector), "edges": pa.list_(pa.list_(_count))}
)
WEIGHTS = pa.schema({"signal": _text, "weight": _real})


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a place to write a file or folder. It becomes `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove(draft)
    try:
        yield draft
        if path.is_dir():
            shutil.rmtree(path)
        draft.replace(path)
    finally:
        _remove(draft)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


class Writer:
    """Takes an artifact's rows, and the counts of what its stage dropped, cut or replaced."""

    def __init__(self, parquet: pq.ParquetWriter, rows_per_group: int) -> None:
        self.counts: Counter[str] = Counter()
        self._parquet, self._rows_per_group = parquet, rows_per_group
        self._rows: list[Row] = []

    def add(self, row: Row) -> None:
        self._rows.append(row)
        if len(self._rows) >= self._rows_per_group:
            self.flush()

    def extend(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.add(row)

    def flush(self) -> None:
        if self._rows:
            self._parquet.write_table(pa.Table.from_pylist(self._rows, self._parquet.schema))
            self._rows = []


@contextmanager
def write(
    path: Path, schema: pa.Schema, settings: Mapping[str, object], rows_per_group: int = ROWS_PER_GROUP
) -> Iterator[Writer]:
    with atomic(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as parquet:
        writer = Writer(parquet, rows_per_group)
        yield writer
        writer.flush()
        counts = dict(+writer.counts)
        libraries = {"laysumm": __version__} | _installed()
        about = {"format": FORMAT_VERSION, "settings": settings, "counts": counts, "libraries": libraries}
        parquet.add_key_value_metadata({"laysumm": to_json(about)})
    logging.getLogger(__name__).info("wrote %s %s", path, counts)


@cache
def _installed() -> dict[str, str]:
    """The UMLS rules' environment has only some of the libraries."""
    return {found.name: found.version for name in LIBRARIES for found in distributions(name=name)}


def metadata(path: Path) -> dict[str, Any]:
    about: dict[str, Any] = json.loads(pq.read_metadata(path).metadata[b"laysumm"])
    check_format(path, about)
    return about


def check_format(path: Path, about: Row) -> None:
    if about["format"] > FORMAT_VERSION:
        raise InputError(f"{path} has format {about['format']}, from a newer laysumm. Upgrade laysumm to open it.")


def read(path: Path, columns: list[str] | None = None) -> Iterator[Row]:
    metadata(path)
    with pq.ParquetFile(path, pre_buffer=False) as file:  # or all that it has read stays in memory
        for batch in file.iter_batches(ROWS_PER_GROUP, columns=columns):
            yield from batch.to_pylist()


def read_where(path: Path, column: str, values: Collection[str]) -> Iterator[Row]:
    """The rows that have one of these values, in order. Unlike `read`, it scans millions of rows a second."""
    import pyarrow.dataset as ds  # slow to import, and few stages need it

    metadata(path)
    wanted = ds.field(column).isin(pa.array(list(values), _text))
    for batch in ds.dataset(path).to_batches(filter=wanted, batch_readahead=1, use_threads=False):
        yield from batch.to_pylist()


def row_count(path: Path) -> int:
    return int(pq.read_metadata(path).num_rows)


def gather(shards: list[Path], gathered: Path) -> None:
    """Join the shards of one stage in order, and add up their counts."""
    with write(gathered, pq.read_schema(shards[0]).remove_metadata(), metadata(shards[0])["settings"]) as out:
        for shard in shards:
            out.extend(read(shard))
            out.counts.update(metadata(shard)["counts"])
