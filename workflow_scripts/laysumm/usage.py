"""Each job's time and memory, kept beside its log for the report."""

import json
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from laysumm import artifacts

SUFFIX = ".usage.json"


@contextmanager
def recorded(log: Path, rule: str) -> Iterator[None]:
    start = time.monotonic()
    yield
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    record = {
        "rule": rule,
        "seconds": time.monotonic() - start,
        "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10),
    }
    with artifacts.atomic(log.with_suffix(SUFFIX)) as draft:
        draft.write_text(json.dumps(record))


def read_all(logs: Path) -> Iterator[dict[str, Any]]:
    for file in sorted(logs.rglob(f"*{SUFFIX}")):
        yield json.loads(file.read_text())
