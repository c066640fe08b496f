"""Starts a training stage in one process, or under DeepSpeed in several on each node. Requeues it if it is stopped."""

import json
import logging
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic_core import to_json

from laysumm import stages
from laysumm.config.systems import Training
from laysumm.errors import InputError, Stopped

logger = logging.getLogger(__name__)


def launch(
    job: str, nodes: int, slurm_job: str | None, training: Training, checkpoints: Path, **arguments: Any
) -> None:
    """`job` names the stage, which takes the arguments from `training` on. `slurm_job` is set if it runs only this."""
    import torch

    arguments |= {"training": training, "checkpoints": checkpoints}
    processes = training.processes or max(1, torch.cuda.device_count())
    is_distributed = nodes * processes > 1 or training.zero
    for needed, package in [(is_distributed, "deepspeed"), (training.optimiser == "adamw-8bit", "bitsandbytes")]:
        if needed and not find_spec(package):
            raise InputError(f"this training needs {package}; install laysumm with its extra: pip install '.[cluster]'")
    try:
        if is_distributed:
            _distribute({"job": job, "nodes": nodes, "processes": processes, "arguments": arguments}, checkpoints)
        else:
            stages.call(job, arguments)
    except Stopped as stop:
        logger.info("%s", stop)
        if slurm_job:
            _requeue(slurm_job)
        raise InputError(f"{stop}; run the workflow again to go on") from None


def _distribute(plan: dict[str, Any], checkpoints: Path) -> None:
    from laysumm.training import processes

    checkpoints.parent.mkdir(parents=True, exist_ok=True)
    # The processes meet in a folder, so they need no agreed address or port.
    with TemporaryDirectory(dir=checkpoints.parent, prefix=".meeting-") as folder:
        logs = [handler.baseFilename for handler in logging.root.handlers if isinstance(handler, logging.FileHandler)]
        meeting = Path(folder).resolve()
        (meeting / "plan.json").write_bytes(to_json(plan | {"logs": logs}))
        status = _on_every_node(meeting, plan["nodes"]) if plan["nodes"] > 1 else processes.run_node(meeting, 0)
        if (meeting / "end.json").exists():
            end = json.loads((meeting / "end.json").read_text())
            raise (Stopped if end["stopped"] else InputError)(end["message"])
        if status:
            raise RuntimeError(f"a training process ended with status {status}")


def _on_every_node(meeting: Path, nodes: int) -> int:
    command = ["srun", f"--nodes={nodes}", f"--ntasks={nodes}", "--ntasks-per-node=1", "--kill-on-bad-exit"]
    command += [f"--cpus-per-task={os.environ.get('OMP_NUM_THREADS', 1)}"]
    search_path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    signal.signal(signal.SIGTERM, lambda *_: None)  # SLURM tells the processes itself; this one waits for them
    command += [sys.executable, "-m", "laysumm.training.processes", str(meeting)]
    return subprocess.run(command, env=os.environ | {"PYTHONPATH": search_path}, start_new_session=True).returncode


def _requeue(job: str) -> None:
    """The job keeps its id, so Snakemake waits for it and spends no retry. A job that was cancelled stays so."""
    state = subprocess.run(["squeue", "--noheader", "--format=%T", f"--job={job}"], capture_output=True, text=True)
    if state.stdout.strip() == "RUNNING":
        logger.info("requeueing SLURM job %s", job)
        subprocess.run(["scontrol", "requeue", job])
