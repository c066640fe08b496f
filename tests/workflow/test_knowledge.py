import pytest

import tiny
from laysumm import artifacts
from rrf import write_rrf

SYSTEMS = {
    "BART+YAKE": {"architecture": "bart", "knowledge": {"keywords": True, "definitions": "terms"}},
    "graph": {"knowledge": {"graph": "terms"}},
    "umls": {"knowledge": {"graph": "umls", "graph_nodes": "mean"}},
}


@pytest.fixture(scope="module")
def run(tmp_path_factory, models, snakemake):
    folder, graph = tmp_path_factory.mktemp("knowledge"), {"embedding": {"model": str(models.roberta)}}
    glossary = str(tiny.EXAMPLE / "glossary.csv")
    config = {
        "datasets": {"journal": {"source": {s: str(tiny.EXAMPLE / f"{s}.jsonl") for s in ("train", "validation")}}},
        "llms": {"chat": {"model": str(models.chat_model)}},
        "knowledge": {
            "terms": {"glossary": glossary, "filter": None, "graph": graph},
            "filtered": {"glossary": glossary, "filter": {"llm": "chat"}},
            "umls": {"umls": {"folder": str(write_rrf(folder / "rrf"))}, "graph": graph},
        },
        "systems": {
            name: one | {"model": str(models.bart), "training": {"epochs": 1}} for name, one in SYSTEMS.items()
        },
        "candidates": {"beam": {"min_tokens": 20, "max_tokens": 30}, "shards": 1},
        "submissions": {name: {"systems": [name], "select": "beam"} for name in SYSTEMS},
        "metrics": {"report": ["rouge"]},
    }
    status, output = snakemake(folder, config, "all", "results/knowledge/filtered/concepts/journal/validation.parquet")
    assert status == 0, output
    return folder, config


def test_every_system_summarises_every_article(run):
    results = run[0] / "results"
    for name in SYSTEMS:
        lines = (results / f"submissions/{name}/validation/journal.txt").read_text().splitlines()
        assert len(lines) == len(list(filter(None, lines))) == 4
    counts = artifacts.metadata(results / "graphs/journal/umls/validation.parquet")["counts"]
    assert 0 < counts["articles without concepts"] < 4
    verdicts = list(artifacts.read(results / "knowledge/filtered/verdicts/journal/validation.parquet"))
    assert verdicts
    assert None not in {row["biomedical"] for row in verdicts}


def test_umls_text_stays_in_its_own_folder(run):
    files = (run[0] / "results").rglob("*.parquet")
    holders = {path.relative_to(run[0]).parts[1:3] for path in files if "LICENSED" in str(list(artifacts.read(path)))}
    assert holders == {("knowledge", "umls")}


def test_a_finished_graph_model_brings_its_pca_to_new_articles(run, snakemake, tmp_path):
    folder, config = run
    kept = SYSTEMS["graph"] | {"model": str(folder / "results/models/journal/graph"), "train": False}
    config = config | {
        "datasets": {"journal": {"source": {"validation": str(tiny.EXAMPLE / "validation.jsonl")}}},
        "systems": {"graph": kept},
        "submissions": {"graph": config["submissions"]["graph"]},
    }
    status, output = snakemake(tmp_path, config)
    assert status == 0, output
    text = "results/submissions/graph/validation/journal.txt"
    assert (tmp_path / text).read_text() == (folder / text).read_text()


def test_a_system_that_starts_from_a_graph_model_keeps_its_pca(run, snakemake, tmp_path):
    folder, config = run
    model = folder / "results/models/journal/graph"
    systems = {"kept": SYSTEMS["graph"] | {"model": str(model)}, "next": SYSTEMS["graph"] | {"start_from": "kept"}}
    config = config | {"systems": systems, "submissions": {"next": {"systems": ["next"], "select": "beam"}}}
    status, output = snakemake(tmp_path, config, "--dry-run")
    assert status == 0, output
    assert str(model / "projection.parquet") in output
    assert "fit_projection" not in output


def test_a_changed_threshold_reruns_only_the_graphs_and_their_system(run, snakemake):
    folder, config = run
    terms = config["knowledge"]["terms"]
    knowledge = config["knowledge"] | {"terms": terms | {"graph": terms["graph"] | {"threshold": 0.5}}}
    output = snakemake(folder, config | {"knowledge": knowledge}, "--dry-run")[1]
    assert "rule build_graphs" in output
    assert output.count("rule fine_tune") == 1
    assert not any(f"rule {name}" in output for name in ("keywords", "link", "fit_projection"))
