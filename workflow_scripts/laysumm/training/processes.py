"""One node's share of a distributed training. `srun` runs this module on each node."""

import json
import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from torch.multiprocessing.spawn import ProcessException, start_processes

from laysumm import stages
from laysumm.errors import InputError, Stopped


def run_node(meeting: Path, node: int) -> int:
    plan = json.loads((meeting / "plan.json").read_text())
    for log in plan["logs"]:
        stages.log_to(log)
    running = start_processes(_run_process, (meeting, node, plan), plan["processes"], join=False, start_method="fork")

    def pass_on(*_: object) -> None:
        for pid in running.pids():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    signal.signal(signal.SIGTERM, pass_on)
    try:
        while not running.join(grace_period=5):
            pass
    except ProcessException as error:
        logging.getLogger("laysumm").error("%s", error)
        print(error, file=sys.stderr)
        return 1
    return 0


def _run_process(local_rank: int, meeting: Path, node: int, plan: dict[str, Any]) -> None:
    rank, world = node * plan["processes"] + local_rank, plan["nodes"] * plan["processes"]
    places = {"RANK": rank, "WORLD_SIZE": world, "LOCAL_RANK": local_rank, "LOCAL_WORLD_SIZE": plan["processes"]}
    os.environ |= {name: str(value) for name, value in places.items()}
    # Accelerate and DeepSpeed want these two set, but use the group that is made below.
    os.environ |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": "0"}
    if plan["nodes"] == 1:
        os.environ |= {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}
    torch.set_num_threads(max(1, torch.get_num_threads() // plan["processes"]))
    if torch.cuda.is_available():
        torch.cuda.set_device(local_rank)
    else:
        os.environ["DS_ACCELERATOR"] = "cpu"
    import deepspeed

    # On a CPU it would first spend minutes compiling this, which only its inference uses.
    deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
    backend = "nccl" if torch.cuda.is_available() else "gloo"
    torch.distributed.init_process_group(
        backend, store=torch.distributed.FileStore(str(meeting / "group"), world), rank=rank, world_size=world
    )
    where = os.environ.get("SLURMD_NODENAME", "this machine")
    logging.getLogger("laysumm").info("process %d of %d runs on %s", rank + 1, world, where)
    try:
        stages.call(plan["job"], plan["arguments"])
    except (Stopped, InputError) as error:
        draft = meeting / f"end-{rank}"
        draft.write_text(json.dumps({"stopped": isinstance(error, Stopped), "message": str(error)}))
        draft.replace(meeting / "end.json")
        sys.exit(0 if isinstance(error, Stopped) else 1)
    torch.distributed.barrier()
    torch.distributed.destroy_process_group()


if __name__ == "__main__":
    sys.exit(run_node(Path(sys.argv[1]), int(os.environ["SLURM_NODEID"])))
