"""Builds an index of made-up dump lines, and links keywords from it. Run `python -m benchmarks.knowledge [LINES]`."""

import random
import sys
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import apart, peak_megabytes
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


def measure(step: str, folder: Path) -> None:
    start = time.perf_counter()
    {"build": build, "link": link}[step](folder)
    print(f"{step}: {time.perf_counter() - start:.1f} s, at most {peak_megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        apart("knowledge:make_inputs", Path(name), int(sys.argv[1]) if sys.argv[1:] else 5_000_000)
        for step in ("build", "link"):
            apart("knowledge:measure", step, Path(name))
