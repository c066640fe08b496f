from statistics import fmean

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

from laysumm.corpus.article import Article
from laysumm.selection.signals import add_cheap_signals, consensus
from laysumm.selection.weights import fit


def test_consensus_is_the_mean_rouge_against_the_others():
    texts = ["Ferns grow in shade.", "Most ferns grow in deep shade.", "Ferns like water.", "Whales sing."]
    scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    expected = [
        fmean(score.fmeasure for other in texts if other != text for score in scorer.score(other, text).values())
        for text in texts
    ]
    assert consensus(texts) == pytest.approx(expected)
    assert consensus(texts[:1]) == [0]


def test_signals_of_a_plain_and_a_dense_candidate():
    plain = {"text": "The 12 ferns grew well.", "relevance": 0.2, "readability": 0.4, "factuality": 0.4}
    dense = {"text": "Approximately 90 pteridophytes expressed PHY3 constitutively."}
    add_cheap_signals(Article("a", "Ferns", "We grew twelve ferns."), [plain, dense])
    assert plain["ranker"] == pytest.approx(0.3)
    assert plain["predicted"]["readability"] == 0.4
    assert plain["readability"] > dense["readability"]
    assert (plain["unsupported"], dense["unsupported"]) == (0, 2)


def test_fitted_weights_are_those_that_made_the_scores():
    generator, weights = np.random.default_rng(0), [0.3, 0.5, 0, 0.1, -0.02]
    # Each article has a level of its own, which no signal explains.
    pools = [(signals, signals @ weights + generator.normal()) for signals in generator.uniform(size=(20, 10, 5))]
    assert fit(pools) == pytest.approx(weights, abs=1e-9)


def test_no_fitted_weight_counts_against_its_meaning():
    pools = [(signals, signals @ [-1, 1, 0, 0, 1]) for signals in np.random.default_rng(0).uniform(size=(20, 10, 5))]
    ranker, agreement, _, _, unsupported = fit(pools)
    assert ranker == unsupported == 0 < agreement
