import pytest

from laysumm import artifacts
from laysumm.config.metrics import Support
from laysumm.config.selection import Weights
from laysumm.selection.choose import choose

TEXTS = [
    "Photomorphogenetic irradiation necessitates pteridophyte expansion.",
    "Ferns open in blue light, not in red light.",
    "Ferns open in blue light.",
    "The cat sat on a box. It had two big red hats on.",
]
PREDICTIONS = [(0.5, 0.5, 0.5), (0.9, 0.9, 0.1), (0.4, 0.4, 0.4), (0.3, 0.3, 0.3)]


@pytest.fixture
def selection(tmp_path, checker, monkeypatch):
    monkeypatch.setattr("laysumm.selection.choose.Checker", lambda *_: checker)
    articles, rankings, *outputs = (tmp_path / name for name in "abcde")
    with artifacts.write(articles, artifacts.ARTICLES, {}) as out:
        out.add(vars(checker.article))
    with artifacts.write(rankings, artifacts.RANKINGS, {}) as out:
        for number, (text, predicted) in enumerate(zip(TEXTS, PREDICTIONS, strict=True)):
            row = {"id": "ferns", "system": "M1", "decoding": "samples", "number": number, "text": text}
            out.add(row | dict(zip(artifacts.ASPECTS, predicted, strict=True)))

    def of(method, **weights):
        weights = Weights(**dict.fromkeys(artifacts.SIGNALS, 0) | weights)
        choose(articles, [rankings], *outputs, method, weights, 2, None, Support(), tmp_path, tmp_path, 0)
        pool, [chosen] = list(artifacts.read(outputs[0])), artifacts.read(outputs[2])
        [winner] = [row for row in pool if row["chosen"]]
        assert chosen["summary"] == winner["text"]
        return winner, pool

    return of


def test_the_ranker_goes_by_the_harmonic_mean(selection):
    assert selection("ranker")[0]["number"] == 0


@pytest.mark.parametrize(
    ("weights", "numbers"),
    [({"ranker": 1}, [0]), ({"readability": 1}, [3]), ({"readability": 1, "unsupported": -1}, [1, 2])],
)
def test_weights_decide_the_winner(selection, weights, numbers):
    assert selection("combined", **weights)[0]["number"] in numbers


def test_only_the_shortlist_is_checked_and_the_winner_says_why(selection, checker):
    checker.contradicted = {selection("consensus")[0]["text"]}
    winner, pool = selection("combined", consensus=0.1, support=1)
    assert {winner["text"]} == set(TEXTS[1:3]) - checker.contradicted
    assert [row["support"] is not None for row in pool] == [False, True, True, False]
    assert all(row[signal] is not None for row in pool for signal in ("ranker", "consensus", "readability"))
    assert winner["why"].startswith("ahead of M1 samples")
    assert ": support +" in winner["why"]
