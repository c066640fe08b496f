"""The one script behind every rule: calls the rule's `stage` with its named inputs, outputs and params."""

import logging
import os
import pkgutil
import sys
from typing import Any

from pydantic import validate_call

from laysumm.errors import InputError


def run(job: Any) -> None:
    logging.basicConfig(filename=job.log[0], filemode="w", format="%(asctime)s %(message)s")
    logging.captureWarnings(True)
    logger = logging.getLogger("laysumm")
    logger.setLevel(logging.INFO)
    os.environ["RAYON_NUM_THREADS"] = str(job.threads)
    if not job.rule.startswith("download"):
        os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    arguments = {**job.input, **job.output, **job.params}
    stage = arguments.pop("stage")
    arguments.pop("tracked", None)  # only there for Snakemake to notice a change
    logger.info("%s %s", stage, arguments)
    try:
        validate_call(pkgutil.resolve_name(stage))(**arguments)
    except InputError as error:
        logger.error("%s", error)
        sys.exit(f"Error: {error}")
    except Exception:
        logger.exception("%s failed", stage)
        raise


if __name__ == "__main__":
    run(globals()["snakemake"])
