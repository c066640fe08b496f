"""Each job's time and memory, kept beside its log for the report."""

import json
import os
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SUFFIX = ".usage.json"


@contextmanager
def recorded(log: Path, rule: str, outputs: list[str]) -> Iterator[None]:
    start = time.monotonic()
    yield
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    record = {
        "rule": rule,
        "seconds": time.monotonic() - start,
        "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10),
        "outputs": [os.path.relpath(output, log.parent) for output in outputs],
    }
    log.with_suffix(SUFFIX).write_text(json.dumps(record))


def read_all(logs: Path) -> Iterator[dict[str, Any]]:
    for file in sorted(logs.rglob(f"*{SUFFIX}")):
        try:
            record = json.loads(file.read_text())
        except ValueError:  # its job was killed while it wrote this
            continue
        yield record | {"outputs": [Path(os.path.normpath(file.parent / name)) for name in record["outputs"]]}
