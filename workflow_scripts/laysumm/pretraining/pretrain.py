"""The pre-training stage: a base checkpoint and the windows make the model that systems can start from."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from transformers import set_seed

from laysumm import artifacts, downloads
from laysumm.config.pretraining import Tasks, Windows
from laysumm.config.systems import Training
from laysumm.config.values import Precision
from laysumm.errors import InputError
from laysumm.models.checkpoints import add_landmark_token, load_with_tokenizer
from laysumm.pretraining.examples import Examples, ScatteredOrder, WindowFiles
from laysumm.training.batching import collate
from laysumm.training.saving import save
from laysumm.training.trainer import train


def pretrain(
    base: Path,
    windows: list[Path],
    held_out: list[Path],
    folder: Path,
    checkpoints: Path,
    architecture: str,
    tasks: Tasks,
    target_tokens: int,
    held_out_windows: int,
    training: Training,
    precision: Precision,
    seed: int,
) -> None:
    set_seed(seed)
    model, tokenizer = load_with_tokenizer(base, architecture)
    made = [artifacts.metadata(path)["settings"] for path in windows]
    shape = Windows(**made[0]["windows"])
    if shape.max_tokens > model.max_source_tokens:
        raise InputError(f"pretraining.windows.max_tokens: this model reads at most {model.max_source_tokens} tokens")
    if architecture == "led" and shape.landmark_words:
        add_landmark_token(model, tokenizer)
    weights, landmark = (
        {task: weight for task, weight in tasks if weight},
        getattr(model.config, "landmark_token_id", None),
    )
    target_tokens = min(target_tokens, model.max_target_tokens)
    examples = Examples(WindowFiles(windows), weights, tokenizer, landmark, shape.landmark_words, target_tokens, seed)
    if not examples:
        raise InputError("pretraining: the sources hold no text that is not also evaluated")
    held = WindowFiles(held_out)
    count = min(held_out_windows, len(held))
    sample = [held[len(held) * index // count] for index in range(count)]

    settings = {"architecture": architecture, "windows": shape, "tasks": tasks, "target_tokens": target_tokens}
    settings |= {"base": downloads.revision(base), "held_out": count}
    losses = train(
        model,
        examples,
        {task: replace(examples, windows=sample, weights={task: 1}) for task in weights if sample},
        partial(collate, pad_token=tokenizer.pad_token_id),
        order=ScatteredOrder(len(examples), seed),
        settings=training,
        checkpoints=checkpoints,
        depends_on=[settings, base, *(one["digest"] for one in made)],
        precision=precision,
        seed=seed,
    )
    counts = Counter({"windows": len(examples)})
    save(model, tokenizer, folder, losses, settings | {"training": training, "seed": seed}, counts, checkpoints)
