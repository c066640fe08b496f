import gzip
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiny
from laysumm import artifacts
from laysumm.config.pretraining import Windows
from laysumm.corpus.splits import read_evaluation_split
from laysumm.corpus.windows import CONTROL_TOKENS, cut_windows, sentences_of
from laysumm.models.checkpoints import load_tokenizer
from laysumm.pretraining.examples import Examples
from laysumm.pretraining.tasks import TASKS
from laysumm.pretraining.windowing import make_windows
from laysumm.text.landmarks import landmark_positions

tokenizer_in = cache(load_tokenizer)
words = st.sampled_from(["a", "the", "cells", "Grow.", "It", "x" * 70, "</s>", "<mask>", "β細胞", "e.g.", "\t"])
documents = st.lists(st.lists(words, max_size=40).map(" ".join), max_size=12).map("\n".join)
shapes = st.builds(
    Windows,
    max_words=st.integers(1, 60),
    max_tokens=st.integers(16, 300),
    landmark_words=st.none() | st.integers(1, 9),
    overlap=st.sampled_from([0, 0.3, 1]),
)
quickly = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def cut(models, text, shape):
    tokenizer = tokenizer_in(models.bart)
    return list(
        cut_windows(text, shape, lambda texts: [len(tokenizer.encode(t, add_special_tokens=False)) for t in texts])
    )


def fits(models, window, shape):
    sentences = sentences_of(window)
    tokens = sum(map(len, tokenizer_in(models.bart)(sentences, add_special_tokens=False)["input_ids"]))
    landmarks = len(landmark_positions(sentences, shape.landmark_words)) if shape.landmark_words else 0
    return len(window.split()) <= shape.max_words and tokens + landmarks + CONTROL_TOKENS <= shape.max_tokens


@quickly
@given(documents, shapes)
def test_windows_fit_are_full_and_lose_no_text(models, text, shape):
    assert all(fits(models, window, shape) for window in cut(models, text, shape))
    windows = cut(models, text, shape.model_copy(update={"overlap": 0}))
    assert "".join("".join(windows).split()) == "".join(text.split())
    for window, following in pairwise(windows):
        assert not fits(models, window + "\n" + following.split("\n")[0], shape)


@quickly
@given(st.lists(st.integers(1, 10), min_size=1, max_size=30), st.sampled_from([0, 0.3, 1]))
def test_each_window_has_a_new_line_and_as_much_overlap_as_is_allowed(models, lengths, overlap):
    lines = [" ".join([str(number)] * length) for number, length in enumerate(lengths)]
    windows = cut(models, "\n".join(lines), Windows(max_words=20, overlap=overlap))
    spans = [(int(window.split()[0]), int(window.split()[-1]) + 1) for window in windows]
    assert windows == ["\n".join(lines[start:end]) for start, end in spans]
    assert (spans[0][0], spans[-1][1]) == (0, len(lines))
    for (_, end), (start, next_end) in pairwise(spans):
        assert start <= end < next_end
        assert sum(lengths[start:end]) <= overlap * 20
        assert sum(lengths[start - 1 : end]) > overlap * 20 or sum(lengths[start - 1 : end + 1]) > 20


@quickly
@given(documents, shapes, st.sampled_from(list(TASKS)), st.integers(8, 99))
def test_every_example_fits_the_encoder_and_the_decoder(models, text, shape, task, room):
    windows, tokenizer = cut(models, text, shape), tokenizer_in(models.bart)
    examples = Examples(windows, {task: 1}, tokenizer, 999, shape.landmark_words, room, 0)
    for example in (examples[number] for number in range(len(windows))):
        assert len(example["input_ids"]) <= shape.max_tokens
        assert 2 < len(example["labels"]) <= room
        assert not {999, tokenizer.mask_token_id, tokenizer.eos_token_id} & set(example["labels"][:-1].tolist())


def windows_of(tmp_path, models, source, evaluation=(), shard=(1, 1), held_out=0):
    files = tmp_path / "windows", tmp_path / "held"
    make_windows(source, list(evaluation), models.bart, *files, Windows(), shard, held_out)
    return [[row["id"] for row in artifacts.read(file)] for file in files]


def test_an_evaluated_article_is_kept_out_when_it_comes_back_from_pubmed(tmp_path, models):
    rows = tiny.example_rows("validation")
    rows[2]["id"] = "elife-12345-v2"
    read_evaluation_split(tiny.write_jsonl(tmp_path / "val.jsonl", rows), tmp_path / "val", tmp_path / "references")
    abstracts = [row["article"].split("\n")[0] for row in rows]
    records = [
        tiny.pubmed_record(1, "", f"BACKGROUND: {abstracts[0].lower().replace('.', ' .')} DOI: 10.1/x"),
        tiny.pubmed_record(2, rows[1]["title"].upper() + ".", "A short version."),
        tiny.pubmed_record(3, "", "Another version.", doi="10.7554/eLife.12345"),
        tiny.pubmed_record(6, "", abstracts[3].replace("e", "e ")),
        tiny.pubmed_record(4, "No abstract", ""),
        tiny.pubmed_record(5, "Unrelated", tiny.example_rows("train")[0]["article"]),
    ]
    source = tmp_path / "pubmed.xml.gz"
    source.write_bytes(gzip.compress(f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>".encode()))
    assert windows_of(tmp_path, models, source, [tmp_path / "val"]) == [["5"], []]
    counts = artifacts.metadata(tmp_path / "windows")["counts"]
    assert counts == {"left out: also in an evaluation split": 4, "records without text": 1}


@pytest.mark.parametrize("files", [1, 4])
def test_shards_and_the_held_out_part_share_no_document(tmp_path, models, files):
    (folder := tmp_path / "texts").mkdir()
    for file in range(files):
        rows = [{"id": number, "text": f"Text {number}."} for number in range(file, 100, files)]
        tiny.write_jsonl(folder / f"{file}.jsonl", rows)
    parts = [windows_of(tmp_path, models, folder, shard=(shard, 3), held_out=2) for shard in (1, 2, 3)]
    assert sorted(int(id_) for part in parts for ids in part for id_ in ids) == list(range(100))
    assert [len(held) for _, held in parts] == [2, 2, 2]
