"""BERTScore F1 (Zhang et al. 2020), with no IDF weights and no rescaling."""

from typing import Any

from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel

from laysumm.config.metrics import BertScore
from laysumm.errors import InputError
from laysumm.metrics.case import Case, Locate, Result, Scorer
from laysumm.models.network import Network

MAX_TOKENS = 512


def load(settings: BertScore, locate: Locate) -> Scorer:
    network = Network.load(AutoModel, locate(settings.model), settings.precision, add_pooling_layer=False)
    layers = network.model.encoder.layer
    if settings.layer > len(layers):
        raise InputError(f"layer is {settings.layer}, but {settings.model} has {len(layers)}")
    del layers[settings.layer :]
    name = settings.label("BERTScore", "model", "layer")

    def score(cases: list[Case]) -> list[Result]:
        # With a leading space, RoBERTa reads the first word like any other.
        pairs = [(f" {case.summary.strip()}".rstrip(), f" {case.reference.strip()}".rstrip()) for case in cases]
        vectors = network.map((text for pair in pairs for text in pair), _unit_vectors, MAX_TOKENS)
        return [Result({name: _f1(vectors[summary], vectors[reference])}) for summary, reference in pairs]

    return score


def _unit_vectors(output: Any, real: Tensor) -> list[Tensor]:
    return [states[mask] for states, mask in zip(normalize(output.last_hidden_state.float(), dim=2), real, strict=True)]


def _f1(summary: Tensor, reference: Tensor) -> float:
    if min(len(summary), len(reference)) <= 2:
        return 0.0
    # The first and last tokens may be matched to, but do not count themselves.
    cosines = summary @ reference.T
    precision, recall = cosines[1:-1].amax(1).mean(), cosines[:, 1:-1].amax(0).mean()
    return float(2 * precision * recall / (precision + recall))
