"""Settings of the ranker, and of how a submission chooses among candidates."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from laysumm.config.metrics import MetricName
from laysumm.config.systems import Prompt, Training
from laysumm.config.values import (
    AboveZero,
    Model,
    Names,
    NotNegative,
    Number,
    Positive,
    Settings,
    Share,
    Whole,
    distinct,
)

REWRITING_PROMPTS = {
    "plain": "Rewrite this text for a child of twelve, in short sentences and everyday words.\n\n{text}",
    "technical": "Rewrite this text for specialists, in dense and formal language.\n\n{text}",
    "brief": "Sum up this text in two sentences.\n\n{text}",
    "embellished": "Rewrite this text as an exciting news story. Add details and figures of your own.\n\n{text}",
}


class Variants(Settings):
    llms: list[str] = []
    articles: Positive = 500
    prompts: dict[str, Prompt] = Field(default=REWRITING_PROMPTS, min_length=1)
    max_tokens: Positive = 512
    temperature: AboveZero = 0.8


class Labels(Settings):
    relevance: list[Literal["rouge", "bertscore"]] = Field(default=["rouge", "bertscore"], min_length=1)
    readability: list[Literal["readability", "lens"]] = Field(default=["readability"], min_length=1)
    factuality: list[Literal["support", "alignscore", "summac"]] = Field(default=["support"], min_length=1)

    @property
    def metrics(self) -> list[MetricName]:
        return sorted({*self.relevance, *self.readability, *self.factuality})


class Ranker(Settings):
    model: Model = "sentence-transformers/all-MiniLM-L6-v2"
    sections: Names = ["title", "abstract"]
    max_tokens: Annotated[Whole, Field(ge=32)] = 2048
    own_candidates: bool = True
    variants: Variants = Variants()
    labels: Labels = Labels()
    contrast: NotNegative = 3
    training: Training = Training(batch_size=1)


class Weights(Settings):
    ranker: Number = 0.02
    consensus: Number = 0.12
    readability: Number = 0.21
    support: Number = 0.47
    unsupported: Number = -0.0007


class Revision(Settings):
    max_study_risk: Share = 0.42
    max_background_risk: Share = 0.42
    max_quoted: Share = 0.075
    plainness: NotNegative = 0.01
    caution: NotNegative = 0.3


class Submission(Settings):
    systems: Names
    select: Literal["combined", "beam", "consensus", "ranker", "random"] = "combined"
    pool: Annotated[list[Literal["beam", "samples"]], Field(min_length=1), AfterValidator(distinct)] | None = None
    weights: Weights = Weights()
    shortlist: Positive = 2
    revise: bool | None = None
    revision: Revision = Revision()

    @property
    def decodings(self) -> list[str]:
        return list(self.pool or {"beam": ["beam"], "combined": ["beam", "samples"]}.get(self.select, ["samples"]))

    @property
    def revises(self) -> bool:
        return self.select == "combined" if self.revise is None else self.revise

    @model_validator(mode="after")
    def _has_no_idle_setting(self) -> Self:
        if self.select == "beam" and (len(self.systems) > 1 or self.decodings != ["beam"]):
            raise ValueError("select: beam takes the beam output of one system, and chooses nothing")
        if self.select != "combined" and {"weights", "shortlist"} & self.model_fields_set:
            raise ValueError("weights and shortlist are for select: combined")
        return self
