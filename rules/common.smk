import re
import sys
from pathlib import Path

from laysumm import downloads
from laysumm.config import ABSTRACTS, REFERENCES, Config, check
from laysumm.config.datasets import TRAINING_SPLITS
from laysumm.config.metrics import NEEDS_REFERENCE
from laysumm.config.pretraining import PRETRAINED
from laysumm.config.values import NAME_PATTERN
from laysumm.corpus.files import fingerprint
from laysumm.errors import InputError

try:
    settings = check(Config, config)
except InputError as error:
    sys.exit(str(error))

# Plain values, because Snakemake notices a changed param only in those.
plain = settings.model_dump(mode="json")

ENVIRONMENT = "../envs/laysumm.yaml"
RUN_STAGE = "../workflow_scripts/run_stage.py"
DOWNLOADS = settings.results / "downloads"
REPLY_CACHE = settings.results / "llm_replies"
DOWNLOAD_SOURCES = {}


pathvars:
    results=str(settings.results),
    logs=str(settings.results / "logs"),


wildcard_constraints:
    dataset=NAME_PATTERN,
    system=NAME_PATTERN,
    submission=NAME_PATTERN,
    llm=NAME_PATTERN,
    knowledge=NAME_PATTERN,
    split="[a-z]+",
    decoding="beam|samples",
    metric="[a-z]+",
    source=NAME_PATTERN,
    shards=r"\d+",


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def downloaded(source):
    """The path that a rule waits for. The download rules look up there what to fetch."""
    path = str(downloads.place(source, DOWNLOADS))
    DOWNLOAD_SOURCES[path] = source
    return path


def model_files(source):
    """A folder's own time does not change when a file in it is overwritten."""
    return [str(path) for path in sorted(Path(source).glob("[!.]*")) if path.is_file()] or [downloaded(source)]


def metric_files(names):
    return [path for name in names for source in settings.metrics.of(name).downloads for path in model_files(source)]


def metric_options(names):
    return {name: plain["metrics"].get(name, {}) for name in names}


def llm_files(llm):
    return [path for source in llm.downloads for path in model_files(source)]


# Some settings change how a job runs but not its result. Snakemake does not watch a param that takes `input`, so a
# rule passes the whole settings that way, and as `tracked` the part that should rerun it.
def llm_identity(llm):
    return llm.model_dump(include={"model", "url"})


def without_save_minutes(training):
    return training.model_dump(exclude={"save_minutes"})


def corpus_files(kind, splits):
    return [f"<results>/corpus/{{dataset}}/{split}.{kind}.parquet" for split in splits]


def source_file(source, split):
    """A hub data set's file, or the user's own."""
    if isinstance(source, str):
        return f"{DOWNLOADS}/data/{source}/{split}.parquet"
    return str(source[split] if isinstance(source, dict) else source)


def dataset_file(wildcards, split):
    return source_file(settings.datasets[wildcards.dataset].source, split)


def model_folder(wildcards):
    return f"<results>/models/{settings.trained_on(wildcards.dataset)}/{wildcards.system}"


def system_setting(key):
    return lambda wildcards: plain["systems"][wildcards.system][key]


def systems_where(key, value=True):
    return one_of(name for name, system in plain["systems"].items() if key in system and bool(system[key]) == value)


def pool_files(folder, submissions, dataset="{dataset}", split="{split}"):
    sources = dict.fromkeys((system, decoding) for s in submissions for system in s.systems for decoding in s.decodings)
    return [f"<results>/{folder}/{dataset}/{system}/{decoding}/{split}.parquet" for system, decoding in sources]


def datasets_with(split):
    return [name for name, dataset in settings.datasets.items() if split in dataset.summarised_splits]


def summarised():
    return [(split, name) for name, dataset in settings.datasets.items() for split in dataset.summarised_splits]


def submission_archives():
    splits = dict.fromkeys(split for split, _ in summarised())
    return expand("<results>/submissions/{name}/{split}.zip", name=list(settings.submissions), split=list(splits))


def score_files():
    """Each file of scores, with its submission, split and dataset."""
    return {
        f"<results>/scores/{submission}/{split}/{dataset}/{metric}.parquet": [submission, split, dataset]
        for submission in [*settings.submissions, ABSTRACTS, REFERENCES]
        for split, dataset in summarised()
        for metric in settings.metrics.report
        if submission != REFERENCES or metric not in NEEDS_REFERENCE
        if submission in settings.submissions or dataset in settings.own_datasets
    }


def scored_summaries(wildcards):
    if wildcards.submission in (REFERENCES, ABSTRACTS):
        return corpus_files("references" if wildcards.submission == REFERENCES else "articles", ["{split}"])[0]
    return "<results>/submissions/{submission}/{split}/{dataset}.parquet"


def say_where_results_are():
    summary = settings.results / "scores" / "summary.txt"
    if summary.exists():
        print(f"\n{summary.read_text(encoding='utf-8')}")
        print(f"Summaries: {settings.results / 'submissions'}\nScores:    {summary}")
        print(f"Report:    {settings.results / 'report.html'}")
    print(f"Logs:      {settings.results / 'logs'}")
