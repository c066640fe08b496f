import copy
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import tiny
from laysumm import artifacts


@pytest.fixture(scope="module")
def run(tmp_path_factory, models, snakemake):
    """Every stage, on tiny random models, in a folder with a space in its name."""
    folder = tmp_path_factory.mktemp("a run")
    files = {split: str(tiny.EXAMPLE / f"{split}.jsonl") for split in ("train", "validation")}
    short = {"min_tokens": 20, "max_tokens": 40}
    config = {
        "results": "my results",
        "datasets": {"journal": {"source": files}},
        "llms": {"chat": {"model": str(models.chat_model)}},
        "systems": {
            "M1": {"model": str(models.bart), "training": {"epochs": 1, "gradient_checkpointing": True}},
            "unused": {"model": "no/such-model"},
        },
        "candidates": {"beam": short, "samples": short | {"count": 3}},
        "ranker": {
            "model": str(models.roberta),
            "variants": {"llms": ["chat"], "articles": 2, "max_tokens": 12},
            "labels": {"relevance": ["rouge"]},
            "training": {"epochs": 1, "gradient_checkpointing": True},
        },
        "submissions": {"S1": {"systems": ["M1"], "select": "beam"}, "checked": {"systems": ["M1"]}},
        "metrics": {"report": ["rouge", "support"], "support": {"model": str(models.nli)}},
    }
    status, output = snakemake(folder, config, "all", "fit_weights")
    assert status == 0, output
    return SimpleNamespace(folder=folder, config=config, output=output, results=folder / "my results")


def planned(output):
    return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)) - {"all"}


def changed(config, key, value):
    config = section = copy.deepcopy(config)
    *parents, last = key.split(".")
    for parent in parents:
        section = section[parent]
    section[last] = value
    return config


@pytest.mark.parametrize("name", ["S1", "checked"])
def test_a_submission_has_one_whole_line_an_article_in_order(run, name):
    folder = run.results / "submissions" / name
    text, rows = (
        (folder / "validation/journal.txt").read_text(),
        list(artifacts.read(folder / "validation/journal.parquet")),
    )
    assert [row["id"] for row in rows] == [row["id"] for row in tiny.example_rows("validation")]
    assert text.splitlines() == [row["summary"] for row in rows]
    assert all(re.search(r"\w.*[.!?]\W*$", line) for line in text.splitlines())
    assert zipfile.ZipFile(folder / "validation.zip").read("journal.txt").decode() == text


def test_the_run_ends_with_its_scores_and_where_they_are(run):
    assert "Summaries: my results/submissions" in run.output
    summary = {(row["submission"], row["metric"]) for row in artifacts.read(run.results / "scores/summary.parquet")}
    assert {("S1", "ROUGE1"), ("checked", "Support"), ("references", "NotStated")} <= summary
    assert ("references", "ROUGE1") not in summary
    assert {(row["first"], row["second"]) for row in artifacts.read(run.results / "scores/comparisons.parquet")} == {
        ("S1", "checked")
    }
    assert [path.name for path in (run.results / "models").glob("*/*")] == ["M1"]


def test_the_ranker_learns_from_held_out_candidates_and_variants(run):
    labels = {
        split: list(artifacts.read(run.results / f"ranker/labels/journal/{split}.parquet"))
        for split in ("train", "ranker", "tuning")
    }
    kinds = {split: {row["decoding"] for row in rows} for split, rows in labels.items()}
    assert {"plain abstract", "brief reference", "abstract", "reference"} <= kinds["train"]
    assert kinds["ranker"] - {"abstract", "reference"} == kinds["tuning"] == {"beam", "samples"}
    ids = [{row["id"] for row in rows} for rows in labels.values()]
    assert len(set.union(*ids)) == sum(map(len, ids))
    assert all(0 <= row[aspect] <= 1 for rows in labels.values() for row in rows for aspect in artifacts.ASPECTS)
    assert {row["picker"] for row in artifacts.read(run.results / "ranker/quality.parquet")} >= {
        "ranker",
        "random",
        "oracle",
    }
    assert [row["signal"] for row in artifacts.read(run.results / "ranker/weights.parquet")] == list(artifacts.SIGNALS)


def test_summarize_takes_the_runs_own_path_through_the_ranker(run):
    command = [Path(sys.executable).with_name("laysumm"), "summarize", tiny.EXAMPLE / "validation.jsonl", "--json"]
    lines = subprocess.run([*command, "--results", run.results], stdout=subprocess.PIPE, check=True).stdout.splitlines()
    chosen = (run.results / "submissions/checked/validation/journal.txt").read_text().splitlines()
    assert [json.loads(line)["summary"] for line in lines] == chosen


