"""SummaC-Conv (Laban et al. 2022) with the shared task's settings: percentile bins, entailment only, mean."""

import numpy as np
import torch
from torch.nn.functional import linear
from transformers import AutoModelForSequenceClassification

from laysumm.config.metrics import SummaC
from laysumm.metrics.case import Locate, Result, Scorer, by_article
from laysumm.metrics.nltk_data import load_punkt
from laysumm.metrics.support import nli_class
from laysumm.models.network import Network, class_probabilities
from laysumm.models.state_files import read_tensors

MAX_TOKENS, ARTICLE_SENTENCES, SUMMARY_SENTENCES = 500, 100, 10
BIN_EDGES = (
    np.array(
        [
            0,
            10,
            20,
            30,
            40,
            70,
            130,
            370,
            900,
            910,
            920,
            930,
            940,
            950,
            955,
            960,
            965,
            970,
            975,
            980,
            985,
            990,
            995,
            1000,
        ]
    )
    / 1000
)


def load(settings: SummaC, locate: Locate) -> Scorer:
    split, tensors = load_punkt(locate(settings.punkt)), read_tensors(locate(settings.weights))
    per_sentence, final = ((tensors[f"{name}.weight"], tensors[f"{name}.bias"]) for name in ("mlp", "layer_final"))
    network = Network.load(AutoModelForSequenceClassification, locate(settings.model), settings.precision)
    entailment, name = nli_class(network, "entailment"), settings.label("SummaC", "model", "weights")

    def sentences(text: str, limit: int) -> list[str]:
        return [sentence for sentence in split(text) if len(sentence) > 10][:limit]

    def combine(entailments: list[list[float]]) -> float:
        histograms = np.array([np.histogram(values, BIN_EDGES)[0] for values in entailments])
        mean = linear(torch.tensor(histograms, dtype=torch.float32), *per_sentence).mean()
        return float(linear(mean.expand(3), *final).softmax(0)[1])

    def score_article(article: str, summaries: list[str]) -> list[Result]:
        premises = sentences(article, ARTICLE_SENTENCES)
        claims = [sentences(summary, SUMMARY_SENTENCES) if premises else [] for summary in summaries]
        pairs = ((premise, claim) for group in claims for claim in group for premise in premises)
        classes = network.map(pairs, class_probabilities, MAX_TOKENS)
        tables = [
            [[classes[premise, claim][entailment] for premise in premises] for claim in group] for group in claims
        ]
        # With no usable pair, the original counts one entailment of zero.
        return [Result({name: combine(table or [[0.0]])}) for table in tables]

    return by_article(score_article)
