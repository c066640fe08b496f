import tomllib

import pytest
import yaml
from pydantic import BaseModel

from laysumm.config import Config, check
from laysumm.config.knowledge import Knowledge
from laysumm.config.selection import Ranker, Submission
from laysumm.config.systems import Candidates, Llm, TrainedSystem
from laysumm.errors import InputError
from rrf import write_rrf
from tiny import ROOT


@pytest.fixture
def example(monkeypatch):
    monkeypatch.chdir(ROOT)
    return yaml.safe_load((ROOT / "config.yaml").read_text())


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("sead", 1, "sead: unknown key"),
        ("systems.M1.training.epoch", 1, "systems.M1.training.epoch: unknown key"),
        ("systems.M1.training.epochs", "three", "systems.M1.training.epochs: Input should be a valid number"),
        ("candidates.beam.beams", True, "candidates.beam.beams: expected a number"),
        ("candidates.beam", {"min_tokens": 9, "max_tokens": 5}, "candidates.beam: min_tokens is above"),
        ("datasets.example.source.train", "absent.jsonl", "datasets.example.source.train: no such file: absent.jsonl"),
        ("datasets.example.source.train", None, "datasets.example.source: no train file"),
        ("datasets.example.source", "data/train.jsonl", "datasets.example.source: no such file"),
        ("datasets.example.trained_on", "example", "datasets.example: with trained_on, the source is one file"),
        ("datasets.new", {"source": "resources", "trained_on": "x"}, "datasets.new.trained_on: x is not among"),
        ("pretraining", None, "systems.M2.start_from: pretraining is not among the models (M1, M2)"),
        ("pretraining.datasets", [], "pretraining: no text to learn from"),
        ("systems.M2.start_from", "M2", "systems.M2.start_from: it leads back to M2"),
        ("systems.M2.architecture", "bart", "pretraining is LED, which cannot run as bart"),
        ("datasets.example.summarise", ["train"], "summarise: train is not one of"),
        ("systems.M1.model", "./absent", "systems.M1.model: no such folder"),
        ("systems.M1", {"llm": "big"}, "systems.M1.llm: big is not among the llms (small)"),
        ("submissions.S1.systems", ["M3"], "submissions.S1.systems: M3 is not among the systems (M1, M2)"),
        ("submissions.S1.shortlist", 3, "submissions.S1: weights and shortlist are for select: combined"),
        ("submissions.a/b", {"systems": ["M1"]}, "submissions.a/b: a name holds only"),
        ("ranker", None, "submissions.S2.select: there is no ranker"),
        ("metrics.report", ["rogue"], "metrics.report.0: Input should be 'rouge'"),
        ("llms.small.url", "http://me:hunter2@localhost", "llms.small.url: keep passwords"),
        ("knowledge.terms.api", {}, "knowledge.terms: give exactly one of api, dumps, glossary and umls"),
        ("knowledge.terms.glossary", "absent.csv", "knowledge.terms.glossary.0: no such file"),
        ("knowledge.terms.filter.llm", "big", "knowledge.terms.filter.llm: big is not among the llms"),
        ("systems.M1.knowledge.graph", "wiki", "systems.M1.knowledge: wiki is not among the sources of knowledge"),
        (
            "systems.M2",
            {"train": False, "knowledge": {"graph": "terms"}},
            "systems.M2: knowledge.graph: facebook/bart-base has no graph model",
        ),
        ("llms.small.api_key_variable", "sk-hunter2", "llms.small.api_key_variable: String should match"),
    ],
)
def test_a_fault_names_its_key(example, key, value, message):
    *parents, last = key.split(".")
    section = example
    for parent in parents:
        section = section[parent]
    section[last] = value
    with pytest.raises(InputError) as error:
        check(Config, example)
    assert message in str(error.value)
    assert "hunter2" not in str(error.value)


def test_umls_definitions_cannot_go_into_the_input(example, tmp_path):
    example["knowledge"]["umls"] = {"umls": {"folder": write_rrf(tmp_path / "rrf")}}
    example["systems"]["M1"]["knowledge"]["definitions"] = "umls"
    with pytest.raises(InputError, match="UMLS text is licensed"):
        check(Config, example)


def differences(given, default, prefix=""):
    for key, value in given:
        if isinstance(value, BaseModel):
            yield from differences(value, getattr(default, key), f"{prefix}{key}.")
        elif value != getattr(default, key):
            yield prefix + key


def test_the_example_shows_the_defaults_except_where_it_says_so(example):
    defaults = Config(
        datasets={"d": {"source": "a/b"}},
        systems={"M1": {}},
        submissions={"s": {"systems": ["M1"]}},
        pretraining={"sources": {}},
        ranker=Ranker(),
        candidates=Candidates(),
    )
    config = check(Config, example)
    assert set(differences(config, defaults)) == {
        *("datasets", "llms", "knowledge", "systems", "submissions", "ranker.labels.relevance"),
        *("ranker.variants.llms", "ranker.variants.articles", "ranker.variants.max_tokens"),
        *("pretraining.training.steps", "pretraining.training.batch_size", "pretraining.training.learning_rate"),
    }
    assert list(differences(config.systems["M1"], TrainedSystem())) == ["input.sections"]
    assert config.submissions["checked"].model_dump() == Submission(systems=["M1"]).model_dump()
    assert list(differences(config.knowledge["terms"], Knowledge(api={}))) == ["api", "glossary"]
    assert list(differences(config.llms["small"], Llm(model="other"))) == ["model"]


def test_the_conda_environment_has_the_package_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for_training = [name for name in project["optional-dependencies"]["cluster"] if "snakemake" not in name]
    wanted = sorted(project["dependencies"] + for_training)
    assert yaml.safe_load((ROOT / "envs/laysumm.yaml").read_text())["dependencies"][-1] == {"pip": wanted}
