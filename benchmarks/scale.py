"""Stages and commands on a tenth of PLOS's size and on all of it. Run `python -m benchmarks.scale [ARTICLES...]`.

The articles are those of LAYSUMM_TEST_DATA that have a body, over and over with their abstracts shuffled.
"""

import os
import random
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from benchmarks.timing import apart, peak_megabytes
from laysumm import artifacts, downloads, stages
from laysumm.config.datasets import TRAINING_SPLITS
from laysumm.corpus.reading import read_articles

SPLITS = [*TRAINING_SPLITS, "validation", "test"]


def write_source(folder: Path, count: int) -> None:
    pairs = read_articles([Path(os.environ["LAYSUMM_TEST_DATA"], "plos", "train.parquet")], Counter())
    whole, generator = [(one, summary.summary) for one, summary in pairs if one.sections and summary], random.Random(0)
    schema = pa.schema([*artifacts.ARTICLES, ("summary", pa.string())])
    with artifacts.write(folder / "source.parquet", schema, {}) as out:
        for number, (article, summary) in enumerate(islice(cycle(whole), count)):
            words = generator.sample(article.abstract.split(), len(article.abstract.split()))
            sections = list(map(vars, article.sections))
            out.add({"id": str(number), "abstract": " ".join(words), "sections": sections, "summary": summary})


def calls(folder: Path) -> dict[str, tuple[str, dict[str, object]]]:
    articles, references = ([folder / f"{split}.{kind}.parquet" for split in SPLITS] for kind in ("text", "lay"))
    common = {"base": downloads.fetch("facebook/bart-base")}
    corpus = {"source": folder / "source.parquet", "articles": articles, "references": references}
    windows = {"source": articles[0], "evaluation": articles[1:], "windows": folder / "w", "held_out": folder / "h"}
    training: dict[str, object] = {
        "articles": articles[:2],
        "references": references[:2],
        "folder": folder / "m",
        "checkpoints": folder / "c",
    }
    training |= {"input_settings": {"sections": ["abstract", "introduction", "discussion"], "max_tokens": 256}}
    scores = {"summaries": articles[0], "articles": articles[0], "references": references[0], "scores": folder / "s"}
    return {
        "corpus": ("laysumm.corpus.splits:split_corpus", {**corpus, "shares": {}, "held_out": {}, "seed": 0}),
        "keywords": (
            "laysumm.knowledge.keywords:extract",
            {"articles": articles[0], "keywords": folder / "k", "options": {}},
        ),
        "windows": (
            "laysumm.pretraining.windowing:make_windows",
            {**common, **windows, "settings": {}, "shard": [1, 1], "held_out_documents": 0},
        ),
        "fine-tuning, to its first step": (
            "laysumm.training.finetune:fine_tune",
            {**common, **training, "architecture": "led", "training": {"steps": 1}, "precision": "auto", "seed": 0},
        ),
        "ROUGE": ("laysumm.metrics.scoring:score", {**scores, "metrics": {"rouge": {}}, "root": folder}),
        "laysumm read": ("laysumm.commands.read:read", {"files": [folder / "source.parquet"]}),
    }


def measure(stage: str, arguments: dict[str, object]) -> str:
    start = time.perf_counter()
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        stages.call(stage, arguments)
    return f"{time.perf_counter() - start:.1f} s, {peak_megabytes():.0f} MB"


if __name__ == "__main__":
    for size in list(map(int, sys.argv[1:])) or [2500, 25_000]:
        with TemporaryDirectory() as name:
            apart("scale:write_source", Path(name), size)
            for label, call in calls(Path(name)).items():
                print(f"{size:,} articles, {label}: {apart('scale:measure', *call)}", flush=True)
