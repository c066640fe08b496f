"""The one Trainer set-up: precision, batching, DeepSpeed, early stopping and resumption."""

import logging
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import EarlyStoppingCallback, Trainer, TrainingArguments

from laysumm.artifacts import Row
from laysumm.config.systems import Training
from laysumm.hashing import content_hash, stable_hash
from laysumm.models.hardware import best_device, compute_dtype, reuse_freed_memory
from laysumm.training.batching import EpochOrder, Example
from laysumm.training.resuming import SaveInTime, last_whole_checkpoint

OPTIMISERS = {"adamw": "adamw_torch_fused", "adamw-8bit": "adamw_bnb_8bit"}
logger = logging.getLogger(__name__)


def train(
    model: Any,
    examples: Any,
    held_out: list[Any] | dict[str, Any],
    collate: Callable[[list[Any]], Example],
    *,
    order: EpochOrder,
    settings: Training,
    checkpoints: Path,
    depends_on: list[object],
    precision: str,
    seed: int,
) -> list[Row]:
    """Train `model`, and return the loss curves.

    If `held_out` is one list, the model keeps the weights that did best on it. Several named sets are only measured.
    A checkpoint is resumed only if the settings, and the content of every path in `depends_on`, are the same.
    """
    processes = torch.distributed.get_world_size() if torch.distributed.is_initialized() else 0
    inputs = [content_hash(item) if isinstance(item, Path) else item for item in depends_on]
    key = stable_hash(inputs, settings.model_dump(exclude={"save_minutes"}), compute_dtype(precision), seed, processes)
    checkpoints /= f"{key:016x}"
    resumed, has_ended = last_whole_checkpoint(checkpoints)
    _drop_later_checkpoints(checkpoints, resumed)
    logger.info(f"resuming from {resumed}" if resumed else "starting at step 0")
    reuse_freed_memory()
    if settings.gradient_checkpointing is False or processes:  # under ZeRO, all processes must take the same path
        model.long_batch = float("inf")
    stops_early, in_bfloat16 = isinstance(held_out, list) and bool(held_out), compute_dtype(precision) == torch.bfloat16
    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        num_train_epochs=settings.epochs,
        max_steps=settings.steps or -1,
        learning_rate=settings.learning_rate,
        lr_scheduler_type=settings.schedule.replace("constant", "constant_with_warmup"),
        warmup_steps=settings.warmup,
        weight_decay=settings.weight_decay,
        per_device_train_batch_size=settings.batch_size,
        per_device_eval_batch_size=settings.batch_size,
        gradient_accumulation_steps=-(-settings.accumulation // max(1, processes)),
        activation_checkpointing=bool(settings.gradient_checkpointing),
        optim=OPTIMISERS[settings.optimiser],
        deepspeed=_deepspeed_settings(settings.zero or 2, in_bfloat16) if processes else None,
        bf16=in_bfloat16 and not processes,
        use_cpu=best_device().type == "cpu",
        eval_strategy="epoch" if held_out else "no",
        eval_on_start=bool(held_out) and not stops_early and not resumed,
        save_strategy="epoch",
        save_total_limit=2,
        load_best_model_at_end=stops_early,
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
    arguments._n_gpu = min(1, arguments.n_gpu)  # or one process that sees several GPUs would multiply its batch
    saver = SaveInTime(settings.save_minutes)
    callbacks = [saver, *[EarlyStoppingCallback(settings.patience)] * stops_early]
    trainer = _Trainer(
        model, arguments, collate, train_dataset=examples, eval_dataset=held_out or None, callbacks=callbacks
    )
    trainer.order, trainer.has_ended = order, has_ended
    with saver.listening():
        trainer.train(resume_from_checkpoint=resumed and str(resumed))
    return [
        {"step": entry["step"], "epoch": entry["epoch"], "split": split, "loss": value}
        for entry in trainer.state.log_history
        for name, value in entry.items()
        if (split := _curve(name))
    ]


def _curve(logged: str) -> str:
    named = re.fullmatch(r"eval_(\w+)_loss", logged)
    return named[1] if named else {"loss": "train", "eval_loss": "stopping"}.get(logged, "")


def _deepspeed_settings(stage: int, in_bfloat16: bool) -> Row:
    from_trainer = ["train_batch_size", "train_micro_batch_size_per_gpu", "gradient_accumulation_steps"]
    return dict.fromkeys([*from_trainer, "gradient_clipping"], "auto") | {
        "zero_optimization": {
            "stage": stage,
            "stage3_gather_16bit_weights_on_model_save": True,
            # The default buffers take 2 GB each, whatever the model's size.
            **dict.fromkeys(["reduce_bucket_size", "allgather_bucket_size"], 50_000_000),
        },
        "zero_allow_untested_optimizer": True,
        # Autocast over float32 weights, as in a single process. DeepSpeed's own bfloat16 would round the labels too.
        "torch_autocast": {"enabled": in_bfloat16, "dtype": "bfloat16", "lower_precision_safe_modules": []},
    }


def _drop_later_checkpoints(checkpoints: Path, resumed: Path | None) -> None:
    """Those were cut short. Left there, they would count as the newest, and push whole ones out."""
    step = int(resumed.name.split("-")[1]) if resumed else -1
    for folder in checkpoints.glob("checkpoint-*"):
        if int(folder.name.split("-")[1]) > step:
            shutil.rmtree(folder, ignore_errors=True)


class _Trainer(Trainer):
    order: EpochOrder
    has_ended: bool

    def _get_train_sampler(self, train_dataset: object = None) -> EpochOrder:
        return self.order

    def _run_epoch(self, **arguments: Any) -> None:
        # Killed between its last step and the final save, a training must not take more steps.
        if not self.has_ended:
            self.order.epoch = arguments["epoch"]
            super()._run_epoch(**arguments)

    def _save_rng_state(self, output_dir: str) -> None:
        super()._save_rng_state(output_dir)
        self.accelerator.wait_for_everyone()  # or the state file could be there before another process's part

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        if self.is_world_process_zero():
            logger.info("step %d: %s", self.state.global_step, logs)
        super().log(logs, start_time)
