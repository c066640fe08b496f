# What a job takes: on one machine, all its cores if it runs a model; under SLURM, what slurm/cluster.yaml says.
import os

import yaml

from laysumm.config.cluster import Cluster

CLUSTER_FILE = Path("slurm/cluster.yaml")
try:
    cluster = check(Cluster, CLUSTER_FILE.exists() and yaml.safe_load(CLUSTER_FILE.read_bytes()) or {})
except (InputError, yaml.YAMLError) as error:
    sys.exit(f"{CLUSTER_FILE}: {error}")


def on_cluster():
    """True where jobs are submitted, and inside them. It is known only once the rules have been read."""
    return workflow.non_local_exec or workflow.remote_exec


def all_cores():
    return workflow.resource_settings.cores or 1


def kind_of(kind, wildcards):
    return kind(wildcards) if callable(kind) else kind


def cores_for(kind, alone=False):
    """On one machine, a job that asks an LLM server runs `alone`, so that its `concurrency` holds."""

    def cores(wildcards):
        name = kind_of(kind, wildcards)
        return getattr(cluster, name).cores if on_cluster() else 1 if name == "cpu" and not alone else all_cores()

    return cores


def resources_for(kind):
    def resource(key):
        return lambda w, attempt: cluster.resources(kind_of(kind, w), attempt)[key]

    return {key: resource(key) for key in cluster.resources("cpu", 1)}


def launching(kind, stage):
    return {
        "stage": "laysumm.training.launch:launch",
        "job": stage,
        "nodes": lambda w, input: getattr(cluster, kind).nodes if on_cluster() else 1,
        "slurm_job": lambda w, input: os.environ.get("SLURM_JOB_ID") if workflow.remote_exec else None,
    }


def llm_job(llm):
    return "cpu" if llm.url else "gpu"


def metric_job(names):
    return "gpu" if any(hasattr(settings.metrics.of(name), "model") for name in names) else "cpu"


def prompt_job(wildcards):
    return llm_job(settings.llms[settings.systems[wildcards.system].llm])


def variants_job(wildcards):
    return llm_job(settings.llms[wildcards.llm])


def filter_job(wildcards):
    return llm_job(settings.judge(wildcards.knowledge))


def score_job(wildcards):
    return metric_job([wildcards.metric])


def selection_job(wildcards):
    return "gpu" if settings.uses_support(settings.submissions[wildcards.submission]) else "cpu"
