import yaml

from laysumm.config import check
from laysumm.config.cluster import Cluster
from tiny import ROOT


def test_memory_and_time_double_on_a_retry_up_to_the_limits():
    cluster = check(Cluster, yaml.safe_load((ROOT / "slurm/cluster.yaml").read_text()))
    asked = [cluster.resources("fine_tuning", attempt) for attempt in (1, 2, 3, 5)]
    assert [(one["mem_mb"] // 1024, one["runtime"]) for one in asked] == [
        (32, 480),
        (64, 960),
        (128, 1440),
        (256, 1440),
    ]


def test_the_account_and_gpu_model_are_asked_for_and_no_gpu_means_the_cpu_partition():
    given = {"account": 4711, "gpu_model": "a100", "cpu_partition": "small", "ranker": {"gpus": 0, "minutes": 4}}
    gpu, ranker = (check(Cluster, given).resources(kind, 1) for kind in ("gpu", "ranker"))
    assert (gpu["slurm_account"], gpu["gres"]) == ("4711", "gpu:a100:1")
    assert (ranker["slurm_partition"], ranker["gres"], ranker["slurm_extra"]) == ("small", None, "--signal=TERM@120")
