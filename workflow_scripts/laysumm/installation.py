"""Where the Snakefile and its resources are: in a checkout, or beside the installed package."""

from pathlib import Path

_SOURCE_ROOT = Path(__file__).parents[1]
ROOT = _SOURCE_ROOT.parent if _SOURCE_ROOT.name == "workflow_scripts" else _SOURCE_ROOT / "laysumm_workflow"


def shipped(path: Path) -> Path:
    """A path below resources/ that the current folder lacks is one of ours."""
    is_ours = path.parts[:1] == ("resources",) and not path.exists() and (ROOT / path).exists()
    return ROOT / path if is_ours else path
