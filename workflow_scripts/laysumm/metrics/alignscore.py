"""AlignScore (Zha et al. 2023), mode `nli_sp`: each summary sentence against its best chunk of the article."""

from statistics import fmean
from typing import Any

from torch import Tensor
from torch.nn.functional import linear

from laysumm.config.metrics import AlignScore
from laysumm.metrics.case import Locate, Result, Scorer, by_article
from laysumm.metrics.nltk_data import load_punkt
from laysumm.models.network import Network
from laysumm.models.state_files import read_tensors, under

MAX_TOKENS = 512
CHUNK_WORDS = 350


def load(settings: AlignScore, locate: Locate) -> Scorer:
    split, tensors = load_punkt(locate(settings.punkt)), read_tensors(locate(settings.checkpoint))
    network = Network.with_weights(locate(settings.model), under("base_model.", tensors), settings.precision)
    weight, bias = (under("tri_layer.", tensors)[part].float().to(network.device) for part in ("weight", "bias"))
    name = settings.label("AlignScore", "checkpoint", "model")

    def aligned(output: Any, _: Tensor) -> list[float]:
        return list(linear(output.pooler_output.float(), weight, bias).softmax(1)[:, 0].tolist())

    def score_article(article: str, summaries: list[str]) -> list[Result]:
        chunks = _chunks(split(article), len(article.split()))
        best: dict[str, float] = {}
        claims = list(dict.fromkeys(claim for summary in summaries for claim in split(summary)))
        # Only the chunk is cut, unless the claim leaves it no room.
        too_long = {claim for claim in claims if len(network.tokenizer.tokenize(claim)) >= MAX_TOKENS - 4}
        for group, truncation in [
            ([c for c in claims if c not in too_long], "only_first"),
            (sorted(too_long), "longest_first"),
        ]:
            values = network.map(
                ((chunk, claim) for claim in group for chunk in chunks), aligned, MAX_TOKENS, truncation
            )
            best |= {claim: max(values[chunk, claim] for chunk in chunks) for claim in group}
        return [Result({name: fmean(best[claim] for claim in split(summary))}) for summary in summaries]

    return by_article(score_article)


def _chunks(sentences: list[str], words: int) -> list[str]:
    size = max(len(sentences) // (words // CHUNK_WORDS + 1), 1)
    return [" ".join(sentences[start : start + size]) for start in range(0, len(sentences), size)] or [""]
