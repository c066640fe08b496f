"""Our metrics against the original packages, on one system's summaries of the 241 eLife validation articles."""

import os
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from types import ModuleType

from benchmarks.timing import Contest
from laysumm import downloads
from laysumm.commands.evaluation_files import read_cases
from laysumm.config.metrics import Metrics
from laysumm.metrics import readability, rouge, suite
from laysumm.metrics.case import Case


def _cases() -> list[Case]:
    data = Path(os.environ["LAYSUMM_TEST_DATA"])
    return read_cases(data / "metrics" / "mixtral_elife_val.txt", data / "elife" / "val.parquet")


def _mean(metric: str, value: str, cases: list[Case]) -> float:
    scorer = suite.load(metric, Metrics(), downloads.fetch)
    return fmean(result.values[value] for _, result in suite.run(scorer, cases))


def rouge_and_readability() -> Contest:
    """Both sides start each run with empty caches. The peer is handed its sentences, already split."""
    from rouge_score.rouge_scorer import RougeScorer

    if not find_spec("pkg_resources"):  # gone from setuptools, but textstat 0.7.3 opens its word list with it
        module = sys.modules["pkg_resources"] = ModuleType("pkg_resources")
        vars(module)["resource_stream"] = lambda package, name: files(package).joinpath(name).open("rb")
    import pyphen
    from textstat.textstat import textstatistics

    cases = _cases()
    split = [(rouge.one_sentence_a_line(case.summary), rouge.one_sentence_a_line(case.reference)) for case in cases]

    def ours() -> list[float]:
        pyphen.hdcache.clear()
        for module in (readability, rouge):
            for function in vars(module).values():
                if hasattr(function, "cache_clear"):
                    function.cache_clear()
        return [_mean("rouge", "ROUGE1", cases), _mean("readability", "FKGL", cases)]

    def peer() -> list[float]:
        pyphen.hdcache.clear()
        scorer, textstat = RougeScorer(list(rouge.OFFICIAL), use_stemmer=True), textstatistics()
        formulas = [textstat.flesch_kincaid_grade, textstat.dale_chall_readability_score, textstat.coleman_liau_index]
        grades = [[formula(case.summary) for formula in formulas] for case in cases]
        return [fmean(scorer.score(*pair)["rouge1"].fmeasure for pair in split), fmean(row[0] for row in grades)]

    return Contest("rouge-score and textstat", ours, peer, warm_up=False, shows_results=True)


def bertscore() -> Contest:
    """Both times include loading roberta-large."""
    import bert_score

    cases, settings = _cases(), Metrics().bertscore
    folder = str(downloads.fetch(settings.model))

    def peer() -> float:
        texts = [case.summary for case in cases], [case.reference for case in cases]
        return float(bert_score.score(*texts, model_type=folder, num_layers=settings.layer, batch_size=8)[2].mean())

    return Contest(
        "bert-score", lambda: _mean("bertscore", "BERTScore", cases), peer, warm_up=False, shows_results=True
    )
