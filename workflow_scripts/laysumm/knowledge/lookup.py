"""The lookup stage: each distinct keyword's hits, from the API or from an index."""

from functools import partial
from pathlib import Path

from tqdm import tqdm

from laysumm import artifacts
from laysumm.config.knowledge import Api
from laysumm.knowledge import api, index
from laysumm.knowledge.entry import Source


def ask_api(keywords: Path, hits: Path, settings: Api, cache: Path) -> None:
    _look_up(partial(api.search, settings, cache), keywords, hits, {"url": settings.url, "hits": settings.hits})


def search_index(keywords: Path, hits: Path, names: Path, descriptions: Path) -> None:
    _look_up(partial(index.search, names, descriptions), keywords, hits, artifacts.metadata(names)["settings"])


def _look_up(source: Source, keywords: Path, hits: Path, settings: artifacts.Row) -> None:
    distinct = list(dict.fromkeys(row["keyword"] for row in artifacts.read(keywords)))
    with artifacts.write(hits, artifacts.HITS, settings) as out:
        for keyword, entries in zip(tqdm(distinct, "lookup", delay=2), source(distinct), strict=True):
            out.counts["keywords without a hit"] += not entries
            out.extend({"keyword": keyword} | vars(entry) for entry in entries)
