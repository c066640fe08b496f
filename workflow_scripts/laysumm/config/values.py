"""The kinds of value that settings hold."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
REMOTE_FILE = re.compile(r"(hf|https?)://")
NAME_PATTERN = r"[A-Za-z0-9][\w+-]*"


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


def _file(path: Path) -> Path:
    if not path.expanduser().is_file():
        raise ValueError(f"no such file: {path}")
    return path.expanduser()


def _file_or_address(source: str) -> str:
    if REMOTE_FILE.match(source):
        return source
    if not Path(source).expanduser().exists():
        raise ValueError(f"no such file: {source}")
    return str(Path(source).expanduser())


def folder_or_hub_name(name: str) -> str:
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise ValueError(f"{name} is not a model folder: it has no config.json")
        return str(folder)
    if not HUB_NAME.fullmatch(name):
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
File = Annotated[Path, AfterValidator(_file)]
Download = Annotated[str, AfterValidator(_file_or_address)]
Model = Annotated[str, AfterValidator(folder_or_hub_name)]
Url = Annotated[str, Field(pattern=r"^https?://"), AfterValidator(_without_secret)]
Precision = Literal["auto", "float32", "bfloat16"]
