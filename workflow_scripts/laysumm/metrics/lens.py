"""LENS (Maddela et al. 2023), rescaled to 0-100, with the abstract as the source."""

from pathlib import Path
from typing import Any

import torch
import yaml
from torch import Tensor, nn

from laysumm.config.metrics import Lens
from laysumm.errors import InputError
from laysumm.metrics.case import Case, Locate, Result, Scorer
from laysumm.models.network import Network
from laysumm.models.state_files import read_tensors, under

MAX_TOKENS = 510


def load(settings: Lens, locate: Locate) -> Scorer:
    tensors = read_tensors(locate(settings.checkpoint))
    estimator = _estimator(under("estimator.ff.", tensors), locate(settings.hparams))
    weights = under("encoder.model.", tensors)
    network = Network.with_weights(locate(settings.model), weights, settings.precision, add_pooling_layer=False)
    network.model.config.output_hidden_states = True
    mix = under("layerwise_attention.", tensors)
    scalars = [mix[f"scalar_parameters.{layer}"] for layer in range(network.model.config.num_hidden_layers + 1)]
    shares = (torch.cat(scalars).softmax(0) * mix["gamma"]).to(network.device)
    name = settings.label("LENS", "checkpoint", "model")

    def embed(output: Any, real: Tensor) -> list[Tensor]:
        layers = torch.stack(output.hidden_states, 1).float()
        return [(shares @ _standardised_means(text[:, mask])).cpu() for text, mask in zip(layers, real, strict=True)]

    def score(cases: list[Case]) -> list[Result]:
        triples = [(c.article.original.split("\n")[0].lower(), c.summary.lower(), c.reference.lower()) for c in cases]
        vectors = network.map((text for triple in triples for text in triple), embed, MAX_TOKENS)
        source, summary, reference = (
            torch.stack([vectors[text] for text in side]) for side in zip(*triples, strict=True)
        )
        features = [source, summary, reference]
        for other in (reference, source):
            features += [summary * other, (summary - other).abs()]
        with torch.inference_mode():
            raw = estimator(torch.cat(features, 1)).squeeze(1)
        return [Result({name: 100 * value}) for value in torch.special.ndtr(raw.double()).tolist()]

    return score


def _standardised_means(layers: Tensor) -> Tensor:
    """[layers, tokens, width] to [layers, width]. Each layer has one mean and variance, of this text alone."""
    variance, mean = torch.var_mean(layers, dim=(1, 2), correction=0)
    return (layers.mean(1) - mean[:, None]) / (variance[:, None] + 1e-12).sqrt()


def _estimator(tensors: dict[str, Tensor], hparams_file: Path) -> nn.Sequential:
    # BaseLoader gives plain strings and builds no objects, whatever tags the file has.
    hparams = yaml.load(hparams_file.read_text(encoding="utf-8"), yaml.BaseLoader)
    if (hparams.get("pool", "avg"), hparams.get("layer", "mix")) != ("avg", "mix"):
        raise InputError(f"{hparams_file}: only pool: avg with layer: mix is supported")
    modules: list[nn.Module] = []
    while (weight := tensors.get(f"{len(modules)}.weight")) is not None:
        # The third place was dropout's.
        modules += [
            nn.Linear(*weight.shape[::-1]),
            getattr(nn, hparams.get("activations", "Tanh").title())(),
            nn.Identity(),
        ]
    final = hparams.get("final_activation", "null")
    estimator = nn.Sequential(*modules[:-2], *([] if final == "null" else [getattr(nn, final.title())()]))
    estimator.load_state_dict(tensors)
    return estimator
