from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

import tiny
from laysumm import artifacts
from laysumm.models.checkpoints import load_tokenizer
from laysumm.pretraining.examples import Examples, ScatteredOrder, WindowFiles
from laysumm.pretraining.tasks import Sentence, Vocabulary, make_example
from laysumm.text.sentences import split_sentences

MASK, MARK = -1, -2
SENTENCES = [Sentence(list(range(start, start + 10)), []) for start in range(0, 4000, 10)]


def example(task, room, seed=0, sentences=SENTENCES, decode=str):
    return make_example(task, sentences, room, Vocabulary(MASK, MARK, decode), np.random.default_rng(seed))


def parts(source):
    first, last = (index for index, token in enumerate(source) if token == MARK)
    return source[:first], source[first + 1 : last], source[last + 1 :]


def test_permutation_shuffles_a_passage_and_keeps_its_context():
    source, target = example("permutation", 205)
    before, passage, after = parts(source)
    assert before + target + after == list(range(4000))
    assert len(target) == 200
    assert sorted(passage) == target != passage


def test_infilling_hides_three_tenths_in_poisson_spans():
    source, target = example("infilling", 3000)
    before, passage, after = parts(source)
    assert before + target + after == list(range(4000))
    shown = [token for token in passage if token != MASK]
    assert shown == sorted(set(shown) & set(target))
    assert len(shown) == 2100
    spans = [len(list(run)) for hidden, run in groupby(target, lambda token: token not in shown) if hidden]
    assert 900 / passage.count(MASK) == pytest.approx(3, abs=0.3)
    assert 1 - len(spans) / passage.count(MASK) == pytest.approx(np.exp(-3), abs=0.03)


def test_gap_sentences_are_those_with_the_best_rouge_against_the_rest():
    texts = split_sentences(tiny.example_rows("train")[0]["article"])
    sentences = [Sentence([index], []) for index in range(len(texts))]
    source, target = example("gap_sentences", 99, sentences=sentences, decode=lambda tokens: texts[tokens[0]])
    scorer = RougeScorer(["rouge1"], use_stemmer=True)
    scores = [scorer.score(" ".join(texts[:i] + texts[i + 1 :]), t)["rouge1"].fmeasure for i, t in enumerate(texts)]
    assert source == [MASK if index in target else index for index in range(len(texts))]
    assert sorted(scores[index] for index in target) == pytest.approx(sorted(scores)[-round(0.3 * len(texts)) :])


def test_the_next_segment_follows_the_cut():
    source, target = example("next_segment", 55)
    assert source + target == list(range(len(source) + 50))


def test_tasks_are_mixed_by_weight_and_depend_on_the_seed_and_epoch_alone(models):
    tokenizer, text = load_tokenizer(models.bart), "One cell. Two cells. Three cells. Four cells."
    examples = Examples([text] * 400, {"infilling": 3, "next_segment": 1}, tokenizer, None, None, 99, 0)
    sources = [examples[number]["input_ids"].tolist() for number in range(400)]
    assert Counter(tokenizer.mask_token_id in source for source in sources)[True] == pytest.approx(300, abs=25)
    assert [examples[number]["input_ids"].tolist() for number in range(9)] == sources[:9]
    assert [examples[400 + number]["input_ids"].tolist() for number in range(9)] != sources[:9]


@pytest.mark.parametrize("size", [1, 2, 6, 1000])
def test_an_epoch_reads_every_window_once(tmp_path, size):
    for file, numbers in enumerate([range(size // 3), [], range(size // 3, size)]):
        with artifacts.write(tmp_path / str(file), artifacts.WINDOWS, {}) as out:
            out.extend({"id": "", "text": str(number)} for number in numbers)
    windows, order = WindowFiles([tmp_path / name for name in "012"]), ScatteredOrder(size, 0)
    order.epoch = 2
    assert sorted(int(windows[number - 2 * size]) for number in order) == list(range(size))
