import json
import sys
import zipfile
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
import sacrebleu
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import tiny
from laysumm.config.metrics import Metrics
from laysumm.corpus.article import Article
from laysumm.errors import InputError
from laysumm.metrics import suite
from laysumm.metrics.case import Case
from laysumm.metrics.statistics import figures
from laysumm.models.network import Network
from laysumm.models.state_files import read_tensors
from laysumm.text.sentences import split_sentences

CASES = [
    Case(summary, reference, Article(str(i), "", text, [], text))
    for i, (summary, reference, text) in enumerate(tiny.metric_triples())
]
RECORDED = json.loads(Path(__file__).with_name("original_scores.json").read_text())


def values(name, cases=CASES, **options):
    scorer = suite.load(name, Metrics.model_validate({name: options} if options else {}), Path)
    return [result.values for result in scorer(cases)]


@pytest.fixture(scope="module")
def options(models, tmp_path_factory):
    root, roberta, punkt = tmp_path_factory.mktemp("checkpoints"), str(models.roberta), str(models.punkt)
    lens = tiny.lens_checkpoint(root / "lens", roberta)
    return {
        "bertscore": {"model": roberta, "layer": 1, "precision": "float32"},
        "summac": {
            "model": str(models.albert_nli),
            "weights": str(tiny.summac_weights(root / "tiny.bin")),
            "punkt": punkt,
        },
        "alignscore": {
            "model": roberta,
            "checkpoint": str(tiny.alignscore_checkpoint(root / "tiny.ckpt")),
            "punkt": punkt,
        },
        "lens": {"model": roberta, "checkpoint": str(lens), "hparams": str(root / "lens/hparams.yaml")},
    }


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("bertscore", "BERTScore[roberta, 1]"),
        ("summac", "SummaC[albert_nli, tiny.bin]"),
        ("alignscore", "AlignScore[tiny.ckpt, roberta]"),
        ("lens", "LENS[roberta]"),
    ],
)
def test_values_equal_the_original_package_and_stand_ins_are_named(options, name, label):
    assert values(name, **options[name]) == [{label: pytest.approx(value, rel=1e-4)} for value in RECORDED[name]]


@pytest.mark.parametrize("name", ["bertscore", "summac", "alignscore", "lens"])
def test_ten_equal_candidates_cost_as_much_as_one(options, name, monkeypatch):
    seen, original = [], Network.map
    monkeypatch.setattr(Network, "map", lambda *a, **k: seen.append(len(result := original(*a, **k))) or result)
    values(name, CASES[:1], **options[name])
    once = sum(seen)
    values(name, CASES[:1] * 10, **options[name])
    assert sum(seen) == 2 * once


def test_summac_with_the_published_weights_and_no_usable_sentence(options, real_data):
    published = {"weights": str(real_data / "metrics/summac_conv_vitc_sent_perc_e.bin")}
    assert values("summac", CASES[3:], **options["summac"] | published) == [
        {"SummaC[albert_nli]": pytest.approx(0.2, abs=5e-3)}
    ]


@pytest.mark.parametrize("missing", ["pooler", "tri_layer"])
def test_a_checkpoint_without_its_head_is_refused(options, tmp_path, missing):
    tensors = read_tensors(Path(options["alignscore"]["checkpoint"]))
    torch.save({"state_dict": {k: v for k, v in tensors.items() if missing not in k}}, tmp_path / "cut.ckpt")
    with pytest.raises(InputError, match=f"alignscore cannot load.*{missing}"):
        values("alignscore", **options["alignscore"] | {"checkpoint": str(tmp_path / "cut.ckpt")})


def test_objects_in_a_checkpoint_are_not_built(tmp_path):
    class MakesAFile:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    torch.save({"state_dict": {"w": torch.ones(1)}, "a": Namespace(x=1), "b": MakesAFile()}, tmp_path / "model.ckpt")
    assert read_tensors(tmp_path / "model.ckpt") == {"w": torch.ones(1)}
    assert not (tmp_path / "made").exists()


def test_rouge_equals_rouge_score():
    names = {"rouge1": "ROUGE1", "rouge2": "ROUGE2", "rougeLsum": "ROUGEL", "rougeL": "ROUGEL-plain"}
    scorer = RougeScorer(list(names), use_stemmer=True)
    for case, ours in zip(CASES, values("rouge"), strict=True):
        theirs = scorer.score(*("\n".join(split_sentences(text)) for text in (case.summary, case.reference)))
        assert ours == {name: pytest.approx(theirs[kind].fmeasure) for kind, name in names.items()}


def test_the_bleu_figure_is_corpus_bleu():
    expected = sacrebleu.corpus_bleu([case.summary for case in CASES], [[case.reference for case in CASES]]).score
    assert figures([values("bleu")])["BLEU"][0] == pytest.approx(expected)


@pytest.fixture(scope="module")
def textstat():
    folder = Path(find_spec("textstat").origin).parent
    stand_in = SimpleNamespace(resource_stream=lambda _, name: (folder / name).read_bytes().splitlines())
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "pkg_resources", stand_in)  # setuptools no longer has it
        import textstat

        yield textstat


WORDS = [
    "The",
    "cells",
    "may",
    "photosynthesise",
    "don't",
    "x=2",
    "0.05",
    "well-known",
    "e.g.",
    "İ",
    ".",
    "?",
    "(a)",
    "‘go’",
    "\n",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=50).map(" ".join))
def test_readability_equals_textstat(textstat, text):
    [ours] = values("readability", [Case(text)])
    assert [ours[name] for name in ("FKGL", "DCRS", "CLI", "ReadingEase")] == [
        textstat.flesch_kincaid_grade(text),
        textstat.dale_chall_readability_score(text),
        textstat.coleman_liau_index(text),
        textstat.flesch_reading_ease(text),
    ]


def test_meteor_matches_stems_and_synonyms_from_a_zipped_wordnet(models, tmp_path):
    files = {f"{kind}.{part}": "" for kind in ("index", "data") for part in ("adj", "adv", "noun", "verb")}
    files |= {f"{part}.exc": "" for part in ("adj", "adv", "noun", "verb")} | {"lexnames": "00 noun.animal 1\n"}
    files["index.noun"] = "dog n 1 0 1 0 00000000\nhound n 1 0 1 0 00000000\n"
    files["data.noun"] = "00000000 00 n 02 dog 0 hound 0 000 | an animal\n"
    with zipfile.ZipFile(tmp_path / "wordnet.zip", "w") as archive:
        archive.mkdir("wordnet")
        for name, content in files.items():
            archive.writestr(f"wordnet/{name}", content)
    cases = [Case("The hound jumped.", "The dog jumps."), Case("The cat jumped.", "The dog jumps.")]
    scores = values("meteor", cases, wordnet=str(tmp_path / "wordnet.zip"), punkt=str(models.punkt))
    # Four matches in one chunk, then three in two.
    assert scores == [
        {"METEOR": pytest.approx(1 - 0.5 / 4**3)},
        {"METEOR": pytest.approx(0.75 * (1 - 0.5 * (2 / 3) ** 3))},
    ]
