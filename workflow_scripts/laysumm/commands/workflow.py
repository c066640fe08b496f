"""`laysumm run` and `laysumm init`: the workflow, from an installed package and in any folder."""

import json
import os
import re
import sys
from pathlib import Path

from laysumm.errors import InputError
from laysumm.installation import ROOT, shipped

_SETS_CORES = re.compile(r"--(cores|jobs|profile|executor)(=|$)|-[cje]")


def run(options: list[str]) -> None:
    """Becomes Snakemake. A preset's path works in any folder."""
    cores = [] if any(map(_SETS_CORES.match, options)) else ["--cores=all"]
    options = [str(shipped(Path(option))) if option.endswith(".yaml") else option for option in options]
    if not Path("config.yaml").exists() and not any(option.startswith("--configfile") for option in options):
        print("There is no config.yaml here, so this runs the example. `laysumm init` writes one.", file=sys.stderr)
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", f"--snakefile={ROOT / 'Snakefile'}", *cores, *options])


def init(corpus: str) -> list[Path]:
    """The files that it wrote. None is ever overwritten."""
    config = (ROOT / "resources" / "own-corpus.yaml").read_text(encoding="utf-8")
    texts = {Path("config.yaml"): config.replace("CORPUS", json.dumps(corpus, ensure_ascii=False))}
    texts |= {Path("slurm", file.name): file.read_text(encoding="utf-8") for file in sorted(ROOT.glob("slurm/*.yaml"))}
    if Path("config.yaml").exists():
        raise InputError("config.yaml is here already; move it away, or use another folder")
    written = [path for path in texts if not path.exists()]
    for path in written:
        path.parent.mkdir(exist_ok=True)
        path.write_text(texts[path], encoding="utf-8")
    return written
