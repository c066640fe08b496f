"""Calls a stage by its name, as a rule or one process of a training does."""

import gc
import logging
import pkgutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any


def call(stage: str, arguments: Mapping[str, Any]) -> None:
    """`stage` is "module:function". Plain values become the paths and settings that its annotations name."""
    from pydantic import validate_call  # `laysumm --help` does without it

    validate_call(pkgutil.resolve_name(stage))(**arguments)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Torch and transformers make a million objects that last. Sweeping them, on import and at exit, takes seconds."""
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.freeze()


def log_to(file: str) -> None:
    logging.basicConfig(filename=file, format="%(asctime)s %(message)s")
    logging.captureWarnings(True)
    logging.getLogger("laysumm").setLevel(logging.INFO)
