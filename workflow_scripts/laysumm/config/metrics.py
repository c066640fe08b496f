"""Which metrics to compute, and where each finds its weights and data."""

from pathlib import PurePath
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from laysumm.config.values import Download, Model, Positive, Precision, Settings, distinct

MetricName = Literal[
    "rouge", "bleu", "meteor", "bertscore", "readability", "lens", "alignscore", "summac", "support", "novelty", "style"
]
METRIC_NAMES: tuple[MetricName, ...] = get_args(MetricName)
NEEDS_REFERENCE = ("rouge", "bleu", "meteor", "bertscore", "lens")
NEEDS_ARTICLE = ("lens", "alignscore", "summac", "support", "novelty")

_NLTK_DATA = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages"
_PUNKT = f"{_NLTK_DATA}/tokenizers/punkt_tab.zip"


class Metric(Settings):
    """A metric's text settings are all things to download, or paths to them."""

    @property
    def downloads(self) -> list[str]:
        return [value for key, value in self if isinstance(value, str) and key != "precision"]

    def label(self, official: str, *keys: str) -> str:
        """The official name is for the official weights alone. Others are named after it."""
        given = [(PurePath(str(getattr(self, key))).name, type(self).model_fields[key].default) for key in keys]
        others = [name for name, default in given if name != PurePath(str(default)).name]
        return f"{official}[{', '.join(others)}]" if others else official


class Meteor(Metric):
    wordnet: Download = f"{_NLTK_DATA}/corpora/wordnet.zip"
    punkt: Download = _PUNKT


class BertScore(Metric):
    model: Model = "FacebookAI/roberta-large"
    layer: Positive = 17
    precision: Precision = "auto"


class Lens(Metric):
    checkpoint: Download = "hf://davidheineman/lens/checkpoints/model.ckpt"
    hparams: Download = "hf://davidheineman/lens/hparams.yaml"
    model: Model = "FacebookAI/roberta-large"
    precision: Precision = "float32"


class AlignScore(Metric):
    checkpoint: Download = "hf://yzha/AlignScore/AlignScore-base.ckpt"
    model: Model = "FacebookAI/roberta-base"
    punkt: Download = _PUNKT
    precision: Precision = "float32"


class SummaC(Metric):
    model: Model = "tals/albert-xlarge-vitaminc-mnli"
    weights: Download = "https://github.com/tingofurro/summac/raw/master/summac_conv_vitc_sent_perc_e.bin"
    punkt: Download = _PUNKT
    precision: Precision = "float32"


class Support(Metric):
    model: Model = "cross-encoder/nli-MiniLM2-L6-H768"
    evidence_sentences: Positive = 3
    precision: Precision = "auto"


class Metrics(Settings):
    report: Annotated[list[MetricName], Field(min_length=1), AfterValidator(distinct)] = [
        "rouge",
        "readability",
        "support",
        "novelty",
        "style",
    ]
    meteor: Meteor = Meteor()
    bertscore: BertScore = BertScore()
    lens: Lens = Lens()
    alignscore: AlignScore = AlignScore()
    summac: SummaC = SummaC()
    support: Support = Support()

    def of(self, name: str) -> Metric:
        return getattr(self, name, Metric())
