"""Typed settings. An unknown key, a wrong type or a missing file is an error that names the key."""

import re
from collections.abc import Iterable, Mapping
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from laysumm.errors import InputError

HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
NAME_PATTERN = r"[A-Za-z0-9][\w+-]*"
HUB_SPLITS = ("train", "validation", "test")


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number, not true or false")
    return value


def _name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError("a name holds only letters, digits, _, + and -")
    return name


def _file(path: Path) -> Path:
    if not path.expanduser().is_file():
        raise ValueError(f"no such file: {path}")
    return path.expanduser()


def _hub_name(name: str) -> str:
    if not HUB_NAME.fullmatch(name) or name.lower().endswith((".jsonl", ".parquet")):
        raise ValueError(f"{name} is not a hub name; give files by split, as in {{train: {name}}}")
    return name


def _model(name: str) -> str:
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise ValueError(f"{name} is not a model folder: it has no config.json")
        return str(folder)
    if not HUB_NAME.fullmatch(name):
        raise ValueError(f"no such folder: {name}")
    return name


def _distinct(names: list[str]) -> list[str]:
    if len(set(names)) < len(names):
        raise ValueError("an entry is listed twice")
    return names


Number = Annotated[float, BeforeValidator(_not_a_flag), Field(allow_inf_nan=False)]
Whole = Annotated[int, BeforeValidator(_not_a_flag), Field(ge=0)]
Positive = Annotated[Whole, Field(ge=1)]
Share = Annotated[Number, Field(ge=0, le=1)]
Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[list[str], Field(min_length=1), AfterValidator(_distinct)]
File = Annotated[Path, AfterValidator(_file)]
Model = Annotated[str, AfterValidator(_model)]
Precision = Literal["auto", "float32", "bfloat16"]
# The tags stand in brackets so that messages can leave them out of the key.
Source = Annotated[
    Annotated[str, AfterValidator(_hub_name), Tag("[hub]")]
    | Annotated[dict[Literal["train", "validation", "test"], File], Field(min_length=1), Tag("[files]")],
    Discriminator(lambda source: "[hub]" if isinstance(source, str) else "[files]"),
]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class HeldOut(Settings):
    stopping: Whole = 32
    ranker: Whole = 64
    tuning: Whole = 48


TRAINING_SPLITS = ("train", *HeldOut.model_fields)


class Dataset(Settings):
    source: Source
    held_out: HeldOut = HeldOut()
    summarise: Names | None = None

    @property
    def given_splits(self) -> list[str]:
        return [split for split in HUB_SPLITS if isinstance(self.source, str) or split in self.source]

    @property
    def evaluation_splits(self) -> list[str]:
        return [split for split in self.given_splits if split != "train"]

    @property
    def summarised_splits(self) -> list[str]:
        return self.summarise or self.evaluation_splits

    @model_validator(mode="after")
    def _has_splits_to_summarise(self) -> Self:
        held_out = [name for name, size in self.held_out if size and "train" in self.given_splits]
        if not self.summarised_splits:
            raise ValueError("nothing to summarise: give a validation or test file, or set summarise: [tuning]")
        _require("summarise", self.summarised_splits, self.evaluation_splits + held_out)
        return self


class Input(Settings):
    sections: Names = ["abstract"]
    max_tokens: Annotated[Whole, Field(ge=16)] = 4096
    landmark_words: Positive | None = 20


class Training(Settings):
    epochs: Annotated[Number, Field(gt=0)] = 3
    learning_rate: Annotated[Number, Field(gt=0)] = 1e-4
    schedule: Literal["linear", "cosine", "constant"] = "linear"
    warmup: Annotated[Share, Field(lt=1)] = 0.05
    weight_decay: Annotated[Number, Field(ge=0)] = 0.01
    batch_size: Positive = 4
    accumulation: Positive = 1
    gradient_checkpointing: bool = False
    patience: Positive = 2
    save_minutes: Annotated[Number, Field(ge=0)] = 10


class System(Settings):
    model: Model = "facebook/bart-base"
    architecture: Literal["led", "bart"] = "led"
    input: Input = Input()
    train: bool = True
    training: Training = Training()


class Decoding(Settings):
    min_tokens: Whole | None = None
    max_tokens: Positive | None = None
    no_repeat_ngram: Whole = 3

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
    temperatures: list[Annotated[Number, Field(gt=0)]] = Field([0.7], min_length=1)
    top_k: Positive = 20

    @property
    def temperature_of_each(self) -> list[float]:
        return list(islice(cycle(self.temperatures), self.count))


class Candidates(Settings):
    beam: BeamSearch = BeamSearch()
    samples: Sampling = Sampling()
    shards: Positive = 1


class Submission(Settings):
    systems: Names
    select: Literal["beam", "consensus"] = "beam"

    @property
    def decodings(self) -> list[str]:
        return ["beam"] if self.select == "beam" else ["samples"]

    @model_validator(mode="after")
    def _beam_has_one_system(self) -> Self:
        if self.select == "beam" and len(self.systems) > 1:
            raise ValueError("select: beam takes one system; use select: consensus to choose among several")
        return self


class Config(Settings):
    results: Path = Path("results")
    seed: Annotated[Whole, Field(lt=2**32)] = 0
    precision: Precision = "auto"
    datasets: dict[Name, Dataset] = Field(min_length=1)
    systems: dict[Name, System] = Field(min_length=1)
    candidates: Candidates = Candidates()
    submissions: dict[Name, Submission] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        for name, submission in self.submissions.items():
            _require(f"submissions.{name}.systems", submission.systems, self.systems)
        trained = [name for s in self.submissions.values() for name in s.systems if self.systems[name].train]
        for name, dataset in self.datasets.items():
            if trained and "train" not in dataset.given_splits:
                raise ValueError(f"datasets.{name}.source: no train file, but systems.{trained[0]} is to be trained")
        return self


def _require(key: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{key}: {name} is not one of {', '.join(known)}")


def check(raw: Mapping[str, Any]) -> Config:
    try:
        return Config.model_validate(raw)
    except ValidationError as error:
        problems = "".join(f"\n  {_describe(problem)}" for problem in error.errors())
        raise InputError(f"The config is not valid:{problems}") from None


def _describe(problem: Mapping[str, Any]) -> str:
    key = ".".join(str(part) for part in problem["loc"] if not str(part).startswith("["))
    cause = {
        "extra_forbidden": "unknown key",
        "missing": "missing key",
        "model_type": "expected keys and values",
        "value_error": problem["msg"].removeprefix("Value error, "),
    }.get(problem["type"], f"{problem['msg']}, got {problem['input']!r:.60}")
    return f"{key}: {cause}" if key else cause
