import random

import pytest

import tiny
from laysumm.config.selection import Revision
from laysumm.selection.doubt import Doubt
from laysumm.selection.revise import revise
from laysumm.text.sentences import split_sentences

BACKGROUND = "Young ferns are coils."
OPENING = "Now, the researchers have studied ferns in light."
BLUE, RED = "Blue light unrolls fronds.", "Red had no effect on the plants."
OUTLOOK = "Future work could test moss."
STORY = [BACKGROUND, OPENING, BLUE, RED, OUTLOOK]


@pytest.fixture
def revised(checker, monkeypatch):
    # The fake checker alone says what is false here. test_doubt.py has the rest.
    monkeypatch.setattr(Doubt, "corrected", lambda _, __, check: check)

    def of(*candidates, max_quoted=0):
        pool = [
            {"system": "M1", "decoding": "samples", "number": number, "text": " ".join(sentences)}
            for number, sentences in enumerate(candidates)
        ]
        summary, log = revise(pool[0], pool, checker.read(checker.article), Revision(max_quoted=max_quoted))
        return split_sentences(summary), {entry["sentence"]: entry for entry in log}

    return of


def test_a_true_summary_stays_as_it_is_and_costs_no_other_check(revised, checker):
    assert revised(STORY, ["Whales sing."])[0] == STORY
    assert checker.asked == STORY


@pytest.mark.parametrize(
    ("sentence", "kind", "reason"),
    [
        ("Darkness opened every leaf.", "contradicted", "contradicted by the article"),
        ("Rainfall rose sharply afterwards.", "not_stated", "not supported by the article"),
        ("About 90% of them grew.", "", "a number that the article does not state"),
        ("The protein PHY3 was needed.", "", "a name that the article does not state"),
        ("They used a technique called crystallography.", "", "a name that the article does not state"),
    ],
)
def test_a_false_finding_is_dropped_with_its_reason(revised, checker, sentence, kind, reason):
    getattr(checker, kind, set()).add(sentence)
    summary, log = revised([*STORY[:4], sentence, OUTLOOK])
    assert summary == STORY
    assert (log[sentence]["action"], log[sentence]["reason"]) == ("dropped", reason)
    assert log[sentence]["evidence"]


def test_a_sentence_loses_a_false_last_clause_and_stays(revised, checker):
    false = f"{RED[:-1]}, and it is known to kill all trees."
    checker.contradicted = {false}
    summary, log = revised([BACKGROUND, OPENING, BLUE, false, OUTLOOK])
    assert summary == STORY
    assert log[RED]["action"] == "shortened"


def test_plain_background_may_go_beyond_the_article(revised, checker):
    checker.network.map = lambda pairs, *_: {p: [0.01, 0.002] if "DNA" in p[1] else [0.99, 0.001] for p in pairs}
    story = ["All living things have DNA.", *STORY]
    assert revised(story)[0] == story


def test_what_leaned_on_a_dropped_sentence_goes_or_stands_alone(revised, checker):
    checker.contradicted = {"Ferns have flowers."}
    summary, log = revised(["Ferns have flowers.", "These are pink.", "However, young ferns are coils.", *STORY[1:]])
    assert summary == STORY
    assert log["These are pink."]["reason"] == "it points back to a dropped sentence"


def test_the_room_is_filled_with_checked_sentences_in_their_places(revised, checker):
    false = "Darkness opened every single leaf on all of the trees in the wood."
    checker.contradicted = {false, "Ferns have flowers."}
    other = [
        "Ferns have flowers.",
        "These open for just one night in the middle of the summer, when no one is there to see.",
        "Shade suits them.",
        "Now, the researchers have used lamps.",
        f"However, r{RED[1:]}",
    ]
    summary, log = revised([BACKGROUND, OPENING, BLUE, false, OUTLOOK], other)
    assert summary == [BACKGROUND, "Shade suits them.", OPENING, BLUE, RED, OUTLOOK]
    assert (log[RED]["action"], log[RED]["origin"]) == ("added", "M1 samples 1")


def test_the_abstract_is_quoted_for_missing_findings_within_a_budget(revised, checker):
    checker.contradicted = {BLUE, RED}
    quote = "The researchers show that blue light unrolls fern fronds."
    summary, log = revised(STORY, max_quoted=0.6)
    assert summary == [BACKGROUND, OPENING, quote, "Red had no effect on 12 plants.", OUTLOOK]
    assert (log[quote]["action"], log[quote]["origin"]) == ("quoted", "abstract")
    assert revised(STORY)[0] == [BACKGROUND, OPENING, OUTLOOK]


def test_a_finding_follows_the_opening_and_one_open_question_is_enough(revised, checker):
    false = "Darkness opened every single leaf on all of the trees in the wood."
    checker.contradicted = {false}
    question, aside = "It is not clear why.", "The results may help growers."
    other = ["Little is known of spores.", f"The experiments show that b{BLUE[1:]}", false]
    summary, _ = revised([BACKGROUND, question, "The team had lamps.", aside, OPENING, false], other)
    assert summary == [BACKGROUND, question, "The team had lamps.", aside, OPENING, other[1]]


def test_a_summary_is_never_empty_and_never_kept_though_false(revised, checker):
    checker.contradicted = {"Ferns have flowers."}
    [sentence], log = revised(["Ferns have flowers."])
    assert log[sentence]["origin"] == "abstract"


def test_no_failed_sentence_survives_in_random_pools(revised, checker):
    generator = random.Random(0)
    summaries = [split_sentences(row["summary"]) for row in tiny.example_rows("train")]
    for _ in range(40):
        pool = generator.sample(summaries, 4)
        checker.contradicted = {sentence for one in pool for sentence in one if generator.random() < 0.5}
        summary, _ = revised(*pool)
        assert summary
        assert len(set(summary)) == len(summary)
        assert not checker.contradicted & set(summary)
        assert not checker.read(checker.article).mentions.unknown_numbers(" ".join(summary))
