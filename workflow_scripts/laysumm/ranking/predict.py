"""The ranker's three predictions for each candidate. It sees no reference."""

from itertools import islice
from pathlib import Path

import torch
from tqdm import tqdm

from laysumm import artifacts
from laysumm.config.values import Precision
from laysumm.corpus.article import with_rows
from laysumm.models.checkpoints import load_pretrained, load_tokenizer
from laysumm.models.hardware import autocast, best_device, reuse_freed_memory
from laysumm.models.network import token_batches
from laysumm.models.ranker import Ranker
from laysumm.ranking.pairs import encode_pairs, pad_pairs

ARTICLES_AT_ONCE = 32
FLOOR = 1e-3  # a prediction of zero would make the harmonic mean blind to the other two


def predict(folder: Path, articles: Path, candidates: Path, rankings: Path, precision: Precision) -> None:
    reuse_freed_memory()
    model, tokenizer = load_pretrained(Ranker, folder).to(best_device()), load_tokenizer(folder)
    stream = iter(tqdm(with_rows(articles, [candidates]), "ranking", artifacts.row_count(articles), delay=2))
    with (
        artifacts.write(rankings, artifacts.RANKINGS, {"model": folder, "precision": precision}) as out,
        torch.no_grad(),
        autocast(precision),
    ):
        while chunk := list(islice(stream, ARTICLES_AT_ONCE)):
            rows, pairs = [], []
            for article, pool in chunk:
                rows += pool
                pairs += (
                    encode_pairs(model, tokenizer, article, [row["text"] for row in pool], out.counts) if pool else []
                )
            for batch in token_batches([len(pair["input_ids"]) for pair in pairs]):
                inputs = {
                    name: tensor.to(model.device) for name, tensor in pad_pairs([pairs[i] for i in batch]).items()
                }
                for index, values in zip(batch, model.predict(**inputs).clamp(FLOOR, 1).tolist(), strict=True):
                    rows[index].update(zip(artifacts.ASPECTS, values, strict=True))
            out.extend(rows)
