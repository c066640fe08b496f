# Which files and settings a rule reads, where that depends on the config.
from pydantic_core import to_jsonable_python

from laysumm.config.knowledge import RRF_FILES
from laysumm.config.values import REMOTE_FILE

PRETRAINING = settings.pretraining


def knowledge_setting(key):
    return lambda wildcards: plain["knowledge"][wildcards.knowledge][key]


def knowledge_from(*sources):
    return one_of(name for name, one in plain["knowledge"].items() if any(one[key] is not None for key in sources))


def graph_settings(wildcards):
    return settings.knowledge[settings.systems[wildcards.system].knowledge.graph].graph


def concept_file(knowledge, dataset, split):
    step = settings.knowledge[knowledge].last_step
    return f"{settings.results}/knowledge/{knowledge}/{step}/{dataset}/{split}.parquet"


def projection_file(wildcards):
    """A graph model keeps the PCA that it was first trained with."""
    system = settings.systems[wildcards.system]
    if not system.knowledge.graph:
        return {}
    while (parent := settings.systems.get(system.start_from)) and parent.knowledge.graph:
        system = parent
    dataset = settings.trained_on(wildcards.dataset)
    fitted = f"<results>/knowledge/{system.knowledge.graph}/projections/{dataset}.parquet"
    return {"projection": system.own_projection or fitted}


def knowledge_files(wildcards, split):
    uses, dataset = settings.systems[wildcards.system].knowledge, wildcards.dataset
    files = {
        "keywords": uses.keywords and f"{settings.results}/keywords/{dataset}/{split}.parquet",
        "definitions": uses.definitions and concept_file(uses.definitions, dataset, split),
        "graphs": uses.graph and f"{settings.results}/graphs/{dataset}/{wildcards.system}/{split}.parquet",
    }
    return {kind: path for kind, path in files.items() if path}


def rrf_files(wildcards):
    folder = settings.knowledge[wildcards.knowledge].umls.folder
    return [folder / name for name in RRF_FILES if folder]


def base_folder(wildcards):
    system = settings.systems[wildcards.system]
    if system.start_from == PRETRAINED:
        return f"{settings.results}/pretraining/model"
    if system.start_from:
        return f"{settings.results}/models/{wildcards.dataset}/{system.start_from}"
    return downloaded(system.model)


def base_files(wildcards):
    system = settings.systems[wildcards.system]
    return [base_folder(wildcards)] if system.start_from else model_files(system.model)


def selection_option(key):
    return lambda w: to_jsonable_python(settings.selection_options(settings.submissions[w.submission])[key])


def finished():
    """What a whole run makes. The indexes are for the glossary of `laysumm summarize`."""
    return [
        *submission_archives(),
        "<results>/scores/summary.txt",
        *["<results>/ranker/quality.parquet"] * bool(settings.ranked),
        *expand("<results>/knowledge/{name}/names.parquet", name=settings.glossaries),
    ]


def text_source(wildcards):
    if wildcards.source in settings.datasets:
        return f"{settings.results}/corpus/{wildcards.source}/train.articles.parquet"
    source = PRETRAINING.sources[wildcards.source]
    return downloaded(source) if REMOTE_FILE.match(str(source)) else source_file(source, "train")


def window_files(suffix):
    return expand(
        "<results>/pretraining/windows/{source}/{shard}-of-{shards}{suffix}.parquet",
        source=[*PRETRAINING.sources, *settings.pretraining_datasets],
        shard=range(1, PRETRAINING.shards + 1),
        shards=PRETRAINING.shards,
        suffix=suffix,
    )
