"""Real DeepSpeed on two CPU processes, against one plain process."""

import json
import shutil
import signal
import subprocess
import sys
import time

import pytest
import torch
import transformers
from pydantic_core import to_json
from safetensors.torch import load_file

import tiny
from laysumm import artifacts, stages
from laysumm.config.pretraining import Windows
from laysumm.corpus.splits import read_evaluation_split
from laysumm.pretraining.windowing import make_windows

LAUNCH = "import json, sys, laysumm.stages as s; s.call('laysumm.training.launch:launch', json.loads(sys.argv[1]))"
STEPS = {"epochs": 2, "batch_size": 1, "accumulation": 4, "learning_rate": 1e-3, "warmup": 0}


def without_dropout(model, folder):
    shutil.copytree(model, folder)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps({k: 0.0 if "dropout" in k else v for k, v in config.items()}))
    return folder


@pytest.fixture(scope="module")
def jobs(tmp_path_factory, models):
    folder = tmp_path_factory.mktemp("inputs")
    bart, roberta = without_dropout(models.bart, folder / "bart"), without_dropout(models.roberta, folder / "roberta")
    articles, references = ([folder / f"{split}.{kind}" for split in ("train", "validation")] for kind in "ar")
    for split, *files in zip(("train", "validation"), articles, references, strict=True):
        read_evaluation_split(tiny.EXAMPLE / f"{split}.jsonl", *files)
    source = tiny.write_jsonl(folder / "texts.jsonl", tiny.example_rows("train") + tiny.example_rows("test"))
    make_windows(source, [], bart, folder / "windows", folder / "held", Windows(max_tokens=6000), (1, 1), 2)
    with artifacts.write(folder / "labels", artifacts.LABELS, {}) as out:
        out.extend(
            {"id": row["id"], "decoding": "beam", "text": row["summary"][: 30 * n]}
            | dict.fromkeys(artifacts.ASPECTS, n / 9)
            for row in tiny.example_rows("train")[:8]
            for n in (1, 2, 4)
        )
    return {
        "fine_tune": {"job": "laysumm.training.finetune:fine_tune", "base": bart, "architecture": "led"}
        | {"articles": articles, "references": references, "input_settings": {}},
        "pretrain": {"job": "laysumm.pretraining.pretrain:pretrain", "base": bart, "architecture": "led", "tasks": {}}
        | {"windows": [folder / "windows"], "held_out": [folder / "held"], "target_tokens": 99, "held_out_windows": 2},
        "ranker": {"job": "laysumm.ranking.learn:learn", "base": roberta, "labels": [folder / "labels"], "contrast": 3}
        | {"articles": articles[:1], "sections": ["title"], "max_tokens": 256},
    }


def planned(job, folder, precision="float32", **training):
    places = {"folder": folder, "checkpoints": folder.with_suffix(".checkpoints"), "nodes": 1, "slurm_job": None}
    return job | places | {"training": STEPS | training, "precision": precision, "seed": 0}


def start(plan):
    return subprocess.Popen([sys.executable, "-c", LAUNCH, to_json(plan)], stderr=subprocess.PIPE, text=True)


def finish(plan):
    with start(plan) as process:
        errors = process.communicate()[1]
    assert process.returncode == 0, errors
    return plan["folder"]


def losses(folder):
    return [row["loss"] for row in artifacts.read(folder / "losses.parquet")]


@pytest.mark.parametrize("zero", [2, 3])
@pytest.mark.parametrize("name", ["pretrain", "fine_tune", "ranker"])
def test_two_processes_learn_what_one_does(jobs, tmp_path, name, zero):
    steps = {"epochs": 5 if name == "ranker" else 2, "gradient_checkpointing": True}
    stages.call("laysumm.training.launch:launch", planned(jobs[name], tmp_path / "one", **steps))
    two = finish(planned(jobs[name], tmp_path / "two", processes=2, zero=zero, **steps))
    assert len(losses(two)) > 1
    assert losses(two) == pytest.approx(losses(tmp_path / "one"), rel=1e-3)
    weights = [load_file(tmp_path / run / "model.safetensors") for run in ("one", "two")]
    torch.testing.assert_close(*weights, atol=5e-4, rtol=0)
    kind = transformers.LongformerModel if name == "ranker" else transformers.AutoModelForSeq2SeqLM
    missing = kind.from_pretrained(two, output_loading_info=True)[1]["missing_keys"]
    assert not [key for key in missing if "pooler" not in key]


@pytest.mark.parametrize("zero", [2, 3])
def test_a_graph_model_trains_though_one_process_may_have_no_nodes(jobs, tmp_path, zero):
    with artifacts.write(tmp_path / "projection", artifacts.PROJECTION, {}) as out:
        out.add({"mean": 0, "weights": [1, 1]})
    for split in ("train", "validation"):
        with artifacts.write(tmp_path / split, artifacts.GRAPHS, {"dimensions": 2}) as out:
            for number, row in enumerate(tiny.example_rows(split)):
                out.add(
                    {"id": row["id"], "uris": ["a"] * (number % 3), "features": [[1, 2]] * (number % 3), "edges": []}
                )
    graphs = [{"graphs": tmp_path / split} for split in ("train", "validation")]
    job = jobs["fine_tune"] | {"knowledge": graphs, "projection": tmp_path / "projection"}
    # Three batches a process, so that an epoch also ends on a short step.
    curve = losses(finish(planned(job, tmp_path / "model", processes=2, zero=zero, accumulation=6)))
    assert curve[-1] < curve[0]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pretrain", {}),
        ("fine_tune", {"processes": 2, "optimiser": "adamw-8bit", "precision": "bfloat16"}),
        ("ranker", {"processes": 2, "zero": 3, "optimiser": "adamw-8bit", "precision": "bfloat16", "epochs": 20}),
    ],
)
def test_sigterm_saves_and_the_rest_gives_the_same_weights(jobs, tmp_path, name, options):
    plan = planned(jobs[name], tmp_path / "stopped", **{"epochs": 10} | options)
    with start(plan) as process:
        while not any(plan["checkpoints"].glob("*/checkpoint-*/trainer_state.json")):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.005)
        process.send_signal(signal.SIGTERM)
        assert "told to stop, and saved step" in process.communicate()[1]
    assert process.returncode
    assert not plan["folder"].exists()
    folders = [finish(plan), finish(plan | {"folder": tmp_path / "unbroken"})]
    torch.testing.assert_close(*(load_file(folder / "model.safetensors") for folder in folders), atol=0, rtol=0)