def test_a_second_run_does_nothing(run, snakemake):
    assert "Nothing to be done" in snakemake(run.folder, run.config)[1]


AT_THE_END = {"record_run", "report"}
AFTER_SELECTION = {"select", "submission_text", "submission_archive", "score", "score_support", "sum_up"} | AT_THE_END
AFTER_RANKER = {"train_ranker", "rank", "ranker_quality"} | AFTER_SELECTION
AFTER_MODEL = {"decode", "gather_candidates", "label"} | AFTER_RANKER


@pytest.mark.parametrize(
    ("key", "value", "rules"),
    [
        ("systems.unused.train", False, AT_THE_END),
        ("llms.chat.concurrency", 2, AT_THE_END),
        ("systems.M1.training.save_minutes", 3, AT_THE_END),
        ("metrics.report", ["rouge", "support", "style"], {"score", "sum_up"} | AT_THE_END),
        ("submissions.checked.shortlist", 1, AFTER_SELECTION),
        ("ranker.contrast", 0, AFTER_RANKER),
        ("ranker.variants.temperature", 0.5, {"variants", "label"} | AFTER_RANKER),
        ("candidates.beam.beams", 2, AFTER_MODEL),
        ("systems.M1.training.epochs", 2, {"fine_tune"} | AFTER_MODEL),
    ],
)
def test_a_changed_setting_reruns_only_what_depends_on_it(run, snakemake, key, value, rules):
    status, output = snakemake(run.folder, changed(run.config, key, value), "--dry-run")
    assert status == 0, output
    assert planned(output) - {"check_metrics"} == rules


def test_selection_is_the_same_without_references_and_in_shards(run, snakemake, tmp_path):
    """The finished model and ranker get the validation articles again, as a test split with no summaries."""
    folder = shutil.copytree(run.folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".snakemake"))
    rows = [{key: value for key, value in row.items() if key != "summary"} for row in tiny.example_rows("validation")]
    config = changed(run.config, "datasets.journal.source.test", str(tiny.write_jsonl(folder / "blind.jsonl", rows)))
    config["candidates"]["shards"] = 2
    target = "my results/submissions/checked/test/journal.txt"
    rules = ["evaluation_split", "decode", "gather_candidates", "rank", "select", "submission_text"]
    status, output = snakemake(folder, config, target, "--allowed-rules", *rules)
    assert status == 0, output
    assert artifacts.row_count(folder / "my results/corpus/journal/test.references.parquet") == 0
    assert (folder / target).read_text() == (run.results / "submissions/checked/validation/journal.txt").read_text()


def test_a_finished_checkpoint_and_a_prompted_llm_share_a_pool(run, snakemake, tmp_path):
    config = run.config | {
        "ranker": None,
        "datasets": {"new": {"source": {"test": str(tiny.EXAMPLE / "test.jsonl")}}},
        "systems": {
            "kept": {"model": str(run.results / "models/journal/M1"), "train": False},
            "prompted": {"llm": "chat", "max_tokens": 12},
        },
        "submissions": {"both": {"systems": ["kept", "prompted"], "select": "consensus"}},
        "metrics": {"report": ["rouge", "readability"]},
    }
    status, output = snakemake(tmp_path, config)
    assert status == 0, output
    pool = list(artifacts.read(tmp_path / "my results/selection/both/test/new.candidates.parquet"))
    assert {row["system"] for row in pool} == {"kept", "prompted"}
    assert sum(row["chosen"] for row in pool) == 2
    assert "FKGL" in output
    assert "ROUGE1" not in output


def test_a_bad_config_stops_before_any_job(run, snakemake, tmp_path):
    status, output = snakemake(tmp_path, changed(run.config, "candidates.beam.beems", 2))
    assert status != 0
    assert output.strip() == "The settings are not valid:\n  candidates.beam.beems: unknown key"


def test_a_metric_that_cannot_load_stops_the_run_before_training(run, snakemake, tmp_path, models):
    status, output = snakemake(tmp_path, changed(run.config, "metrics.support.model", str(models.roberta)))
    assert status != 0
    assert "Error: The metric support cannot load" in output
    assert "Traceback" not in output
    assert not {"fine_tune", "variants"} & planned(output)


@pytest.mark.parametrize("preset", sorted((tiny.ROOT / "resources/presets").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_preset_plans_its_own_datasets_only(preset, tmp_path):
    command = [sys.executable, "-m", "snakemake", "-s", tiny.ROOT / "Snakefile", "-n", "--configfile", preset]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert {"select", "report"} <= planned(output)
    assert ("pretrain" in planned(output)) == (preset.stem in ("elirf", "comparison"))
    assert "dataset=example" not in output
