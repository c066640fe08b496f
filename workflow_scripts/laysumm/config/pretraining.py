"""Settings of the windows, and of the pre-training on them."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from laysumm.config.datasets import path_or_hub_name
from laysumm.config.systems import Training
from laysumm.config.values import REMOTE_FILE, Model, Name, NotNegative, Positive, Settings, Share, Whole

PRETRAINED = "pretraining"  # what a system's `start_from` calls the model


def _text_source(source: str, info: ValidationInfo) -> Path | str:
    return source if REMOTE_FILE.match(source) else path_or_hub_name(source, info)


class Windows(Settings):
    max_words: Positive = 4000
    max_tokens: Annotated[Whole, Field(ge=16)] = 8192
    landmark_words: Positive | None = 20
    overlap: Share = 0


class Tasks(Settings):
    permutation: NotNegative = 1
    infilling: NotNegative = 1
    gap_sentences: NotNegative = 1
    next_segment: NotNegative = 1

    @model_validator(mode="after")
    def _has_a_task(self) -> Self:
        if not any(weight for _, weight in self):
            raise ValueError("every weight is 0")
        return self


class Pretraining(Settings):
    model: Model = "facebook/bart-base"
    architecture: Literal["led", "bart"] = "led"
    sources: dict[Name, Annotated[Path | str, BeforeValidator(str), AfterValidator(_text_source)]] = {}
    datasets: list[str] | None = None
    shards: Positive = 1
    windows: Windows = Windows()
    tasks: Tasks = Tasks()
    target_tokens: Annotated[Whole, Field(ge=8)] = 1024
    held_out: Whole = 64
    training: Training = Training()
