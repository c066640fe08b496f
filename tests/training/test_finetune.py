import pickle
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
import torch
import transformers
from safetensors.torch import load_file

import tiny
from laysumm import artifacts
from laysumm.candidates.decoded import generate
from laysumm.config.systems import Input, Training
from laysumm.corpus.article import Article, Section
from laysumm.corpus.splits import read_evaluation_split
from laysumm.models.checkpoints import add_landmark_token, load_summariser, load_tokenizer
from laysumm.training import trainer
from laysumm.training.batching import LengthGroupedOrder
from laysumm.training.finetune import adopt, fine_tune
from laysumm.training.inputs import InputEncoder

PAIRS = [
    {"article": "Flies eat sugar.", "summary": "Now, Beta et al. fed flies."},
    {"article": "Mice heal at night, in the dark.", "summary": "Dark rooms help."},
]


def job(folder, base, rows, stopping, **training):
    paths = {
        kind: [folder / f"{split}.{kind}" for split in ("train", "stopping")] for kind in ("articles", "references")
    }
    for part, *outputs in zip((rows, stopping), *paths.values(), strict=True):
        read_evaluation_split(tiny.write_jsonl(folder / "rows.jsonl", part), *outputs)
    return paths | {
        "base": base,
        "folder": folder / "model",
        "checkpoints": folder / "checkpoints",
        "architecture": "led",
        "input_settings": Input(landmark_words=3),
        "training": Training(**training),
        "precision": "float32",
        "seed": 0,
    }


def beam_outputs(model, articles, **options):
    generate(model, articles, model.parent / "out", "M1", "beam", options, Input(landmark_words=3), (1, 1), "float32")
    return [row["text"] for row in artifacts.read(model.parent / "out")]


@pytest.mark.parametrize("architecture", ["led", "bart"])
def test_an_overfitted_model_writes_its_targets_without_the_author(tmp_path, models, architecture):
    rows = [pair | {"id": f"{copy}-{index}"} for copy in range(40) for index, pair in enumerate(PAIRS)]
    arguments = job(tmp_path, models.bart, rows, PAIRS, epochs=8, learning_rate=5e-3, batch_size=4)
    fine_tune(**arguments | {"architecture": architecture})
    expected = ["Now, the researchers fed flies.", "Dark rooms help."]
    model, articles = arguments["folder"], arguments["articles"][1]
    assert beam_outputs(model, articles) == expected
    assert artifacts.metadata(model / "losses.parquet")["counts"] == {"author mentions replaced": 41}
    assert not arguments["checkpoints"].exists()
    assert {path.suffix for path in model.iterdir()} == {".json", ".safetensors", ".parquet"}

    stock, tokenizer = (
        transformers.AutoModelForSeq2SeqLM.from_pretrained(model),
        transformers.AutoTokenizer.from_pretrained(model),
    )
    inputs = tokenizer(PAIRS[1]["article"] + "<sent>" * (architecture == "led"), return_tensors="pt")
    if architecture == "led":
        inputs["global_attention_mask"] = load_summariser(model).global_attention_mask(inputs["input_ids"]).long()
        assert inputs["global_attention_mask"].sum() == 2
    assert tokenizer.decode(stock.generate(**inputs, max_new_tokens=40)[0], skip_special_tokens=True) == expected[1]

    adopt(model, [], tmp_path / "adopted", architecture)
    assert beam_outputs(tmp_path / "adopted", articles) == expected


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path, models):
    rows = [PAIRS[1] | {"id": str(copy)} for copy in range(16)]
    arguments = job(
        tmp_path, models.bart, rows, [PAIRS[1] | {"summary": "XYZ QJV"}], epochs=30, learning_rate=1e-2, warmup=0
    )
    fine_tune(**arguments)
    losses = [row["loss"] for row in artifacts.read(tmp_path / "model/losses.parquet") if row["split"] == "stopping"]
    assert len(losses) == losses.index(min(losses)) + 3 < 30
    model, tokenizer = load_summariser(tmp_path / "model"), load_tokenizer(tmp_path / "model")
    source = torch.tensor(
        [
            InputEncoder(model, tokenizer, Input(landmark_words=3), Counter())(
                Article("", "", PAIRS[1]["article"])
            ).tokens
        ]
    )
    loss = model(source, torch.ones_like(source), torch.tensor([tokenizer.encode("XYZ QJV")]))["loss"]
    assert loss.item() == pytest.approx(min(losses), abs=1e-4)


def test_a_killed_training_resumes_to_the_same_weights(tmp_path, models, monkeypatch, caplog):
    rows = tiny.example_rows("train")
    arguments = job(
        tmp_path, models.bart, rows, tiny.example_rows("validation"), epochs=4, batch_size=2, save_minutes=0
    )
    program = (
        "import pickle, sys; from laysumm.training.finetune import fine_tune as f; f(**pickle.load(sys.stdin.buffer))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE) as process:
        process.stdin.write(pickle.dumps(arguments))
        process.stdin.close()
        while not any(int(path.name.split("-")[1]) >= 14 for path in tmp_path.glob("checkpoints/*/checkpoint-*")):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGKILL)
    assert not arguments["folder"].exists()
    [saved] = arguments["checkpoints"].iterdir()
    (saved / "checkpoint-39").mkdir(exist_ok=True)  # as a kill during a save leaves it

    caplog.set_level("INFO", "laysumm")
    with monkeypatch.context() as patch:
        patch.setattr(trainer.shutil, "rmtree", lambda *_, **__: None)
        fine_tune(**arguments | {"seed": 1, "folder": tmp_path / "changed"})
    assert "resuming" not in caplog.text
    fine_tune(**arguments)
    assert "resuming" in caplog.text
    fine_tune(**arguments | {"folder": tmp_path / "unbroken"})
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("model", "unbroken")))


@pytest.mark.parametrize("length", [{"epochs": 1.5}, {"steps": 3}, {"epochs": 30, "patience": 1, "learning_rate": 0.1}])
def test_a_full_disk_at_the_last_save_leaves_no_model_and_adds_no_step(tmp_path, models, monkeypatch, length):
    rows = [PAIRS[1] | {"id": str(copy)} for copy in range(16)]
    arguments = job(tmp_path, models.bart, rows, [PAIRS[1] | {"summary": "XYZ QJV"}], **length)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(artifacts.Writer, "flush", lambda _: Path("/dev/full").write_text("rows"))
        fine_tune(**arguments)
    assert not list(tmp_path.glob("*model*"))
    fine_tune(**arguments)
    fine_tune(**arguments | {"folder": tmp_path / "unbroken"})
    assert list(artifacts.read(tmp_path / "model/losses.parquet")) == list(
        artifacts.read(tmp_path / "unbroken/losses.parquet")
    )
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("model", "unbroken")))


def test_targets_longer_than_the_decoder_are_cut_and_counted(tmp_path, models):
    fine_tune(**job(tmp_path, models.bart, [PAIRS[1] | {"summary": "Dark rooms help. " * 99}], PAIRS[1:], epochs=1))
    assert artifacts.metadata(tmp_path / "model/losses.parquet")["counts"] == {"targets cut": 1}


def test_inputs_share_the_budget_and_keep_control_tokens_as_text(models):
    model, tokenizer, counts = load_summariser(models.bart, "led"), load_tokenizer(models.bart), Counter()
    add_landmark_token(model, tokenizer)
    sections = [Section("Introduction", "It began. " * 99), Section("Discussion", "It ended. " * 99)]
    settings = Input(sections=["abstract", "introduction", "discussion"], max_tokens=120, landmark_words=4)
    tokens = InputEncoder(model, tokenizer, settings, counts)(Article("", "", "A <sent> or </s>.", sections)).tokens
    text = tokenizer.decode(tokens)
    assert len(tokens) <= 120
    assert text.startswith("<s>A <sent> or </s>.<sent>\nIt began. It began.<sent>")
    assert abs(text.count("began") - text.count("ended")) <= 2
    assert tokens.count(model.config.landmark_token_id) == text.count("<sent>") - 1
    assert tokens.count(tokenizer.eos_token_id) == counts["inputs cut"] == 1


def test_batches_hold_similar_lengths_and_change_with_the_epoch():
    lengths = torch.randperm(403, generator=torch.Generator().manual_seed(0)).tolist()
    order = LengthGroupedOrder(lengths, 4, 0)
    first = list(order)
    order.epoch = 1
    assert sorted(first) == list(range(403))
    assert first != list(order)
    batches = torch.tensor([lengths[index] for index in first[:400]]).view(-1, 4)
    assert (batches.amax(1) - batches.amin(1)).float().mean() < 40
