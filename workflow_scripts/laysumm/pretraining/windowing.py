"""The windows stage: one shard of one source, without the articles that are evaluated."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tqdm import tqdm

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.config.pretraining import Windows
from laysumm.corpus.article import Article
from laysumm.corpus.files import files_in
from laysumm.corpus.identity import Evaluated
from laysumm.corpus.reading import read_file, skipping, stop
from laysumm.corpus.windows import cut_windows
from laysumm.errors import InputError

HELD_OUT_EVERY = 10


def make_windows(
    source: Path,
    evaluation: list[Path],
    base: Path,
    windows: Path,
    held_out: Path,
    settings: Windows,
    shard: tuple[int, int],
    held_out_documents: int,
) -> None:
    """Every tenth document goes to `held_out`, until that has its number."""
    evaluated, digest, kept = Evaluated(evaluation), hashlib.blake2b(), 0
    about: Row = {"source": source, "windows": settings}

    def count_tokens(texts: list[str]) -> list[int]:
        return [len(encoding) for encoding in _tokenizer(base).encode_batch_fast(texts, add_special_tokens=False)]

    with (
        artifacts.write(windows, artifacts.WINDOWS, about) as out,
        artifacts.write(held_out, artifacts.WINDOWS, about) as held,
    ):
        for article in tqdm(_documents(source, *shard, out.counts), source.name, unit="document", delay=2):
            if article in evaluated:
                out.counts["left out: also in an evaluation split"] += 1
                continue
            kept += 1
            is_held = not kept % HELD_OUT_EVERY and kept // HELD_OUT_EVERY <= held_out_documents
            for text in cut_windows(replace(article, authors=[]).text, settings, count_tokens):
                (held if is_held else out).add({"id": article.id, "text": text})
                digest.update(text.encode())
        # So that training can tell whether a checkpoint is of these windows, without reading them all.
        about["digest"] = digest.hexdigest()


def _documents(source: Path, shard: int, shards: int, counts: Counter[str]) -> Iterator[Article]:
    """Shards take turns at the files or, if those are too few, at the rows."""
    files = files_in(source)
    if not files:
        raise InputError(f"{source}: holds no file of articles")
    by_file = len(files) >= shards
    for file in files[shard - 1 :: shards] if by_file else files:
        report = skipping(counts) if source.is_dir() else stop
        for _, article, _ in read_file(file, counts, report, lambda row: by_file or row % shards == shard - 1):
            yield article


@cache
def _tokenizer(base: Path) -> Any:
    from laysumm.models.checkpoints import load_tokenizer  # slow, and short documents need none

    tokenizer = load_tokenizer(base).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer
