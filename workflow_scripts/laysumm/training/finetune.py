"""The fine-tuning stage: a base checkpoint and a dataset's train split make a system's model."""

import shutil
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import set_seed

from laysumm import artifacts, downloads
from laysumm.artifacts import Row
from laysumm.config import Input, Precision, Training
from laysumm.corpus.article import load_articles, load_references
from laysumm.hashing import file_hash, stable_hash
from laysumm.models.checkpoints import add_landmark_token, load_summariser, load_tokenizer
from laysumm.models.summariser import Summariser
from laysumm.text.authors import remove_invented_authors
from laysumm.text.sentences import split_sentences
from laysumm.training.batching import Example, collate
from laysumm.training.inputs import InputEncoder, share_budget
from laysumm.training.trainer import train

LOSSES_FILE = "losses.parquet"


def fine_tune(
    base: Path,
    articles: list[Path],
    references: list[Path],
    folder: Path,
    checkpoints: Path,
    architecture: str,
    input_settings: Input,
    training: Training,
    precision: Precision,
    seed: int,
) -> None:
    """`articles` and `references` each hold the train split, then the early-stopping slice."""
    set_seed(seed)
    model, tokenizer = load_summariser(base, architecture), load_tokenizer(base)
    if architecture == "led" and input_settings.landmark_words:
        add_landmark_token(model, tokenizer)
    counts: Counter[str] = Counter()
    encoder = InputEncoder(model, tokenizer, input_settings, counts)
    examples, stopping = (
        list(_examples(*paths, encoder, model.max_target_tokens)) for paths in zip(articles, references, strict=True)
    )
    _record_lengths(model, [len(example["labels"]) - 2 for example in examples])

    settings = {
        "architecture": architecture,
        "input": input_settings,
        "training": training.model_dump(exclude={"save_minutes"}),
        "precision": precision,
        "seed": seed,
    }
    files = [*articles, *references, *sorted(path for path in base.glob("[!.]*") if path.is_file())]
    key = stable_hash(settings, *map(file_hash, files))
    losses = train(
        model,
        examples,
        stopping,
        partial(collate, pad_token=tokenizer.pad_token_id),
        settings=training,
        checkpoints=checkpoints / f"{key:016x}",
        precision=precision,
        seed=seed,
    )
    _save(model, tokenizer, folder, losses, settings | {"base": downloads.revision(base)}, counts)
    shutil.rmtree(checkpoints)


def adopt(base: Path, references: list[Path], folder: Path, architecture: str) -> None:
    """Use a checkpoint with no training. `references` holds the train split, if the dataset has one."""
    model, tokenizer = load_summariser(base, architecture), load_tokenizer(base)
    for path in references:
        summaries = [reference.summary for reference in load_references(path).values()]
        _record_lengths(model, [len(ids) - 2 for ids in tokenizer(summaries, verbose=False)["input_ids"]])
    _save(model, tokenizer, folder, [], {"architecture": architecture, "base": downloads.revision(base)}, Counter())


def _examples(articles: Path, references: Path, encoder: InputEncoder, max_tokens: int) -> Iterator[Example]:
    summaries, tokenizer = load_references(references), encoder.tokenizer
    for article in tqdm(load_articles(articles), "tokenising", len(summaries), delay=2):
        source = encoder(article)
        summary, replaced = remove_invented_authors(summaries[article.id].summary, source.text)
        target = tokenizer.encode(summary, add_special_tokens=False, verbose=False)
        encoder.counts.update({"author mentions replaced": replaced, "targets cut": len(target) > max_tokens - 2})
        if len(target) > max_tokens - 2:
            [target] = share_budget([encoder.tokenise(split_sentences(summary))], max_tokens - 2)
        labels = [tokenizer.bos_token_id, *target, tokenizer.eos_token_id]
        yield {
            "input_ids": torch.tensor(source.tokens, dtype=torch.int32),
            "labels": torch.tensor(labels, dtype=torch.int32),
        }


def _record_lengths(model: Summariser, lengths: list[int]) -> None:
    """The summaries' lengths travel with the model, as its default length bounds."""
    model.config.summary_token_percentiles = np.percentile(lengths, range(101)).round().astype(int).tolist()


def _save(
    model: Summariser, tokenizer: Any, folder: Path, losses: list[Row], settings: Row, counts: Counter[str]
) -> None:
    # Stock transformers should find "<sent>" in a text as that token.
    tokenizer.split_special_tokens = tokenizer.init_kwargs["split_special_tokens"] = False
    tokenizer.model_max_length = model.max_source_tokens
    with artifacts.atomic(folder) as draft:
        model.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        with artifacts.write(draft / LOSSES_FILE, artifacts.LOSSES, settings) as out:
            out.extend(losses)
            out.counts.update(counts)
