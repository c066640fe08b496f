import numpy as np
import pytest

from laysumm import artifacts
from laysumm.ranking.learn import split_by_article
from laysumm.ranking.quality import assess, measure


def test_the_measures_of_one_pool():
    picked, chance, oracle, gain, spearman = measure(np.array([0.2, 0.4, 0.8]), np.array([0.1, 0.9, 0.5]))
    assert [picked, chance, oracle, gain, spearman] == pytest.approx([0.5, 7 / 12, 1, -1 / 12, 0.5])


def write(path, values):
    with artifacts.write(path, artifacts.LABELS, {}) as out:
        out.extend(
            {"id": str(article), "system": "M1", "decoding": "samples", "number": number, "text": ""}
            | dict(zip(artifacts.ASPECTS, aspects, strict=True))
            for article, pool in enumerate(values)
            for number, aspects in enumerate(pool)
        )
    return path


def test_a_perfect_ranker_beats_chance_and_a_blind_one_does_not(tmp_path):
    truth, noise = np.random.default_rng(0).uniform(0.2, 0.8, (2, 40, 10, 3))
    labels, gains = write(tmp_path / "labels", truth), {}
    for name, predicted in [("perfect", truth), ("blind", noise)]:
        assess([labels], [write(tmp_path / name, predicted)], tmp_path / "report")
        report = {(row["aspect"], row["measure"], row["picker"]): row for row in artifacts.read(tmp_path / "report")}
        gains[name] = report["hm-score", "NDCG@1", "ranker - random"]
        assert (report["hm-score", "NDCG@1", "ranker"]["value"] == 1) == (name == "perfect")
    assert gains["perfect"]["low"] > 0
    assert gains["blind"]["low"] < 0 < gains["blind"]["high"]


def test_an_articles_texts_are_all_on_one_side_of_the_split():
    learning, stopping = split_by_article([[(article, group) for group in range(3)] for article in range(30)], seed=0)
    assert (len(learning), len(stopping)) == (81, 9)
    assert not {article for article, _ in learning} & {article for article, _ in stopping}
