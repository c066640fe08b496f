"""The ranker's training stage. One ranker serves all datasets."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import set_seed

from laysumm import artifacts, downloads
from laysumm.config.systems import Training
from laysumm.config.values import Precision
from laysumm.corpus.article import with_rows
from laysumm.errors import InputError
from laysumm.hashing import stable_hash
from laysumm.models.checkpoints import load_tokenizer
from laysumm.models.ranker import Ranker, new_ranker, pad_pairs
from laysumm.ranking.pairs import encode_pairs
from laysumm.training.batching import Example, LengthGroupedOrder
from laysumm.training.saving import save
from laysumm.training.trainer import train

GROUP = 4  # texts of one article that make one training example
STOPPING_SHARE = 0.1
Group = tuple[list[Example], Tensor, bool]  # pairs, their labels, and whether they are candidates that compete


def learn(
    base: Path,
    labels: list[Path],
    articles: list[Path],
    folder: Path,
    checkpoints: Path,
    sections: list[str],
    max_tokens: int,
    contrast: float,
    training: Training,
    precision: Precision,
    seed: int,
) -> None:
    """`articles` holds, for each file of `labels`, the split that it was made from."""
    set_seed(seed)
    model, tokenizer = new_ranker(base), load_tokenizer(base)
    inputs = {
        "sections": sections,
        "source_and_summary_tokens": min(max_tokens, model.max_tokens),
        "contrast": contrast,
    }
    model.config.update(inputs)
    counts: Counter[str] = Counter()
    by_article = [
        one for paths in zip(articles, labels, strict=True) for one in _groups(model, tokenizer, *paths, counts)
    ]
    if not by_article:
        raise InputError("ranker: there is no labelled text to learn from; the train split is too small")
    learning, stopping = split_by_article(by_article, seed)
    model.config.update(_scales(learning))
    settings = inputs | {"base": downloads.revision(base), "labels": artifacts.metadata(labels[0])["settings"]}
    lengths = [sum(len(pair["input_ids"]) for pair in pairs) for pairs, _, _ in learning]
    losses = train(
        model,
        learning,
        stopping,
        _collate,
        order=LengthGroupedOrder(lengths, training.batch_size, seed),
        settings=training,
        checkpoints=checkpoints,
        depends_on=[settings, base, *labels, *articles],
        precision=precision,
        seed=seed,
    )
    counts.update({"groups trained on": len(learning), "groups for early stopping": len(stopping)})
    save(model, tokenizer, folder, losses, settings | {"training": training, "seed": seed}, counts, checkpoints)


def split_by_article(by_article: list[list[Group]], seed: int) -> tuple[list[Group], list[Group]]:
    shuffled = random.Random(seed).sample(by_article, len(by_article))
    held = int(len(shuffled) * STOPPING_SHARE)
    return [group for one in shuffled[held:] for group in one], [group for one in shuffled[:held] for group in one]


def _groups(model: Ranker, tokenizer: Any, articles: Path, labels: Path, counts: Counter[str]) -> Iterator[list[Group]]:
    for article, pool in with_rows(articles, [labels]):
        groups = []
        for compete in (True, False):
            rows = [row for row in pool if (row["decoding"] in ("beam", "samples")) == compete]
            rows.sort(key=lambda row: stable_hash(row["text"]))
            for start in range(0, len(rows), GROUP):
                part = rows[start : start + GROUP]
                pairs = encode_pairs(model, tokenizer, article, [row["text"] for row in part], counts)
                groups.append(
                    (pairs, torch.tensor([[row[name] for name in artifacts.ASPECTS] for row in part]), compete)
                )
        if groups:
            yield groups


def _scales(groups: list[Group]) -> dict[str, list[float]]:
    labels = torch.cat([values for _, values, _ in groups])
    within = [values - values.mean(0) for _, values, compete in groups if compete] or [labels]
    spreads = {"label_spread": labels, "pool_spread": torch.cat(within)}
    return {"label_mean": labels.mean(0).tolist()} | {
        name: values.std(0, correction=0).clamp(min=1e-3).tolist() for name, values in spreads.items()
    }


def _collate(groups: list[Group]) -> Example:
    pools: list[int] = []
    for pairs, _, compete in groups:
        pools += [len(pools)] * len(pairs) if compete else range(len(pools), len(pools) + len(pairs))
    batch = pad_pairs([pair for pairs, _, _ in groups for pair in pairs])
    return batch | {"labels": torch.cat([values for _, values, _ in groups]), "pools": torch.tensor(pools)}
