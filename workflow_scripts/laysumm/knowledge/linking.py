"""The linking stage: each keyword of an article gets one entry or none."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

from tqdm import tqdm

from laysumm import artifacts
from laysumm.corpus.article import with_rows
from laysumm.knowledge.entry import Entry
from laysumm.knowledge.senses import best_entry


def link(articles: Path, keywords: Path, hits: Path, links: Path, method: Literal["checked", "first-hit"]) -> None:
    by_keyword: dict[str, list[Entry]] = defaultdict(list)
    for row in artifacts.read(hits):
        by_keyword[row.pop("keyword")].append(Entry(**row))
    with artifacts.write(links, artifacts.CONCEPTS, {"linking": method}) as out:
        for article, rows in tqdm(with_rows(articles, [keywords]), "linking", artifacts.row_count(articles), delay=2):
            for row in rows:
                entries, context = by_keyword[row["keyword"]], f"{article.title}.\n{article.abstract}"
                entry = best_entry(row["keyword"], entries, context) if method == "checked" else [*entries, None][0]
                out.counts["keywords linked" if entry and entry.description else "keywords not linked"] += 1
                if entry and entry.description:
                    out.add(row | vars(entry))
