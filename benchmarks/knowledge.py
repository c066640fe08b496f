"""Builds an index of made-up dump lines, and links keywords from it. Run `python -m benchmarks.knowledge [LINES]`."""

import random
import resource
import sys
import time
from collections.abc import Callable
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from laysumm import artifacts
from laysumm.knowledge import dumps, linking, lookup

KEYWORDS, KEYWORDS_AN_ARTICLE = 50_000, 10
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=3)][::7]
RESOURCE, SCHEMA = "http://dbpedia.org/resource/", "http://www.w3.org/2000/01/rdf-schema#"


def make_inputs(folder: Path, lines: int) -> None:
    """A third of the lines are labels, a third redirects, and a third abstracts of 50 words."""
    generator, entries = random.Random(0), lines // 3 + 1
    names = [f"{generator.choice(WORDS).title()} {generator.choice(WORDS)}" for _ in range(entries)]
    names[: len(WORDS)] = map(str.title, WORDS)
    with (
        (folder / "abstracts").open("w") as abstracts,
        (folder / "labels").open("w") as labels,
        (folder / "redirects").open("w") as redirects,
    ):
        for number, name in enumerate(names):
            uri, text = f"<{RESOURCE}{name.replace(' ', '_')}>", " ".join(generator.choices(WORDS, k=50))
            abstracts.write(f'{uri} <{SCHEMA}comment> "{name} is a cell protein {text}."@en .\n')
            labels.write(f'{uri} <{SCHEMA}label> "{name}"@en .\n')
            redirects.write(f"<{RESOURCE}Page_{number}> <http://dbpedia.org/ontology/wikiPageRedirects> {uri} .\n")
    with (
        artifacts.write(folder / "articles", artifacts.ARTICLES, {}) as articles,
        artifacts.write(folder / "keywords", artifacts.KEYWORDS, {}) as keywords,
    ):
        for number, name in enumerate(generator.sample(names, KEYWORDS)):
            id_ = str(number // KEYWORDS_AN_ARTICLE)
            keywords.add({"id": id_, "keyword": name.lower() + "s" * (number % 2)})
            if number % KEYWORDS_AN_ARTICLE == 0:
                articles.add(
                    {"id": id_, "title": "", "abstract": " ".join(generator.choices(WORDS, k=170)), "sections": []}
                )


def build(folder: Path) -> None:
    dumps.build_index(*(folder / name for name in ("abstracts", "labels", "redirects", "names", "descriptions")))


def link(folder: Path) -> None:
    lookup.search_index(*(folder / name for name in ("keywords", "hits", "names", "descriptions")))
    linking.link(folder / "articles", folder / "keywords", folder / "hits", folder / "links", "checked")
    print(f"{artifacts.row_count(folder / 'links'):,} of {KEYWORDS:,} keywords linked")


def measure(step: Callable[[Path], None], folder: Path) -> None:
    start = time.perf_counter()
    step(folder)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{step.__name__}: {time.perf_counter() - start:.1f} s, at most {peak} MB", flush=True)


def _alone(function: Callable[..., None], *arguments: object) -> None:
    """In a process of its own, so that the peak memory is this step's."""
    with get_context("spawn").Pool(1) as pool:
        pool.apply(function, arguments)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        _alone(make_inputs, Path(name), int(sys.argv[1]) if sys.argv[1:] else 5_000_000)
        _alone(measure, build, Path(name))
        _alone(measure, link, Path(name))
