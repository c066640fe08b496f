"""Our metrics and the original packages, on one system's summaries of the 241 eLife validation articles."""

import os
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from types import ModuleType

import pyphen

from benchmarks.timing import Work
from laysumm import downloads
from laysumm.commands.evaluation_files import read_cases
from laysumm.config.metrics import Metrics
from laysumm.metrics import readability, rouge, suite
from laysumm.metrics.case import Case


def _cases() -> list[Case]:
    data = Path(os.environ["LAYSUMM_TEST_DATA"])
    return read_cases(data / "metrics" / "mixtral_elife_val.txt", data / "elife" / "val.parquet")


def ours(*figures: tuple[str, str]) -> Work:
    """Each figure is a metric and one of its values. Like the peers, it starts with empty caches and no model."""
    cases = _cases()

    def mean(metric: str, value: str) -> float:
        return fmean(
            result.values[value] for _, result in suite.run(suite.load(metric, Metrics(), downloads.fetch), cases)
        )

    def work() -> dict[str, float]:
        pyphen.hdcache.clear()
        for function in [*vars(readability).values(), *vars(rouge).values()]:
            if hasattr(function, "cache_clear"):
                function.cache_clear()
        return {value: mean(metric, value) for metric, value in figures}

    return work


def rouge_score_and_textstat() -> Work:
    """It is handed its sentences, already split."""
    from rouge_score.rouge_scorer import RougeScorer

    if not find_spec("pkg_resources"):  # gone from setuptools, but textstat 0.7.3 opens its word list with it
        module = sys.modules["pkg_resources"] = ModuleType("pkg_resources")
        vars(module)["resource_stream"] = lambda package, name: files(package).joinpath(name).open("rb")
    from textstat.textstat import textstatistics

    cases = _cases()
    split = [(rouge.one_sentence_a_line(case.summary), rouge.one_sentence_a_line(case.reference)) for case in cases]

    def work() -> dict[str, float]:
        pyphen.hdcache.clear()
        scorer, textstat = RougeScorer(list(rouge.OFFICIAL), use_stemmer=True), textstatistics()
        formulas = [textstat.flesch_kincaid_grade, textstat.dale_chall_readability_score, textstat.coleman_liau_index]
        grades = [[formula(case.summary) for formula in formulas] for case in cases]
        rouge1 = fmean(scorer.score(*pair)["rouge1"].fmeasure for pair in split)
        return {"ROUGE1": rouge1, "FKGL": fmean(row[0] for row in grades)}

    return work


def bert_score() -> Work:
    from bert_score import score

    cases, settings = _cases(), Metrics().bertscore
    texts = [case.summary for case in cases], [case.reference for case in cases]
    options = {"model_type": str(downloads.fetch(settings.model)), "num_layers": settings.layer, "batch_size": 8}
    return lambda: {"BERTScore": float(score(*texts, **options)[2].mean())}
