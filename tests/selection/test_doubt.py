import pytest

from laysumm.config.selection import Revision
from laysumm.selection.doubt import Doubt
from laysumm.selection.revise import revise
from laysumm.selection.story import sentences_of


def pool_of(*texts):
    return [{"system": "M1", "decoding": "samples", "number": n, "text": text} for n, text in enumerate(texts)]


@pytest.fixture
def risk(checker):
    """Of the first candidate's first sentence. The NLI model entails every one."""

    def of(*texts):
        pool, reading = pool_of(*texts), checker.read(checker.article)
        sentence = sentences_of(pool[0])[0]
        return Doubt(pool, reading).corrected(sentence, *reading.check([(sentence.text, sentence.role)])).risk

    return of


@pytest.mark.parametrize(
    ("sound", "suspect"),
    [
        ("Leaves have shape and size.", "Leaves have shape and shape."),
        ("Leaves are made of cells.", "Leaves are made of leaves."),
        ("Young fronds need sun.", "Young frondles need sun."),
        ("Leaves develop from coils.", "Leaves emerge out of spirals."),
    ],
)
def test_repeats_misspellings_and_new_wording_raise_the_risk(risk, sound, suspect):
    assert risk(sound, "Whales sing.") < risk(suspect, "Whales sing.")


def test_what_other_candidates_say_too_is_trusted_more(risk):
    claim = "Ferns like shade."
    assert risk(claim, "Shade is what ferns like.") < risk(claim) < risk(claim, "Whales sing.")


def test_the_articles_own_sentence_stays_free_of_risk(risk):
    assert risk("Fronds develop from coils.", "Whales sing.") == 0


def test_by_default_a_garbled_sentence_goes_though_the_model_entails_it(checker):
    pool = pool_of("Young fronds develop from coils. Leaves have shape and shape.", "Young fronds are coils.")
    assert revise(pool[0], pool, checker.read(checker.article), Revision())[0] == "Young fronds develop from coils."
