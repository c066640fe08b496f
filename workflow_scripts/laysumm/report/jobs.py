"""What the run's jobs cost, and what they dropped, cut or replaced."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from laysumm import artifacts
from laysumm.artifacts import Row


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


def stage_counts(results: Path, jobs: list[Row]) -> Iterator[Row]:
    outputs = {path / "losses.parquet" if path.is_dir() else path for job in jobs for path in job["outputs"]}
    for path in sorted(outputs):
        is_ours = path.suffix == ".parquet" and path.exists() and not path.is_relative_to(results / "downloads")
        if is_ours and (counts := artifacts.metadata(path)["counts"]):
            name = path.parent if path.name == "losses.parquet" else path.with_suffix("")
            yield {"artifact": name.relative_to(results), "counts": counts}
