"""Settings of the corpus stage."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, ValidationInfo, model_validator

from laysumm.config.values import HUB_NAME, FileOrFolder, Names, Settings, Share, Whole, existing
from laysumm.corpus.files import SUFFIXES


def path_or_hub_name(source: str | Path, info: ValidationInfo) -> Path | str:
    name = str(source)
    is_hub_name = HUB_NAME.fullmatch(name) and "/" in name and not name.lower().endswith(SUFFIXES)
    return name if is_hub_name and not Path(name).exists() else existing(Path(name), info)


# The tags stand in brackets so that messages can leave them out of the key.
Source = Annotated[
    Annotated[str | Path, AfterValidator(path_or_hub_name), Tag("[whole]")]
    | Annotated[dict[Literal["train", "validation", "test"], FileOrFolder | None], Tag("[by split]")],
    Discriminator(lambda source: "[whole]" if isinstance(source, str | Path) else "[by split]"),
]


class HeldOut(Settings):
    stopping: Whole = 32
    ranker: Whole = 64
    tuning: Whole = 48


TRAINING_SPLITS = ("train", *HeldOut.model_fields)


class Shares(Settings):
    validation: Annotated[Share, Field(lt=0.5)] = 0.1
    test: Annotated[Share, Field(lt=0.5)] = 0.1


class Dataset(Settings):
    source: Source
    shares: Shares = Shares()
    held_out: HeldOut = HeldOut()
    summarise: Names | None = None
    trained_on: str | None = None

    @property
    def is_unsplit(self) -> bool:
        """One file or folder, from which the splits are drawn."""
        return isinstance(self.source, Path) and not self.trained_on

    @property
    def given_splits(self) -> list[str]:
        if isinstance(self.source, dict):
            return [split for split in ("train", "validation", "test") if self.source.get(split)]
        if self.trained_on:
            return ["test"]
        return ["train", *(split for split, share in self.shares if share or not self.is_unsplit)]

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
        if self.trained_on and self.given_splits != ["test"]:
            raise ValueError("with trained_on, the source is one file or folder of new papers")
        if self.shares != Shares() and not self.is_unsplit:
            raise ValueError("shares are for a source that is one file or folder")
        if not self.summarised_splits:
            raise ValueError("nothing to summarise: give a validation or test file, or set summarise: [tuning]")
        for split in self.summarised_splits:
            if split not in (known := self.evaluation_splits + self.held_out_splits):
                raise ValueError(f"summarise: {split} is not one of {', '.join(known)}")
        return self
