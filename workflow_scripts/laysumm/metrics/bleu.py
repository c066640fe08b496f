"""sacreBLEU (13a). The reported figure is corpus BLEU, so each article keeps its n-gram counts."""

from collections.abc import Sequence

from sacrebleu.metrics.bleu import BLEU

from laysumm.metrics.case import Case, Result

ORDERS = range(1, 5)
PARTS = [
    *(f"BLEU/matches{order}" for order in ORDERS),
    *(f"BLEU/ngrams{order}" for order in ORDERS),
    "BLEU/length",
    "BLEU/reference length",
]


def score(cases: list[Case]) -> list[Result]:
    bleu = BLEU(effective_order=True)
    scores = [bleu.sentence_score(case.summary, [case.reference]) for case in cases]
    return [
        Result(
            {"BLEU": one.score} | dict(zip(PARTS, [*one.counts, *one.totals, one.sys_len, one.ref_len], strict=True))
        )
        for one in scores
    ]


def corpus_bleu(totals: Sequence[float]) -> float:
    """`totals` holds the sum of each of PARTS."""
    counts = [round(total) for total in totals]
    return BLEU.compute_bleu(counts[:4], counts[4:8], counts[8], counts[9], smooth_method="exp").score
