"""`laysumm evaluate`: scores with no run and no config."""

import json
import os
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from laysumm import artifacts, downloads
from laysumm.commands.evaluation_files import pair_files, read_cases
from laysumm.config import check
from laysumm.config.metrics import METRIC_NAMES, NEEDS_ARTICLE, NEEDS_REFERENCE, Metrics
from laysumm.errors import InputError
from laysumm.metrics import suite
from laysumm.metrics.case import Case, Scorer
from laysumm.metrics.statistics import Figures, figures, interval, paired_test
from laysumm.metrics.table import format_table
from laysumm.text.detokenise import detokenise

OFFICIAL = ("rouge", "bertscore", "readability", "lens", "alignscore", "summac")
WITHOUT_DOWNLOADS = ("rouge", "bleu", "readability", "novelty", "style")

ByJournal = dict[str, list[Case]]
Scores = dict[str, list[dict[str, float]]]


def evaluate(
    predictions: Path,
    references: Path,
    metrics: str | None,
    options: list[str],
    against: Path | None,
    per_article: Path | None,
    output: Path,
    as_json: bool,
) -> str:
    cases = _cases(predictions, references)
    other_cases = _cases(against, references) if against else {}
    if against and other_cases.keys() != cases.keys():
        raise InputError(f"{against} and {predictions} hold different journals")
    names, settings = _metric_names(metrics, cases, references), _settings(options)
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    scorers = {name: suite.load(name, settings, downloads.fetch) for name in names}

    scores = _score(scorers, cases)
    overall = figures(list(scores.values()))
    columns = {"predictions": {name: interval(figure) for name, figure in overall.items()}}
    if "support" in scorers and all(case.reference for group in cases.values() for case in group):
        gold = {j: [replace(c, summary=detokenise(c.reference)) for c in group] for j, group in cases.items()}
        beside = figures(list(_score({"support": scorers["support"]}, gold).values()))
        columns["references"] = {name: interval(figure) for name, figure in beside.items()}
    if against:
        other = figures(list(_score(scorers, other_cases).values()))
        columns["difference"] = {name: paired_test(figure, other[name]) for name, figure in overall.items()}

    if per_article:
        _write_per_article(per_article, cases, scores, settings)
    if predictions.is_dir():
        for journal, values in scores.items():
            _write_scores(output / f"{journal}_scores.txt", figures([values]))
        _write_scores(output / "scores.txt", overall)
    if not as_json:
        return format_table(columns)
    return json.dumps({name: cell["value"] for name, cell in columns.pop("predictions").items()} | columns)


def _cases(predictions: Path, references: Path) -> ByJournal:
    return {journal: read_cases(*files) for journal, files in pair_files(predictions, references).items()}


def _metric_names(metrics: str | None, cases: ByJournal, references: Path) -> list[str]:
    lacking: dict[str, str] = {}
    for journal, group in cases.items():
        for number, case in enumerate(group, 1):
            for part, text, needing in [
                ("summary", case.reference, NEEDS_REFERENCE),
                ("article", case.article.original, NEEDS_ARTICLE),
            ]:
                if not text:
                    lacking = dict.fromkeys(needing, f"{journal} entry {number} has no {part}".strip()) | lacking
    if metrics is None:
        # Plain references have no articles. That a reference is missing, though, is an error by default too.
        names = [name for name in WITHOUT_DOWNLOADS if name not in lacking or name in NEEDS_REFERENCE]
    else:
        asked = metrics.lower().replace(",", " ").split()
        names = list(dict.fromkeys(name for word in asked for name in (OFFICIAL if word == "official" else [word])))
    for name in names or [""]:
        if name not in METRIC_NAMES:
            raise InputError(f"--metrics: {name!r} is not one of {', '.join(METRIC_NAMES)}, official")
        if name in lacking:
            raise InputError(f"{references}: {lacking[name]}, which the metric {name} needs")
    return names


def _settings(options: list[str]) -> Metrics:
    raw: dict[str, dict[str, str]] = defaultdict(dict)
    for option in options:
        key, equals, value = option.partition("=")
        metric, dot, name = key.partition(".")
        if not equals or not dot:
            raise InputError(f"--set {option}: expected METRIC.KEY=VALUE")
        raw[metric][name] = value
    return check(Metrics, raw)


def _score(scorers: dict[str, Scorer], cases: ByJournal) -> Scores:
    scores: Scores = {journal: [{} for _ in group] for journal, group in cases.items()}
    for journal, group in cases.items():
        for name, scorer in scorers.items():
            results = tqdm(suite.run(scorer, group), f"{journal} {name}".strip(), len(group), delay=2, disable=None)
            for (_, result), values in zip(results, scores[journal], strict=True):
                values.update(result.values)
    return scores


def _write_per_article(path: Path, cases: ByJournal, scores: Scores, settings: Metrics) -> None:
    with artifacts.write(path, artifacts.SCORES, {"metrics": settings}) as out:
        for journal, group in cases.items():
            for case, values in zip(group, scores[journal], strict=True):
                id_ = f"{journal}/{case.article.id}" if journal else case.article.id
                out.extend({"id": id_, "metric": name, "value": value} for name, value in values.items())


def _write_scores(path: Path, values: Figures) -> None:
    with artifacts.atomic(path) as draft:
        draft.write_text("".join(f"{name}: {figure[0]}\n" for name, figure in values.items()), encoding="utf-8")
    print(f"Wrote {path}", file=sys.stderr)
