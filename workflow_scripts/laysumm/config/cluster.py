"""What each kind of job asks of SLURM. These are the settings of slurm/cluster.yaml."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from laysumm.config.values import AboveZero, Positive, Settings, Whole

Word = Annotated[str, BeforeValidator(str), Field(pattern=r"^[\w.,@-]+$")]


class Job(Settings):
    cores: Positive = 2
    memory_gb: AboveZero = 8
    minutes: Positive = 240


class GpuJob(Job):
    gpus: Whole = 1


class TrainingJob(GpuJob):
    nodes: Positive = 1


class Limits(Settings):
    memory_gb: AboveZero = 256
    minutes: Positive = 1440


class Cluster(Settings):
    account: Word | None = None
    cpu_partition: Word | None = None
    gpu_partition: Word | None = None
    gpu_model: Word | None = None
    limits: Limits = Limits()
    warning_seconds: Annotated[Positive, Field(lt=2**16)] = 600
    cpu: Job = Job()
    gpu: GpuJob = GpuJob()
    pretraining: TrainingJob = TrainingJob()
    fine_tuning: TrainingJob = TrainingJob()
    ranker: TrainingJob = TrainingJob()

    def resources(self, kind: str, attempt: int) -> dict[str, str | int | None]:
        """In the names of Snakemake's SLURM plugin. Memory and time double on each retry."""
        job, growth = getattr(self, kind), 2 ** (attempt - 1)
        gpus, nodes = getattr(job, "gpus", 0), getattr(job, "nodes", 1)
        minutes = max(job.minutes, min(job.minutes * growth, self.limits.minutes))
        warning = min(self.warning_seconds, minutes * 30)  # a short job still gets half of its time
        return {
            "slurm_account": self.account,
            "slurm_partition": self.gpu_partition if gpus else self.cpu_partition,
            "mem_mb": round(1024 * max(job.memory_gb, min(job.memory_gb * growth, self.limits.memory_gb))),
            "runtime": minutes,
            "gres": ":".join(filter(None, ["gpu", self.gpu_model, str(gpus)])) if gpus else None,
            "nodes": nodes,
            # Without this, the plugin would start the job once for each GPU.
            "tasks_per_gpu": 0,
            "tasks": nodes if nodes > 1 else None,
            "mpi": "srun" if nodes > 1 else None,
            "slurm_extra": f"--signal=TERM@{warning}" if isinstance(job, TrainingJob) else None,
        }
