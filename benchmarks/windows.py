"""Windows of made-up files, against tokenising their text. Run `python -m benchmarks.windows [ABSTRACTS...]`."""

import gzip
import json
import random
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from benchmarks.timing import apart, peak_megabytes
from laysumm import artifacts, downloads
from laysumm.config.pretraining import Windows
from laysumm.corpus.splits import read_evaluation_split
from laysumm.installation import ROOT
from laysumm.pretraining.windowing import make_windows
from laysumm.text.sentences import split_sentences

EXAMPLE, MODEL = ROOT / "resources" / "example", "facebook/bart-base"
ABSTRACT_SENTENCES, PAPER_SENTENCES, PAPERS, A_FILE = 12, 500, 10_000, 30_000
RECORD = (
    "<PubmedArticle><MedlineCitation><PMID>{0}</PMID><Article><ArticleTitle>Study {0}</ArticleTitle><Abstract>"
    "<AbstractText>{1}</AbstractText></Abstract><AuthorList>"
    + "<Author><LastName>Name</LastName><ForeName>A</ForeName><Initials>A</Initials></Author>" * 5
    + "</AuthorList></Article><MeshHeadingList>"
    + '<MeshHeading><DescriptorName UI="D0">Topic</DescriptorName></MeshHeading>' * 10
    + "</MeshHeadingList></MedlineCitation></PubmedArticle>\n"
)


def texts(count: int, sentences: int) -> Iterator[str]:
    """The example's sentences in random order, ten a line."""
    rows = map(json.loads, (EXAMPLE / "train.jsonl").read_text(encoding="utf-8").splitlines())
    pool, generator = [sentence for row in rows for sentence in split_sentences(row["article"])], random.Random(0)
    for _ in range(count):
        drawn = generator.choices(pool, k=sentences)
        yield "\n".join(" ".join(drawn[start : start + 10]) for start in range(0, sentences, 10))


def write_source(folder: Path, count: int, sentences: int) -> None:
    (folder / "source").mkdir()
    read_evaluation_split(EXAMPLE / "validation.jsonl", folder / "evaluated", folder / "references")
    made = enumerate(texts(count, sentences))
    for file in range(0, count, A_FILE):
        if sentences == PAPER_SENTENCES:
            lines = (json.dumps({"article": text}) + "\n" for _, text in islice(made, A_FILE))
            (folder / f"source/{file}.jsonl").write_text("".join(lines), encoding="utf-8")
        else:
            records = "".join(RECORD.format(number, escape(text)) for number, text in islice(made, A_FILE))
            (folder / f"source/{file}.xml.gz").write_bytes(gzip.compress(f"<Set>{records}</Set>".encode(), 1))


def windowing(folder: Path) -> str:
    base, start = downloads.fetch(MODEL), time.perf_counter()
    make_windows(folder / "source", [folder / "evaluated"], base, folder / "out", folder / "held", Windows(), (1, 1), 0)
    seconds, windows = time.perf_counter() - start, artifacts.row_count(folder / "out")
    return f"{windows:,} windows in {seconds:.1f} s and {peak_megabytes():.0f} MB"


def tokenising(count: int, sentences: int) -> str:
    """Only the calls of the tokenizer are timed: on every core, in batches, with no offsets."""
    from tokenizers import Tokenizer

    tokenizer, seconds = Tokenizer.from_file(str(downloads.fetch(MODEL) / "tokenizer.json")), 0.0
    made = texts(count, sentences)
    while batch := list(islice(made, 500)):
        start = time.perf_counter()
        tokenizer.encode_batch_fast(batch)
        seconds += time.perf_counter() - start
    return f"tokenising takes {seconds:.1f} s"


if __name__ == "__main__":
    sizes = [("abstracts", count, ABSTRACT_SENTENCES) for count in list(map(int, sys.argv[1:])) or [10**5, 10**6]]
    for kind, *size in [*sizes, ("papers", PAPERS, PAPER_SENTENCES)]:
        with TemporaryDirectory() as name:
            apart("windows:write_source", Path(name), *size)
            figures = [apart("windows:windowing", Path(name)), apart("windows:tokenising", *size)]
            print(f"{size[0]:,} {kind}: {'; '.join(figures)}", flush=True)
