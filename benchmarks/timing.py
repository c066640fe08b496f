"""Times us and a peer in turn."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

import torch


@dataclass(frozen=True)
class Contest:
    peer_name: str
    ours: Callable[[], object]
    peer: Callable[[], object]
    warm_up: bool = True
    # Whether what each side returns is a figure to print, such as a score to compare.
    shows_results: bool = False


def measure(contest: Contest, repeats: int) -> dict[str, object]:
    sides = {"ours": contest.ours, "peer": contest.peer}
    seconds: dict[str, list[float]] = {side: [] for side in sides}
    row: dict[str, object] = {"peer": contest.peer_name}
    for _ in range(repeats + contest.warm_up):
        for side, work in sides.items():
            gc.collect()
            start = _now()
            result = work()
            seconds[side].append(_now() - start)
            if contest.shows_results:
                row[f"{side}_result"] = result
    ours, peer = (median(times[-repeats:]) for times in seconds.values())
    return row | {"ours_seconds": round(ours, 3), "peer_seconds": round(peer, 3), "ratio": round(peer / ours, 2)}


def _now() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()
