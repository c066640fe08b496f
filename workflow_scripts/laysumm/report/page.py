"""The report stage: one page on a finished run, which needs no other file and no network."""

from pathlib import Path

from laysumm import __version__, artifacts, runs, usage
from laysumm.report import charts, explorer, jobs
from laysumm.report.flags import ADVICE
from laysumm.report.rendering import render
from laysumm.report.scores import score_tables


def write_report(record: Path, page: Path) -> None:
    settings = runs.load(record.parent.resolve())
    finished, quality = list(usage.read_all(settings.results / "logs")), settings.results / "ranker" / "quality.parquet"
    text = render(
        "report.html",
        version=__version__,
        settings=settings,
        advice=ADVICE,
        tables=list(score_tables(settings)),
        articles=list(explorer.packed_articles(settings)),
        max_articles=explorer.MAX_ARTICLES,
        losses=list(charts.loss_charts(settings)),
        readability=list(charts.readability_charts(settings)),
        ranker=charts.ranker_chart(quality) if settings.ranked else None,
        stages=jobs.stage_costs(finished),
        counts=list(jobs.stage_counts(settings.results)),
    )
    with artifacts.atomic(page) as draft:
        draft.write_text(text, encoding="utf-8")
