"""When a training saves a checkpoint, and which one it goes on from."""

import json
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import TrainerCallback

from laysumm.errors import Stopped


class SaveInTime(TrainerCallback):
    """Saves every so many minutes. On SIGTERM it saves after the step, and raises Stopped."""

    def __init__(self, minutes: float) -> None:
        self.seconds, self.saved_at = minutes * 60, time.monotonic()
        self.signalled = self.stopping = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        before = signal.signal(signal.SIGTERM, lambda *_: setattr(self, "signalled", True))
        try:
            yield
        finally:
            signal.signal(signal.SIGTERM, before)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: object) -> None:
        wishes = torch.tensor([self.signalled, time.monotonic() - self.saved_at >= self.seconds], device=args.device)
        if torch.distributed.is_initialized():  # a save hangs unless every process enters it
            torch.distributed.all_reduce(wishes := wishes.int())
        self.stopping, is_due = map(bool, wishes.tolist())
        # An epoch's or training's last step is saved after its evaluation, which a resumed run would otherwise skip.
        control.should_save = (self.stopping or is_due) and bool(state.epoch % 1) and not control.should_training_stop

    def on_save(self, args: Any, state: Any, control: Any, **_: object) -> None:
        self.saved_at = time.monotonic()
        if self.stopping and not control.should_training_stop:
            if torch.distributed.is_initialized():
                torch.distributed.barrier()
            raise Stopped(f"training was told to stop, and saved step {state.global_step} of {state.max_steps}")


def last_whole_checkpoint(checkpoints: Path) -> tuple[Path | None, bool]:
    """And whether training had ended there. The state file is written last, so one without it was cut short."""
    for folder in sorted(checkpoints.glob("checkpoint-*"), key=lambda path: -int(path.name.split("-")[1])):
        try:
            state = json.loads((folder / "trainer_state.json").read_text())
        except (OSError, ValueError):
            continue
        return folder, state["stateful_callbacks"]["TrainerControl"]["args"]["should_training_stop"]
    return None, False
