"""Typed settings. An unknown key, a wrong type or a missing file is an error that names the key."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, ValidationError, model_validator

from laysumm.config.datasets import Dataset
from laysumm.config.knowledge import Keywords, Knowledge
from laysumm.config.metrics import MetricName, Metrics
from laysumm.config.pretraining import PRETRAINED, Pretraining
from laysumm.config.selection import Ranker, Submission
from laysumm.config.systems import Candidates, Llm, PromptedSystem, System, TrainedSystem
from laysumm.config.values import Name, Precision, Settings, Whole
from laysumm.errors import InputError

REFERENCES = "references"  # scored like a submission, where a metric needs no reference
ABSTRACTS = "abstracts"  # the baseline, scored like a submission
ALL_DATASETS = "all"
DEFAULT_JUDGE = Llm(model="google/flan-t5-base", concurrency=16)

S = TypeVar("S", bound=Settings)


class Config(Settings):
    results: Path = Path("results")
    seed: Annotated[Whole, Field(lt=2**32)] = 0
    precision: Precision = "auto"
    datasets: dict[Name, Dataset] = Field(min_length=1)
    llms: dict[Name, Llm] = {}
    keywords: Keywords = Keywords()
    knowledge: dict[Name, Knowledge] = {}
    pretraining: Pretraining | None = None
    systems: dict[Name, System] = Field(min_length=1)
    candidates: Candidates = Candidates()
    ranker: Ranker | None = None
    submissions: dict[Name, Submission] = Field(min_length=1)
    metrics: Metrics = Metrics()

    def uses_ranker(self, submission: Submission) -> bool:
        weighed = submission.select == "combined" and submission.weights.ranker != 0
        return self.ranker is not None and (submission.select == "ranker" or weighed)

    def uses_support(self, submission: Submission) -> bool:
        return submission.revises or (submission.select == "combined" and submission.weights.support != 0)

    def selection_options(self, submission: Submission) -> dict[str, Any]:
        """Only the settings that this submission's choice depends on."""
        return {
            "method": submission.select,
            "weights": submission.weights,
            "shortlist": submission.shortlist,
            "revision": submission.revision if submission.revises else None,
            "support": self.metrics.support if self.uses_support(submission) else None,
            "seed": self.seed if submission.select == "random" else 0,
        }

    def judge(self, knowledge: str) -> Llm:
        """The LLM that filters this source's concepts."""
        chosen = self.knowledge[knowledge].filter
        return self.llms[chosen.llm] if chosen and chosen.llm else DEFAULT_JUDGE

    def trained_on(self, dataset: str) -> str:
        """The dataset whose models summarise this one."""
        return self.datasets[dataset].trained_on or dataset

    @property
    def own_datasets(self) -> list[str]:
        """Those that have models of their own. The others are batches of new papers."""
        return [name for name, dataset in self.datasets.items() if not dataset.trained_on]

    @property
    def trainable_datasets(self) -> list[str]:
        return [name for name, dataset in self.datasets.items() if "train" in dataset.given_splits]

    @property
    def pretraining_datasets(self) -> list[str]:
        named = self.pretraining.datasets if self.pretraining else []
        return self.trainable_datasets if named is None else named

    @property
    def glossaries(self) -> list[str]:
        """The sources of knowledge that are indexed on disk, and whose text may be shown."""
        return [name for name, source in self.knowledge.items() if source.glossary or source.dumps]

    @property
    def ranked(self) -> list[Submission]:
        return [submission for submission in self.submissions.values() if self.uses_ranker(submission)]

    @property
    def needed_metrics(self) -> list[MetricName]:
        needed = set(self.metrics.report)
        if self.ranker and self.ranked:
            needed.update(self.ranker.labels.metrics)
        if any(map(self.uses_support, self.submissions.values())):
            needed.add("support")
        return sorted(needed)

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        for key, reserved in [("submissions", REFERENCES), ("submissions", ABSTRACTS), ("datasets", ALL_DATASETS)]:
            if reserved in getattr(self, key):
                raise ValueError(f"{key}.{reserved}: the scores use this name; choose another")
        for name, submission in self.submissions.items():
            _require(f"submissions.{name}.systems", submission.systems, self.systems, "systems")
            if submission.select == "ranker" and self.ranker is None:
                raise ValueError(f"submissions.{name}.select: there is no ranker; add a ranker section")
        for name, system in self.systems.items():
            if isinstance(system, PromptedSystem):
                _require(f"systems.{name}.llm", [system.llm], self.llms, "llms")
        if self.ranker:
            _require("ranker.variants.llms", self.ranker.variants.llms, self.llms, "llms")
            if not self.ranker.own_candidates and not self.ranker.variants.llms:
                raise ValueError("ranker: nothing to learn from; set own_candidates or variants.llms")
        return self

    @model_validator(mode="after")
    def _knowledge_resolves(self) -> Self:
        for name, source in self.knowledge.items():
            if source.filter and source.filter.llm:
                _require(f"knowledge.{name}.filter.llm", [source.filter.llm], self.llms, "llms")
        for name, system in self.systems.items():
            if isinstance(system, TrainedSystem):
                key, uses = f"systems.{name}.knowledge", system.knowledge
                _require(key, filter(None, [uses.definitions, uses.graph]), self.knowledge, "sources of knowledge")
                if uses.definitions and self.knowledge[uses.definitions].umls:
                    raise ValueError(f"{key}.definitions: UMLS text is licensed, and a model could copy it out")
        return self

    @model_validator(mode="after")
    def _training_has_data(self) -> Self:
        used = {name: self.systems[name] for submission in self.submissions.values() for name in submission.systems}
        trained = [name for name, system in used.items() if isinstance(system, TrainedSystem) and system.train]
        for name, dataset in self.datasets.items():
            _require(f"datasets.{name}.trained_on", filter(None, [dataset.trained_on]), self.own_datasets, "datasets")
            if trained and not dataset.trained_on and "train" not in dataset.given_splits:
                raise ValueError(f"datasets.{name}.source: no train file, but systems.{trained[0]} is to be trained")
        if self.ranked and not any(dataset.serves_ranker for dataset in self.datasets.values()):
            raise ValueError("ranker: it needs a dataset with a train file, and held_out ranker and tuning above 0")
        return self

    @model_validator(mode="after")
    def _starts_resolve(self) -> Self:
        models: dict[str, TrainedSystem | Pretraining] = {
            name: system for name, system in self.systems.items() if isinstance(system, TrainedSystem)
        }
        if self.pretraining:
            models[PRETRAINED] = self.pretraining
            _require("pretraining.datasets", self.pretraining_datasets, self.trainable_datasets, "datasets with train")
            if not self.pretraining.sources and not self.pretraining_datasets:
                raise ValueError("pretraining: no text to learn from; give sources or datasets")
            for name in self.pretraining.sources.keys() & self.datasets.keys():
                raise ValueError(f"pretraining.sources.{name}: a dataset has this name; choose another")
        if PRETRAINED in self.systems:
            raise ValueError(f"systems.{PRETRAINED}: start_from uses this name; choose another")
        for name, system in models.items():
            key, chain = f"systems.{name}.start_from", [name]
            while start := getattr(models[chain[-1]], "start_from", None):
                _require(key, [start], models, "models")
                if start in chain:
                    raise ValueError(f"{key}: it leads back to {start}")
                if (models[start].architecture, system.architecture) == ("led", "bart"):
                    raise ValueError(f"{key}: {start} is LED, which cannot run as bart")
                chain.append(start)
        return self


def _require(key: str, names: Iterable[str], known: Collection[str], section: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{key}: {name} is not among the {section} ({', '.join(known) or 'there are none'})")


def check(kind: type[S], raw: object, context: str | None = None) -> S:
    try:
        return kind.model_validate(raw, context=context)
    except ValidationError as error:
        problems = "".join(f"\n  {_describe(problem)}" for problem in error.errors())
        raise InputError(f"The settings are not valid:{problems}") from None


def _describe(problem: Mapping[str, Any]) -> str:
    key = ".".join(str(part) for part in problem["loc"] if not str(part).startswith("["))
    # The value is not repeated, because it might be a secret.
    cause = {
        "extra_forbidden": "unknown key",
        "missing": "missing key",
        "model_type": "expected keys and values",
    }.get(problem["type"], problem["msg"].removeprefix("Value error, "))
    return f"{key}: {cause}" if key else cause
