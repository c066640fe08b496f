"""What the run's jobs cost, and what they dropped, cut or replaced."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from laysumm import artifacts
from laysumm.artifacts import Row

STAGE_FOLDERS = (
    *("corpus", "pretraining", "keywords", "knowledge", "graphs", "models"),
    *("candidates", "ranker", "rankings", "selection", "scores"),
)


def stage_costs(jobs: list[Row]) -> list[Row]:
    by_rule: dict[str, list[Row]] = defaultdict(list)
    for job in jobs:
        by_rule[job["rule"]].append(job)
    stages: list[Row] = [
        {
            "rule": rule.replace("_", " "),
            "jobs": len(group),
            "seconds": sum(job["seconds"] for job in group),
            "megabytes": max(job["megabytes"] for job in group),
        }
        for rule, group in by_rule.items()
    ]
    return sorted(stages, key=lambda stage: -stage["seconds"])


def stage_counts(results: Path) -> Iterator[Row]:
    for folder in STAGE_FOLDERS:
        for path in sorted((results / folder).rglob("[!.]*.parquet")):
            if "/." not in path.relative_to(results).as_posix() and (counts := artifacts.metadata(path)["counts"]):
                name = path.parent if path.name == "losses.parquet" else path.with_suffix("")
                yield {"artifact": name.relative_to(results), "counts": counts}
