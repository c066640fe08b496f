"""The one script behind every rule: calls the rule's `stage` with its named inputs, outputs and params."""

import logging
import os
import sys
from pathlib import Path
from typing import Any

from laysumm import stages, usage
from laysumm.errors import InputError


def run(job: Any) -> None:
    stages.log_to(job.log[0])
    logger = logging.getLogger("laysumm")
    os.environ["RAYON_NUM_THREADS"] = str(job.threads)
    if not job.rule.startswith("download"):
        os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    arguments = {**job.input, **job.output, **job.params}
    stage = arguments.pop("stage")
    arguments.pop("tracked", None)  # only there for Snakemake to notice a change
    logger.info("%s %s", stage, arguments)
    try:
        with usage.recorded(Path(job.log[0]), job.rule):
            stages.call(stage, arguments)
    except InputError as error:
        logger.error("%s", error)
        sys.exit(f"Error: {error}")
    except Exception:
        logger.exception("%s failed", stage)
        raise


if __name__ == "__main__":
    with stages.seldom_collecting():
        run(globals()["snakemake"])
