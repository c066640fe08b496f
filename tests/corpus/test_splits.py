from collections import Counter

import pytest

from laysumm import artifacts
from laysumm.config.datasets import TRAINING_SPLITS, HeldOut, Shares
from laysumm.corpus.splits import draw_splits, read_evaluation_split, split_corpus
from laysumm.errors import InputError
from tiny import example_rows, write_jsonl


def split(folder, train, validation):
    evaluation = folder / "validation.articles"
    read_evaluation_split(write_jsonl(folder / "val.jsonl", validation), evaluation, folder / "validation.references")
    articles, references = (
        [folder / f"{name}.{kind}" for name in TRAINING_SPLITS] for kind in ("articles", "references")
    )
    split_corpus(
        write_jsonl(folder / "train.jsonl", train), articles, references, HeldOut(), 0, evaluation=[evaluation]
    )
    ids = [[row["id"] for row in artifacts.read(path)] for path in articles]
    assert ids == [[row["id"] for row in artifacts.read(path)] for path in references]
    return ids, artifacts.metadata(articles[0])["counts"]


def test_evaluation_articles_never_reach_training(tmp_path):
    train, validation = example_rows("train"), example_rows("validation")
    validation[2]["id"] = "elife-123-v1"
    again = [
        validation[0] | {"id": "spaced", "title": "", "article": validation[0]["article"].upper().replace(".", " .")},
        validation[1] | {"id": "revised", "article": "A revised abstract."},
        {"id": "elife-123-v2", "article": "Another version.", "summary": "Text."},
        train[0] | {"id": "twin"},
    ]
    ids, counts = split(tmp_path, train + again, validation)
    assert counts == {"left out: also in an evaluation split": 3, "left out: repeated in train": 1}
    assert [len(part) for part in ids] == [14, 2, 2, 2]
    assert sorted(id_ for part in ids for id_ in part) == [row["id"] for row in train]


@pytest.mark.parametrize("id_form", ["{}", "row-{}"])
def test_ids_that_only_count_rows_identify_no_article(tmp_path, id_form):
    train, validation = (
        [row | {"id": id_form.format(i)} for i, row in enumerate(example_rows(name))]
        for name in ("train", "validation")
    )
    assert split(tmp_path, train, validation)[1] == {}


def test_slices_do_not_depend_on_the_order_of_rows(tmp_path):
    train, validation = example_rows("train"), example_rows("validation")
    forwards, backwards = (split(tmp_path, rows, validation)[0] for rows in (train, train[::-1]))
    assert list(map(sorted, forwards)) == list(map(sorted, backwards))


def test_a_bad_row_leaves_no_artifact(tmp_path):
    with pytest.raises(InputError, match="row 5"):
        split(tmp_path, [], [*example_rows("validation"), {"article": 1}])
    assert [path.name for path in tmp_path.iterdir()] == ["val.jsonl"]


def test_drawn_splits_follow_their_shares_and_stay_as_a_corpus_grows():
    ids = [f"paper {number}" for number in range(2000)]
    drawn = draw_splits(ids, Shares(validation=0.2, test=0.1), 0)
    assert Counter(drawn.values()) == pytest.approx({"validation": 400, "test": 200}, rel=0.15)
    assert draw_splits(ids[:500], Shares(validation=0.2, test=0.1), 0).items() <= drawn.items()
    assert draw_splits(ids, Shares(validation=0.2, test=0.1), 1) != drawn
    assert sorted(draw_splits(ids[:3], Shares(validation=0.01, test=0.01), 0).values()) == ["test", "validation"]
