import os
import subprocess
import sys

import pytest
import yaml

from tiny import ROOT


@pytest.fixture(scope="session")
def snakemake():
    """Runs the workflow in a folder, with no network. Returns its exit status and all that it printed."""

    def run(folder, config, *options, environment=()):
        (folder / "user.yaml").write_text(yaml.safe_dump(config))
        command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", "all", *options]
        done = subprocess.run(
            [*command, "--configfile", "user.yaml"],
            cwd=folder,
            env=os.environ | {"HF_HUB_OFFLINE": "1"} | dict(environment),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done.returncode, done.stdout

    return run
