"""Settings of the models that write summaries, and of how they decode."""

from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, ValidationInfo, model_validator

from laysumm.config.values import (
    AboveZero,
    Model,
    Names,
    NotNegative,
    Number,
    Positive,
    Settings,
    Url,
    Whole,
    folder_or_hub_name,
)

SUMMARY_PROMPT = (
    "Write a summary of this biomedical article for readers with no scientific training. Use short sentences and "
    "everyday words. Give the background first, then what the study did, what it found and why that matters. State "
    "no finding, number or name that the article does not. Answer with one paragraph and nothing else.\n\n{text}"
)


def _has_slot(prompt: str) -> str:
    if "{text}" not in prompt:
        raise ValueError("a prompt needs {text}, where the text goes")
    return prompt


Prompt = Annotated[str, AfterValidator(_has_slot)]


class Input(Settings):
    sections: Names = ["abstract"]
    max_tokens: Annotated[Whole, Field(ge=16)] = 4096
    landmark_words: Positive | None = 20


class Training(Settings):
    epochs: AboveZero = 3
    steps: Positive | None = None
    learning_rate: AboveZero = 1e-4
    schedule: Literal["linear", "cosine", "constant"] = "linear"
    warmup: Annotated[NotNegative, Field(lt=1)] = 0.05
    weight_decay: NotNegative = 0.01
    batch_size: Positive = 4
    accumulation: Positive = 1
    gradient_checkpointing: bool | None = None
    optimiser: Literal["adamw", "adamw-8bit"] = "adamw"
    zero: Literal[2, 3] | None = None
    processes: Positive | None = None
    patience: Positive = 2
    save_minutes: NotNegative = 10


class UsesKnowledge(Settings):
    keywords: bool = False
    definitions: str | None = None
    graph: str | None = None
    graph_nodes: Literal["states", "mean"] = "states"
    graph_of: Literal["own", "another"] = "own"


class TrainedSystem(Settings):
    model: Model = "facebook/bart-base"
    start_from: str | None = None
    architecture: Literal["led", "bart"] = "led"
    input: Input = Input()
    knowledge: UsesKnowledge = UsesKnowledge()
    train: bool = True
    training: Training = Training()

    @property
    def own_projection(self) -> Path | None:
        """The PCA that a graph checkpoint was trained with."""
        path = Path(self.model) / "projection.parquet"
        return path if path.is_file() else None

    @model_validator(mode="after")
    def _graph_fits_the_checkpoint(self) -> Self:
        if self.start_from and self.model != type(self).model_fields["model"].default:
            raise ValueError("give model or start_from, not both")
        if self.own_projection and not self.knowledge.graph:
            raise ValueError(f"{self.model} reads a graph; set knowledge.graph")
        if self.knowledge.graph and not self.train and not self.own_projection and not self.start_from:
            raise ValueError(f"knowledge.graph: {self.model} has no graph model, so it must be trained")
        return self


class Llm(Settings):
    model: str
    url: Url | None = None
    api_key_variable: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] = "LAYSUMM_API_KEY"
    concurrency: Positive = 8
    retries: Whole = 5
    timeout_seconds: AboveZero = 600

    @model_validator(mode="after")
    def _local_model_can_be_had(self, info: ValidationInfo) -> Self:
        if self.url is None:
            folder_or_hub_name(self.model, info)
        return self

    @property
    def downloads(self) -> list[str]:
        return [] if self.url else [str(Path(self.model).expanduser())]


class PromptedSystem(Settings):
    llm: str
    prompt: Prompt = SUMMARY_PROMPT
    sections: Names = ["title", "abstract"]
    max_words: Annotated[Whole, Field(ge=16)] = 2000
    max_tokens: Positive = 1024


System = Annotated[
    Annotated[TrainedSystem, Tag("[trained]")] | Annotated[PromptedSystem, Tag("[prompted]")],
    Discriminator(
        lambda system: (
            "[prompted]" if (isinstance(system, dict) and "llm" in system) or hasattr(system, "llm") else "[trained]"
        )
    ),
]


class Decoding(Settings):
    min_tokens: Whole | None = None
    max_tokens: Positive | None = None
    no_repeat_ngram: Whole = 3
    spare_terms: bool = True

    @model_validator(mode="after")
    def _bounds_are_in_order(self) -> Self:
        if self.min_tokens and self.max_tokens and self.min_tokens > self.max_tokens:
            raise ValueError("min_tokens is above max_tokens")
        return self


class BeamSearch(Decoding):
    beams: Positive = 4
    length_penalty: Number = 2.0


class Sampling(Decoding):
    count: Positive = 10
    temperatures: list[AboveZero] = Field(default=[0.4, 0.7], min_length=1)
    top_k: Positive = 20

    @property
    def temperature_of_each(self) -> list[float]:
        return list(islice(cycle(self.temperatures), self.count))


class Candidates(Settings):
    beam: BeamSearch = BeamSearch()
    samples: Sampling = Sampling()
    shards: Positive = 1

    def temperatures(self, decoding: str) -> list[float]:
        """For a prompted LLM, whose `beam` candidate is its reply at temperature 0."""
        return self.samples.temperature_of_each if decoding == "samples" else [0.0]
