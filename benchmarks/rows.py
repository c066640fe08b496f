"""Each row: our side, and the peers with the batch sizes that they may choose from."""

from importlib.util import find_spec
from pathlib import Path

from benchmarks.timing import Side

Rows = dict[str, tuple[Side, list[Side]]]
SHORT, LONG = (4, 300), (1, 4096)  # articles, and the tokens of each

EVALUATION: Rows = {
    "rouge-readability": (
        Side("ours", "evaluation:ours", (("rouge", "ROUGE1"), ("readability", "FKGL"))),
        [Side("rouge-score and textstat", "evaluation:rouge_score_and_textstat")],
    ),
    "bertscore": (
        Side("ours", "evaluation:ours", (("bertscore", "BERTScore"),)),
        [Side("bert-score", "evaluation:bert_score")],
    ),
}


def model_rows(weights: Path) -> Rows:
    def row(work: str, shape: tuple[int, ...], peer: str, batches: tuple[int, ...]) -> tuple[Side, list[Side]]:
        peers = [Side(f"{peer}, batch {size}", f"peers:{work}", (weights, *shape, size)) for size in batches]
        return Side("ours", f"ours:{work}", (weights, *shape)), peers

    sampling = row("decoding", (*SHORT, 0), "stock LED", (4, 1))
    best_peers = [Side(f"stock BART, batch {n}", "peers:decoding", (weights, *SHORT, 0, n, "bart")) for n in (4, 1)]
    best_peers += [
        Side(f"CTranslate2 int8, batch {size}", "peers:ctranslate2_sampling", (weights, *SHORT, size))
        for size in (4, 1)
        if find_spec("ctranslate2")
    ]
    return {
        "sample-short": sampling,
        "sample-best-peer": (sampling[0], best_peers),
        "sample-long": row("decoding", (*LONG, 0), "stock LED", (1,)),
        "beam": row("decoding", (*SHORT, 4), "stock LED", (4, 1)),
        "train-short": row("training", SHORT, "stock LED", (4, 1)),
        "train-long": row("training", LONG, "stock LED", (1,)),
        "rank": row("ranking", (), "stock Longformer", (10, 1)),
    }
