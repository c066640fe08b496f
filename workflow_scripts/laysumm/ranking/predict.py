"""The ranker's three predictions for each candidate. It sees no reference."""

from itertools import islice
from pathlib import Path

from tqdm import tqdm

from laysumm import artifacts
from laysumm.config.values import Precision
from laysumm.corpus.article import with_rows
from laysumm.models.checkpoints import load_pretrained, load_tokenizer
from laysumm.models.ranker import Ranker, rank
from laysumm.models.speed import for_inference
from laysumm.ranking.pairs import encode_pairs

ARTICLES_AT_ONCE = 32
FLOOR = 1e-3  # a prediction of zero would make the harmonic mean blind to the other two


def predict(folder: Path, articles: Path, candidates: Path, rankings: Path, precision: Precision) -> None:
    model, tokenizer = load_pretrained(Ranker, folder), load_tokenizer(folder)
    for_inference(model, precision, exact=model.head)
    stream = iter(tqdm(with_rows(articles, [candidates]), "ranking", artifacts.row_count(articles), delay=2))
    with artifacts.write(rankings, artifacts.RANKINGS, {"model": folder, "precision": precision}) as out:
        while chunk := list(islice(stream, ARTICLES_AT_ONCE)):
            rows, pairs = [], []
            for article, pool in chunk:
                rows += pool
                pairs += (
                    encode_pairs(model, tokenizer, article, [row["text"] for row in pool], out.counts) if pool else []
                )
            for row, values in zip(rows, rank(model, pairs, precision).clamp(FLOOR, 1).tolist(), strict=True):
                row.update(zip(artifacts.ASPECTS, values, strict=True))
            out.extend(rows)
