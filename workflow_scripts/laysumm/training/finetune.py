"""The fine-tuning stage: a base checkpoint and a dataset's train split make a system's model."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import set_seed

from laysumm import downloads
from laysumm.config.systems import Input, Training
from laysumm.config.values import Precision
from laysumm.corpus.article import load_articles, load_references
from laysumm.models.checkpoints import add_landmark_token, load_summariser, load_tokenizer
from laysumm.models.summariser import Summariser
from laysumm.text.authors import remove_invented_authors
from laysumm.text.budget import share_budget
from laysumm.text.sentences import split_sentences
from laysumm.training.batching import Example, collate
from laysumm.training.inputs import InputEncoder
from laysumm.training.trainer import save, train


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
    model, tokenizer = _load(base, architecture)
    if architecture == "led" and input_settings.landmark_words:
        add_landmark_token(model, tokenizer)
    counts: Counter[str] = Counter()
    encoder = InputEncoder(model, tokenizer, input_settings, counts)
    examples, stopping = (
        list(_examples(*paths, encoder, model.max_target_tokens)) for paths in zip(articles, references, strict=True)
    )
    _record_lengths(model, [len(example["labels"]) - 2 for example in examples])

    settings = {"architecture": architecture, "input": input_settings, "base": downloads.revision(base)}
    losses = train(
        model,
        examples,
        stopping,
        partial(collate, pad_token=tokenizer.pad_token_id),
        lengths=[len(example["input_ids"]) + len(example["labels"]) for example in examples],
        settings=training,
        checkpoints=checkpoints,
        depends_on=[settings, base, *articles, *references],
        precision=precision,
        seed=seed,
    )
    save(model, tokenizer, folder, losses, settings | {"training": training, "seed": seed}, counts, checkpoints)


def adopt(base: Path, references: list[Path], folder: Path, architecture: str) -> None:
    """Use a checkpoint with no training. `references` holds the train split, if the dataset has one."""
    model, tokenizer = _load(base, architecture)
    for path in references:
        summaries = [reference.summary for reference in load_references(path).values()]
        _record_lengths(model, [len(ids) - 2 for ids in tokenizer(summaries, verbose=False)["input_ids"]])
    settings = {"architecture": architecture, "base": downloads.revision(base)}
    save(model, tokenizer, folder, [], settings, Counter(), None)


def _load(base: Path, architecture: str) -> tuple[Summariser, Any]:
    model, tokenizer = load_summariser(base, architecture), load_tokenizer(base)
    tokenizer.model_max_length = model.max_source_tokens
    return model, tokenizer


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
