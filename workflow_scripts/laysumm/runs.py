"""A finished run's record of its settings, from which the report and `laysumm summarize` work."""

import json
from pathlib import Path
from typing import Any

from laysumm import __version__, artifacts
from laysumm.config import Config, check
from laysumm.config.values import RECORDED
from laysumm.errors import InputError

RECORD = "run.json"


def record(settings: dict[str, Any], record: Path) -> None:
    about = {"format": artifacts.FORMAT_VERSION, "laysumm": __version__, "settings": _with_whole_paths(settings)}
    with artifacts.atomic(record) as draft:
        draft.write_text(json.dumps(about, indent=2), encoding="utf-8")


def load(results: Path) -> Config:
    """The run's settings, with `results` where it is now."""
    try:
        about = json.loads((results / RECORD).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        raise InputError(f"{results} holds no finished run: it has no {RECORD}") from None
    artifacts.check_format(results / RECORD, about)
    return check(Config, about["settings"] | {"results": results}, RECORDED)


def _with_whole_paths(settings: dict[str, Any]) -> dict[str, Any]:
    """Read from another folder, a relative path could pass for a hub name."""
    whole = {key: _with_whole_paths(value) if isinstance(value, dict) else value for key, value in settings.items()}
    for key in ("model", "source"):
        if isinstance(name := whole.get(key), str) and Path(name).exists() and not whole.get("url"):
            whole[key] = str(Path(name).resolve())
    return whole
