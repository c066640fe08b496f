# Which of the knowledge artifacts a rule reads.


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
    """A graph checkpoint brings its own."""
    system = settings.systems[wildcards.system]
    fitted = f"<results>/knowledge/{system.knowledge.graph}/projections/{settings.trained_on(wildcards.dataset)}.parquet"
    return {"projection": system.own_projection or fitted} if system.knowledge.graph else {}


def knowledge_files(wildcards, split):
    uses, dataset = settings.systems[wildcards.system].knowledge, wildcards.dataset
    files = {
        "keywords": uses.keywords and f"{settings.results}/keywords/{dataset}/{split}.parquet",
        "definitions": uses.definitions and concept_file(uses.definitions, dataset, split),
        "graphs": uses.graph and f"{settings.results}/graphs/{dataset}/{wildcards.system}/{split}.parquet",
    }
    return {kind: path for kind, path in files.items() if path}
