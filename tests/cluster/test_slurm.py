"""The whole workflow through the profile, on a real SLURM of two nodes, with its trainings interrupted."""

import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import torch
import yaml
from safetensors.torch import load_file

import tiny

SNAKEMAKE = [sys.executable, "-m", "snakemake", "-s", tiny.ROOT / "Snakefile"]
QUICK_STATUS = ["--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=1"]
SMALL = {"cores": 1, "memory_gb": 1, "minutes": 20}
CLUSTER = {
    "cpu_partition": "cpu",
    "gpu_partition": "gpu",
    "cpu": SMALL,
    **dict.fromkeys(["gpu", "fine_tuning", "ranker"], SMALL | {"gpus": 1}),
    "pretraining": SMALL | {"gpus": 2, "nodes": 2},
    "warning_seconds": 300,
}


def slurm(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def jobs_of(rule):
    found = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in slurm("scontrol", "-o", "show", "job").splitlines()]
    return [job for job in found if re.fullmatch(rf"rule_{rule}(_wildcards.*)?", job.get("Comment", ""))]


@pytest.fixture(scope="module")
def cluster():
    script = Path(__file__).with_name("local-slurm.sh")
    subprocess.run([script, "start"], check=True)
    yield
    subprocess.run([script, "stop"], check=True)


@pytest.fixture(scope="module")
def pubmed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baseline")
    records = "".join(tiny.pubmed_record(n, "", row["article"]) for n, row in enumerate(tiny.example_rows("test")))
    (folder / "part.xml.gz").write_bytes(gzip.compress(f"<Set>{records}</Set>".encode()))
    with tiny.served(folder) as address:
        yield f"{address}/"


