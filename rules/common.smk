import re
import sys
from pathlib import Path

from laysumm import config as laysumm_config
from laysumm.errors import InputError

try:
    settings = laysumm_config.check(config)
except InputError as error:
    sys.exit(str(error))

# Plain values, because Snakemake notices a changed param only in those.
plain = settings.model_dump(mode="json")

ENVIRONMENT = "../envs/laysumm.yaml"
RUN_STAGE = "../workflow_scripts/run_stage.py"
ALL_CORES = workflow.cores or 1


pathvars:
    results=str(settings.results),
    logs=str(settings.results / "logs"),


wildcard_constraints:
    dataset=laysumm_config.NAME_PATTERN,
    system=laysumm_config.NAME_PATTERN,
    submission=laysumm_config.NAME_PATTERN,
    split="[a-z]+",
    decoding="[a-z]+",


def corpus_files(kind, splits):
    return [f"<results>/corpus/{{dataset}}/{split}.{kind}.parquet" for split in splits]


def model_folder(model):
    """A user's own folder, or the place that a hub model is downloaded to."""
    return model if Path(model).is_dir() else f"<results>/downloads/models/{model}"


def system_setting(key):
    return lambda wildcards: plain["systems"][wildcards.system][key]


def base_model(wildcards):
    return model_folder(settings.systems[wildcards.system].model)


def systems_that_train(train):
    names = [re.escape(name) for name, system in settings.systems.items() if system.train == train]
    return "|".join(names) or "(?!)"


def source_file(dataset, split):
    source = plain["datasets"][dataset]["source"]
    return f"<results>/downloads/data/{source}/{split}.parquet" if isinstance(source, str) else source[split]
