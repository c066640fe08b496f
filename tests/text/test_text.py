import random
import re
from collections import Counter

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from laysumm.text.budget import cut_to_words, share_budget
from laysumm.text.detokenise import detokenise
from laysumm.text.landmarks import landmark_positions
from laysumm.text.mentions import Mentions
from laysumm.text.retrieval import SentenceIndex
from laysumm.text.sentences import split_sentences, whole_sentences

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
PIECES = ["Cells", "grow", "e.g.", "E.", "al.", "0.5", "12", "(", ")", ".", "?", ",", " ", " ", " . ", "\n", "”", "é"]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=60)


@pytest.mark.parametrize(
    "sentences",
    [
        ["E. coli grows fast (Fig. 2).", "It needs 0.5 mM iron, e.g. From soil."],
        ["Lee et al. (2010) asked why.", "mRNA levels rose!", "p53 did not."],
        ["They said “stop.”", "Did it?", "12 cells did."],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@seeded
@given(texts)
def test_splitting_and_detokenising_change_only_white_space(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
    assert "".join(detokenise(text).split()) == "".join(text.split())


@pytest.mark.parametrize("tail", ["They then", "It is a worm called C.", "Some, e.g.", "This was found by Lee et al."])
def test_a_sentence_that_breaks_off_is_not_whole(tail):
    assert whole_sentences(f"Cells need vitamin C. {tail}") == ["Cells need vitamin C."]


@pytest.mark.parametrize(
    ("spaced", "natural"),
    [
        ("It rose ( p < 0 . 05 ) in 1 , 200 mice .", "It rose (p < 0.05) in 1,200 mice."),
        ("Worms ( e . g . , C . elegans ) move . Why ?", "Worms (e.g., C. elegans) move. Why?"),
        ("Lee et al . 's mice ( six ) —all old—ran .", "Lee et al.'s mice (six)—all old—ran."),
        ("It began in 2010 . 12 people died .", "It began in 2010. 12 people died."),
        ("On days 1 , 2 and 30 , cells died .", "On days 1, 2 and 30, cells died."),
        ("Natural text stays. Even 5 . 5 and ( this ). Yes.", "Natural text stays. Even 5 . 5 and ( this ). Yes."),
    ],
)
def test_detokenise(spaced, natural):
    assert detokenise(spaced) == natural


def test_detokenising_restores_real_digests(real_data):
    summaries = pq.read_table(real_data / "elife/train.parquet", columns=["summary"])["summary"].to_pylist()
    natural = [" ".join(text.split()) for text in summaries if " ." not in text]
    spaced = [" ".join(re.sub(r"([.,()?!])", r" \1 ", text).split()) for text in natural]
    assert sum(detokenise(text) == truth for text, truth in zip(spaced, natural, strict=True)) > 0.97 * len(natural)


def test_a_landmark_ends_each_run_of_enough_words():
    assert landmark_positions(["word " * size for size in (5, 15, 30, 19, 2, 4)], 20) == {1, 2, 4}


def test_a_short_section_leaves_its_share_to_the_long_ones():
    short, long = [[1] * 10], [[2] * 5] * 40
    assert [len(part) for part in share_budget([long, short, long], 110)] == [50, 10, 50]


def test_budgets_hold_for_random_sections():
    rng = random.Random(0)
    for _ in range(300):
        sections = [[[rng.random()] * rng.randint(1, 30) for _ in range(rng.randint(1, 9))] for _ in range(3)]
        room, wholes = rng.randint(3, 400), [[unit for sentence in s for unit in sentence] for s in sections]
        kept = share_budget(sections, room)
        assert sum(map(len, kept)) <= room
        assert all(part and part == whole[: len(part)] for part, whole in zip(kept, wholes, strict=True))
        assert kept == wholes or sum(map(len, wholes)) > room


def test_a_cut_is_counted():
    counts = Counter()
    assert cut_to_words(["One two. Three four.", "Five six. Seven."], 6, counts) == "One two.\nFive six. Seven."
    assert counts == {"inputs cut": 1}


def test_numbers_and_names_that_the_source_lacks():
    mentions = Mentions("We gave IL-6 to 1,200 mice and three rats (0.50 mg); p53 rose in Drosophila neurons.")
    assert mentions.unknown_numbers("Of 1200 mice and 3 rats, 90% had p53, 0.5 mg, 6 legs and ten toes.") == [
        "90",
        "6",
        "ten",
    ]
    assert mentions.unknown_names("Cells of drosophila and Xenopus make IL6, IL-7 and p53. BRCA1 too.") == [
        "Xenopus",
        "IL-7",
        "BRCA1",
    ]


def test_evidence_covers_different_parts_of_a_claim():
    sentences = [
        "Mice were housed in pairs.",
        "Light slowed healing in mice.",
        "Light slowed the healing.",
        "Melatonin restored it.",
    ]
    index = SentenceIndex(sentences)
    assert index.evidence("Light slows healing in mice unless melatonin is given.", 2) == [sentences[1], sentences[3]]
    assert index.evidence("Unrelated words.", 1) == sentences[:1]
