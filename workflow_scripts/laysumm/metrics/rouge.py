"""ROUGE F1, with stemming. The shared task's "ROUGEL" is ROUGE-Lsum; `ROUGEL-plain` ignores sentence ends."""

from functools import lru_cache

from rouge_score_rs import RougeScorer

from laysumm.metrics.case import Case, Result
from laysumm.text.sentences import split_sentences

OFFICIAL = {"rouge1": "ROUGE1", "rouge2": "ROUGE2", "rougeLsum": "ROUGEL"}


def score(cases: list[Case]) -> list[Result]:
    # The official script passes the prediction as the target, and Lsum is not symmetric.
    pairs = [(case.summary, case.reference) for case in cases]
    return [Result(values) for values in rouge(pairs, OFFICIAL | {"rougeL": "ROUGEL-plain"})]


def rouge(pairs: list[tuple[str, str]], names: dict[str, str]) -> list[dict[str, float]]:
    targets, predictions = ([one_sentence_a_line(pair[side]) for pair in pairs] for side in (0, 1))
    scores = RougeScorer(list(names), use_stemmer=True).score_batch(targets, predictions)
    return [{name: pair[kind].fmeasure for kind, name in names.items()} for pair in scores]


@lru_cache(maxsize=256)
def one_sentence_a_line(text: str) -> str:
    # As the official splitter does, take every full stop that stands alone for a sentence end.
    return "\n".join(split_sentences(text.replace(" . ", " .\n")))
