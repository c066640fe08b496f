"""`laysumm summarize`: new papers through a finished run, with a glossary and the sentences to check."""

import json
import os
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from laysumm import artifacts, downloads, runs
from laysumm.artifacts import Row
from laysumm.commands.read import read_given
from laysumm.config import Config
from laysumm.config.selection import Submission
from laysumm.corpus.article import with_rows_by_file
from laysumm.errors import InputError
from laysumm.knowledge import index
from laysumm.knowledge.entry import Source
from laysumm.knowledge.hard_terms import explain
from laysumm.report.flags import ADVICE, marked
from laysumm.report.rendering import render

WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would act on these


def summarize(
    files: list[Path], results: Path, submission: str | None, dataset: str | None, form: Literal["text", "json", "html"]
) -> list[str]:
    """Prints the summaries, and returns what could not be read."""
    settings = runs.load(results)
    # The safest way of choosing that the run has.
    default = max(settings.submissions, key=lambda name: settings.submissions[name].revises)
    chosen = settings.submissions[_one_of("submission", submission or default, settings.submissions)]
    dataset = _one_of("dataset", dataset, settings.own_datasets)
    errors: list[str] = []
    with TemporaryDirectory() as folder:
        articles = Path(folder, "articles")
        with artifacts.write(articles, artifacts.ARTICLES, {}) as out:
            out.extend(asdict(article) for article, _ in read_given(files, errors))
        if not artifacts.row_count(articles):
            return errors
        papers = _summarised(_with_checker(settings), chosen, dataset, articles)
        if form == "html":
            print(render("summaries.html", papers=papers, errors=errors, advice=ADVICE))
        else:
            for paper in papers:
                print(json.dumps(paper, ensure_ascii=False) if form == "json" else _as_text(paper))
    return errors


def _one_of(option: str, name: str | None, known: Collection[str]) -> str:
    if name is None and len(known) == 1:
        return next(iter(known))
    if name is None or name not in known:
        raise InputError(f"--{option}: choose one of this run's: {', '.join(known)}")
    return name


def _with_checker(settings: Config) -> Config:
    """Sentences are always checked, so a run that had no use for the NLI model gets it now."""
    support = settings.metrics.support
    if downloads.place(support.model, settings.results / "downloads").exists():
        return settings
    support = support.model_copy(update={"model": str(downloads.fetch(support.model))})
    return settings.model_copy(update={"metrics": settings.metrics.model_copy(update={"support": support})})


def _summarised(settings: Config, submission: Submission, dataset: str, articles: Path) -> Iterator[Row]:
    os.environ |= {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "TRANSFORMERS_VERBOSITY": "error"}
    from laysumm.commands.new_papers import NewPapers  # only now, because torch is slow to import

    files = NewPapers(settings, dataset, articles).summarise(submission)
    folders = {name: settings.results / "knowledge" / name for name in settings.glossaries}
    sources: dict[str, Source] = {
        name: partial(index.search, folder / "names.parquet", folder / "descriptions.parquet")
        for name, folder in folders.items()
    }
    for article, ([chosen], checks) in with_rows_by_file(articles, list(files)):
        yield {
            "id": article.id,
            "title": article.title,
            "summary": chosen["summary"],
            "sentences": [marked(check) for check in checks],
            "glossary": explain(chosen["summary"], article, sources),
            "advice": ADVICE,
            "abstract": article.abstract,
        }


def _as_text(paper: Row) -> str:
    item = partial(textwrap.fill, width=WIDTH, initial_indent="  - ", subsequent_indent="    ")
    terms = [item(f"{one['term']}: {one['definition']} ({one['source']})") for one in paper["glossary"]]
    flags = [item(f"{one['text']} [{one['flag']}]") for one in paper["sentences"] if one["flag"]]
    parts = [
        textwrap.fill(f"{paper['title']} ({paper['id']})" if paper["title"] else paper["id"], WIDTH),
        textwrap.fill(paper["summary"], WIDTH),
        "\n".join(
            ["Glossary", *(terms or ["  The article and the run's knowledge sources define none of its hard terms."])]
        ),
        "\n".join([f"Not supported by the article: {len(flags)} of {len(paper['sentences'])} sentences", *flags]),
        ADVICE,
    ]
    return _CONTROL.sub("", "\n\n".join(parts)) + "\n"
