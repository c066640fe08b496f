"""Settings of the corpus stage."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Discriminator, Tag, model_validator

from laysumm.config.values import HUB_NAME, File, Names, Settings, Whole


def _hub_name(name: str) -> str:
    if not HUB_NAME.fullmatch(name) or name.lower().endswith((".jsonl", ".parquet")):
        raise ValueError(f"{name} is not a hub name; give files by split, as in {{train: {name}}}")
    return name


# The tags stand in brackets so that messages can leave them out of the key.
Source = Annotated[
    Annotated[str, AfterValidator(_hub_name), Tag("[hub]")]
    | Annotated[dict[Literal["train", "validation", "test"], File | None], Tag("[files]")],
    Discriminator(lambda source: "[hub]" if isinstance(source, str) else "[files]"),
]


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
        splits: tuple[Literal["train", "validation", "test"], ...] = ("train", "validation", "test")
        return [split for split in splits if isinstance(self.source, str) or self.source.get(split)]

    @property
    def evaluation_splits(self) -> list[str]:
        return [split for split in self.given_splits if split != "train"]

    @property
    def held_out_splits(self) -> list[str]:
        return [name for name, size in self.held_out if size and "train" in self.given_splits]

    @property
    def serves_ranker(self) -> bool:
        return {"ranker", "tuning"} <= set(self.held_out_splits)

    @property
    def summarised_splits(self) -> list[str]:
        return self.summarise or self.evaluation_splits

    @model_validator(mode="after")
    def _has_splits_to_summarise(self) -> Self:
        if not self.summarised_splits:
            raise ValueError("nothing to summarise: give a validation or test file, or set summarise: [tuning]")
        for split in self.summarised_splits:
            if split not in (known := self.evaluation_splits + self.held_out_splits):
                raise ValueError(f"summarise: {split} is not one of {', '.join(known)}")
        return self