@pytest.fixture(scope="module")
def run(cluster, pubmed, tmp_path_factory, models):
    folder, short = tmp_path_factory.mktemp("cluster"), {"min_tokens": 20, "max_tokens": 40}
    training = {"epochs": 40, "batch_size": 1, "accumulation": 2}
    config = {
        "precision": "float32",
        "datasets": {"journal": {"source": str(tiny.EXAMPLE / "train.jsonl"), "shares": {"test": 0}}},
        "pretraining": {
            "model": str(models.bart),
            "sources": {"pubmed": pubmed},
            "windows": {"max_tokens": 512},
            "training": training | {"epochs": 12},
        },
        "systems": {"M1": {"start_from": "pretraining", "training": training | {"patience": 99}}},
        "candidates": {"samples": short | {"count": 2}},
        "ranker": {"model": str(models.roberta), "labels": {"relevance": ["rouge"]}, "training": {"epochs": 1}},
        "submissions": {"S2": {"systems": ["M1"], "select": "ranker"}},
        "metrics": {"report": ["rouge"], "support": {"model": str(models.nli)}},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    shutil.copytree(tiny.ROOT / "slurm", folder / "slurm")
    (folder / "slurm/cluster.yaml").write_text(yaml.safe_dump(CLUSTER))
    command = [*SNAKEMAKE, "--profile", "slurm", *QUICK_STATUS, "--seconds-between-status-checks=1"]
    with (folder / "output").open("w") as output:
        workflow = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        try:
            seen = Watcher(folder, workflow).interrupt_the_trainings()
        finally:
            workflow.kill()
    assert workflow.returncode == 0, (folder / "output").read_text()
    return SimpleNamespace(folder=folder, config=config, results=folder / "results", jobs=seen)


class Watcher:
    def __init__(self, folder, workflow):
        self.folder, self.workflow, self.jobs, self.end = folder, workflow, {}, time.monotonic() + 900

    def interrupt_the_trainings(self):
        pretraining = self.frozen_after_a_save("pretrain", "pretraining/model.checkpoints")
        slurm("scancel", "--signal=TERM", pretraining.id)  # as a preemption's grace time begins
        self.thaw_once_signalled(pretraining)

        fine_tuning = self.frozen_after_a_save("fine_tune", "models/journal/M1.checkpoints")
        slurm("scontrol", "update", f"JobId={fine_tuning.id}", "TimeLimit=4")  # the warning is now due
        self.thaw_once_signalled(fine_tuning)

        for process in self.frozen_after_a_save("fine_tune", "models/journal/M1.checkpoints").processes:
            process.kill()
        while self.workflow.poll() is None:
            self.note_jobs()
            time.sleep(1)
        self.note_jobs()
        return self.jobs

    def frozen_after_a_save(self, rule, checkpoints):
        """Held still, so that a tiny training lasts as long as the test needs."""

        def saved():
            return set((self.folder / "results" / checkpoints).glob("*/checkpoint-*/trainer_state.json"))

        before = saved()
        self.wait(lambda: saved() - before)
        stage = [
            process
            for process in psutil.process_iter(["cmdline", "cwd", "name"])
            if process.info["cwd"] == str(self.folder) and process.info["name"] != "srun"
            if re.search(r"run_stage\.py$|training\.processes", " ".join(process.info["cmdline"]))
        ]
        job = jobs_of(rule)[-1]["JobId"]
        leaves = [one for one in stage if one.environ().get("SLURM_JOB_ID") == job and not one.children()]
        for process in leaves:
            process.suspend()
        assert leaves
        return SimpleNamespace(id=job, rule=rule, processes=leaves)

    def thaw_once_signalled(self, job):
        def is_signalled(process):
            pending = re.search(r"ShdPnd:\s+(\w+)", Path(f"/proc/{process.pid}/status").read_text())[1]
            return int(pending, 16) >> (signal.SIGTERM - 1) & 1

        self.wait(lambda: all(map(is_signalled, job.processes)))
        for process in job.processes:
            process.resume()
        self.wait(lambda: jobs_of(job.rule)[-1]["JobState"] == "PENDING", pause=0.2)
        # SLURM would hold it for two minutes.
        slurm("scontrol", "update", f"JobId={job.id}", "StartTime=now", "TimeLimit=20")

    def wait(self, condition, pause=0.02):
        self.note_jobs()
        while not condition():
            assert self.workflow.poll() is None, (self.folder / "output").read_text()
            assert time.monotonic() < self.end
            time.sleep(pause)

    def note_jobs(self):
        assert time.monotonic() < self.end
        self.jobs |= {job["JobId"]: job for job in jobs_of(r"\w+")}


def asked(run, rule):
    return [job for job in run.jobs.values() if re.fullmatch(rf"rule_{rule}(_wildcards.*)?", job["Comment"])]


def test_the_run_ends_with_a_submission_and_a_report(run):
    assert (run.results / "submissions/S2/validation/journal.txt").read_text().strip()
    assert (run.results / "report.html").exists()


@pytest.mark.parametrize("rule", ["fine_tune", "decode", "label", "train_ranker", "rank"])
def test_a_rule_that_runs_a_model_asks_for_a_gpu(run, rule):
    assert {(job["Partition"], job["TresPerNode"]) for job in asked(run, rule)} == {("gpu", "gres:gpu:1")}


@pytest.mark.parametrize("rule", ["split_corpus", "windows", "select", "score", "report"])
def test_the_others_go_to_the_cpu_partition(run, rule):
    assert {(job["Partition"], job.get("TresPerNode")) for job in asked(run, rule)} == {("cpu", None)}


def test_a_download_runs_on_the_submitting_host(run):
    assert list(run.results.glob("downloads/listings/*/*/part.xml.gz"))
    assert not asked(run, r"download\w+")


def test_pretraining_spans_both_nodes_and_is_requeued(run):
    [job], log = asked(run, "pretrain"), (run.results / "logs/pretrain.log").read_text()
    assert (job["NumNodes"], job["TresPerNode"], job["Restarts"]) == ("2", "gres:gpu:2", "1")
    assert set(re.findall(r"process \d of 2 runs on (\w+)", log)) == {"n1", "n2"}
    assert "resuming from" in log


def test_a_time_limit_spends_no_retry_and_a_kill_doubles_memory_and_time(run):
    jobs = [(job["Restarts"], job["MinMemoryNode"], job["TimeLimit"]) for job in asked(run, "fine_tune")]
    assert jobs == [("1", "1G", "00:20:00"), ("0", "2G", "00:40:00")]
    assert "resuming from" in (run.results / "logs/fine_tune/journal/M1.log").read_text()


def test_the_weights_are_those_of_an_unbroken_run_on_one_machine(run, tmp_path):
    run.config["pretraining"]["training"]["processes"] = 2
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(run.config))
    command = [*SNAKEMAKE, "--cores=1", "results/models/journal/M1"]
    subprocess.run(command, cwd=tmp_path, check=True, env=os.environ | {"HF_HUB_OFFLINE": "1"})
    for model in ("pretraining/model", "models/journal/M1"):
        weights = (load_file(root / "results" / model / "model.safetensors") for root in (run.folder, tmp_path))
        torch.testing.assert_close(*weights, atol=0, rtol=0)
