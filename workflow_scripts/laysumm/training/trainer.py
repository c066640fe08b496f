"""The one Trainer set-up: precision, batching, early stopping and resumption."""

import json
import logging
import shutil
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch
from transformers import EarlyStoppingCallback, Trainer, TrainerCallback, TrainingArguments

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.config.systems import Training
from laysumm.hashing import content_hash, stable_hash
from laysumm.models.hardware import best_device, compute_dtype, reuse_freed_memory
from laysumm.training.batching import Example, LengthGroupedOrder

T = TypeVar("T")
logger = logging.getLogger(__name__)


def train(
    model: Any,
    examples: list[T],
    stopping: list[T],
    collate: Callable[[list[T]], Example],
    *,
    lengths: list[int],
    settings: Training,
    checkpoints: Path,
    depends_on: list[object],
    precision: str,
    seed: int,
) -> list[Row]:
    """Leave `model` with the weights that did best on `stopping`, and return the loss curves.

    A checkpoint is resumed only if the settings, and the content of every path in `depends_on`, are the same.
    """
    inputs = [content_hash(item) if isinstance(item, Path) else item for item in depends_on]
    key = stable_hash(inputs, settings.model_dump(exclude={"save_minutes"}), compute_dtype(precision), seed)
    checkpoints /= f"{key:016x}"
    reuse_freed_memory()
    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        num_train_epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        lr_scheduler_type=settings.schedule.replace("constant", "constant_with_warmup"),
        warmup_steps=settings.warmup,
        weight_decay=settings.weight_decay,
        per_device_train_batch_size=settings.batch_size,
        per_device_eval_batch_size=settings.batch_size,
        gradient_accumulation_steps=settings.accumulation,
        activation_checkpointing=settings.gradient_checkpointing,
        optim="adamw_torch_fused",
        bf16=compute_dtype(precision) == torch.bfloat16,
        use_cpu=best_device().type == "cpu",
        eval_strategy="epoch" if stopping else "no",
        save_strategy="epoch",
        save_total_limit=2,
        load_best_model_at_end=bool(stopping),
        restore_callback_states_from_checkpoint=True,
        prediction_loss_only=True,
        remove_unused_columns=False,
        label_names=["labels"],
        logging_steps=10,
        logging_first_step=True,
        disable_tqdm=False,
        report_to="none",
        seed=seed,
    )
    callbacks = [_SaveOnTime(settings.save_minutes)]
    if stopping:
        callbacks.append(EarlyStoppingCallback(settings.patience))
    trainer = _GroupingTrainer(
        model, arguments, collate, train_dataset=examples, eval_dataset=stopping or None, callbacks=callbacks
    )
    trainer.order = LengthGroupedOrder(lengths, settings.batch_size, seed)
    trainer.train(resume_from_checkpoint=_last_whole_checkpoint(checkpoints))
    return [
        {"step": entry["step"], "epoch": entry["epoch"], "split": split, "loss": entry[key]}
        for entry in trainer.state.log_history
        for key, split in [("loss", "train"), ("eval_loss", "stopping")]
        if key in entry
    ]


def save(
    model: Any,
    tokenizer: Any,
    folder: Path,
    losses: list[Row],
    settings: Row,
    counts: Counter[str],
    checkpoints: Path | None,
    projection: Path | None = None,
) -> None:
    """Write the model's folder. Only once that is whole may its checkpoints go."""
    # Stock transformers should find "<sent>" in a text as that token.
    tokenizer.split_special_tokens = tokenizer.init_kwargs["split_special_tokens"] = False
    with artifacts.atomic(folder) as draft:
        model.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        if projection:  # a graph model is of no use without the PCA that its nodes went through
            shutil.copyfile(projection, draft / "projection.parquet")
        with artifacts.write(draft / "losses.parquet", artifacts.LOSSES, settings) as out:
            out.extend(losses)
            out.counts.update(counts)
    if checkpoints:
        shutil.rmtree(checkpoints)


class _GroupingTrainer(Trainer):
    order: LengthGroupedOrder

    def _get_train_sampler(self, train_dataset: object = None) -> LengthGroupedOrder:
        return self.order

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        logger.info("step %d: %s", self.state.global_step, logs)
        super().log(logs, start_time)


class _SaveOnTime(TrainerCallback):
    def __init__(self, minutes: float) -> None:
        self.seconds, self.saved_at = minutes * 60, time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: object) -> None:
        # An epoch's last step is saved after its evaluation. Saved sooner, a resumed run would skip that.
        if time.monotonic() - self.saved_at >= self.seconds and state.epoch % 1:
            control.should_save = True

    def on_save(self, *_: object, **__: object) -> None:
        self.saved_at = time.monotonic()


def _last_whole_checkpoint(checkpoints: Path) -> str | None:
    """The Trainer writes its state file last, so a checkpoint without a readable one was cut short."""
    for folder in sorted(checkpoints.glob("checkpoint-*"), key=lambda path: -int(path.name.split("-")[1])):
        try:
            json.loads((folder / "trainer_state.json").read_text())
        except (OSError, ValueError):
            shutil.rmtree(folder)
        else:
            logger.info("resuming from %s", folder)
            return str(folder)
    return None
