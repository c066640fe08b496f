import numpy as np
import pytest
from scipy import stats

from laysumm.metrics.statistics import figures, interval, paired_test

NAMES = ["ROUGE1", "ROUGE2", "ROUGEL", "BERTScore", "FKGL", "DCRS", "CLI", "LENS", "AlignScore", "SummaC"]
M1 = dict(zip(NAMES, [0.4888, 0.1452, 0.4360, 0.8590, 13.67, 10.85, 14.47, 49.00, 0.7700, 0.5997], strict=True))


def test_table_3_of_ahuir_et_al():
    found = figures([[M1]])
    aspects = [found[name][0] for name in ("Relevance", "Readability", "Factuality", "hm-score")]
    assert aspects == pytest.approx([48.23, 38.51, 68.49, 48.94], abs=0.006)


def test_an_aspect_from_other_metrics_says_which():
    found = figures([[{"ROUGE1": 0.5, "BERTScore[tiny]": 0.7, "FKGL": 25, "CLI": 10, "Support": 0.6}]])
    assert {name: figure[0] for name, figure in found.items() if "(" in name} == {
        "Relevance (ROUGE1, BERTScore[tiny])": pytest.approx(60),
        "Readability (FKGL, CLI)": pytest.approx(25),
        "Factuality (Support)": pytest.approx(60),
        "hm-score (ROUGE1, BERTScore[tiny], FKGL, CLI, Support)": pytest.approx(3 / (2 / 60 + 1 / 25)),
    }
    assert not {"Relevance", "Readability", "Factuality", "hm-score"} & found.keys()


def test_datasets_count_equally_and_unscored_articles_not_at_all():
    assert figures([[{"Words": 1}] * 9 + [{}], [{"Words": 3}]])["Words"][0] == 2


def test_intervals_and_paired_tests_agree_with_the_t_distribution():
    rng = np.random.default_rng(0)
    first = rng.normal(50, 10, 300)
    second = first - rng.normal(0.15, 1, 300)
    a, b = (figures([[{"Words": value} for value in values]])["Words"] for values in (first, second))
    expected = stats.ttest_1samp(first, 0).confidence_interval()
    assert [interval(a)["low"], interval(a)["high"]] == pytest.approx(expected, abs=0.15)
    ours, theirs = paired_test(a, b), stats.ttest_rel(first, second)
    assert [ours["low"], ours["high"]] == pytest.approx(theirs.confidence_interval(), abs=0.015)
    assert ours["p"] == pytest.approx(theirs.pvalue, abs=0.015)
    assert paired_test(a, a)["p"] == 1
