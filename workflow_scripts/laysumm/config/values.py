"""The kinds of value that settings hold."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from laysumm.installation import shipped

HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
REMOTE_FILE = re.compile(r"(hf|https?)://")
NAME_PATTERN = r"[A-Za-z0-9][\w+-]*"
RECORDED = "recorded"  # the context for a finished run's settings, whose input files may be gone


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number, not true or false")
    return value


def _name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError("a name holds only letters, digits, _, + and -")
    return name


def existing(path: Path, info: ValidationInfo) -> Path:
    found = shipped(path.expanduser())
    if not found.exists() and info.context != RECORDED:
        raise ValueError(f"no such file: {path}")
    return found


def _not_a_folder(path: Path) -> Path:
    if path.is_dir():
        raise ValueError(f"{path} is a folder, not a file")
    return path


def _file_or_address(source: str, info: ValidationInfo) -> str:
    return source if REMOTE_FILE.match(source) else str(existing(Path(source), info))


def folder_or_hub_name(name: str, info: ValidationInfo) -> str:
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise ValueError(f"{name} is not a model folder: it has no config.json")
        return str(folder)
    if not HUB_NAME.fullmatch(name) and info.context != RECORDED:
        raise ValueError(f"no such folder: {name}")
    return name


def _without_secret(url: str) -> str:
    if "@" in url or "?" in url:
        raise ValueError("keep passwords, keys and queries out of it; a key goes in an environment variable")
    return url


def distinct(names: list[str]) -> list[str]:
    if len(set(names)) < len(names):
        raise ValueError("an entry is listed twice")
    return names


Number = Annotated[float, BeforeValidator(_not_a_flag), Field(allow_inf_nan=False)]
AboveZero = Annotated[Number, Field(gt=0)]
NotNegative = Annotated[Number, Field(ge=0)]
Share = Annotated[NotNegative, Field(le=1)]
Whole = Annotated[int, BeforeValidator(_not_a_flag), Field(ge=0)]
Positive = Annotated[int, BeforeValidator(_not_a_flag), Field(ge=1)]
Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[list[str], Field(min_length=1), AfterValidator(distinct)]
FileOrFolder = Annotated[Path, AfterValidator(existing)]
File = Annotated[FileOrFolder, AfterValidator(_not_a_folder)]
Download = Annotated[str, AfterValidator(_file_or_address)]
Model = Annotated[str, AfterValidator(folder_or_hub_name)]
Url = Annotated[str, Field(pattern=r"^https?://"), AfterValidator(_without_secret)]
Precision = Literal["auto", "float32", "bfloat16"]
