"""Times us and a peer in turn. Each has a process of its own, so its memory and its allocator are its own too."""

import pkgutil
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from multiprocessing import get_context
from statistics import median
from typing import Any

Work = Callable[[], object]


@dataclass(frozen=True)
class Side:
    name: str
    setup: str  # "module:function", which takes `arguments` and returns the work to time
    arguments: tuple[object, ...] = ()


@dataclass
class _Runner:
    side: Side
    process: ProcessPoolExecutor = field(default_factory=lambda: ProcessPoolExecutor(1, get_context("spawn")))
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0
    result: object = None

    def run(self) -> "_Runner":
        seconds, self.megabytes, self.result = self.process.submit(_timed, self.side).result()
        self.seconds.append(seconds)
        return self


def apart(function: str, *arguments: object) -> Any:
    """Calls "module:function" in a new process. A child inherits its parent's peak memory, so this one stays small."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_call, function, *arguments).result()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10


def measure(ours: Side, peers: list[Side], repeats: int) -> dict[str, object]:
    """Every peer, and each of its batch sizes, gets the first round. The fastest stays for the others."""
    us, best = _Runner(ours).run(), _Runner(peers[0]).run()
    tried = {peers[0].name: round(best.seconds[0], 2)}
    for peer in peers[1:]:
        rival = _Runner(peer).run()
        tried[peer.name] = round(rival.seconds[0], 2)
        best, slower = sorted([best, rival], key=lambda runner: runner.seconds)
        slower.process.shutdown()
    for _ in range(repeats - 1):
        us.run()
        best.run()
    row: dict[str, object] = {"ratio": round(median(best.seconds) / median(us.seconds), 2), "peer": best.side.name}
    for name, runner in [("ours", us), ("peer", best)]:
        runner.process.shutdown()
        row |= {f"{name}_seconds": round(median(runner.seconds), 3), f"{name}_megabytes": round(runner.megabytes)}
        row |= {f"{name}_result": runner.result} if isinstance(runner.result, float | dict) else {}
    return row | {"first_round": tried}


def _timed(side: Side) -> tuple[float, float, object]:
    import torch

    work, on_gpu = _prepared(side), torch.cuda.is_available()
    start = time.perf_counter()
    result = work()
    if on_gpu:
        torch.cuda.synchronize()
    seconds = time.perf_counter() - start
    peak = torch.cuda.max_memory_allocated() / 2**20 if on_gpu else peak_megabytes()
    return seconds, peak, result if isinstance(result, float | dict) else None


@cache
def _prepared(side: Side) -> Work:
    work: Work = _call(side.setup, *side.arguments)
    return work


def _call(function: str, *arguments: object) -> Any:
    return pkgutil.resolve_name(f"benchmarks.{function}")(*arguments)
