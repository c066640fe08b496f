import pytest

from laysumm.text.discourse import main_clause, named, opens_study, points_back, roles, without_connective


def test_a_summary_turns_from_background_to_the_study_for_good():
    story = {
        "Ferns grow in shade.": "background",
        "How they sense light is not clear.": "outlook",
        "Their leaves unroll in spring.": "background",
        "Now, the researchers have grown ferns in the dark.": "study",
        "The leaves stayed rolled.": "study",
        "This suggests that light could help them to open.": "study",
        "Future work could test other plants.": "outlook",
    }
    assert roles(list(story)) == list(story.values())


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("These cells divide.", True),
        ("However, they do not divide.", True),
        ("One of these proteins is missing.", True),
        ("It binds to DNA.", True),
        ("It is not clear how ferns grow.", False),
        ("It is not clear exactly how they grow.", True),
        ("These findings could help farmers.", False),
        ("Plants such as ferns grow in shade.", False),
    ],
)
def test_which_sentences_need_the_one_before(sentence, leans):
    assert points_back(sentence) == leans


@pytest.mark.parametrize(
    ("sentence", "alone"),
    [
        ("However, ferns grow.", "Ferns grow."),
        ("For example, mRNA decays.", "mRNA decays."),
        ("First principles explain it.", "First principles explain it."),
    ],
)
def test_a_connective_can_be_taken_off(sentence, alone):
    assert without_connective(sentence) == alone


@pytest.mark.parametrize(
    ("head", "tail", "is_cut"),
    [
        ("The next challenge is to grow ferns indoors", ", and to find out why, if at all, they unroll", True),
        ("In the future, this work could help to treat diseases", ", such as cancer, gout and flu", True),
        ("Young fronds of all ferns are rolled into coils", ", which open in spring", True),
        ("The young fronds of the common lady fern", ", which are coils, open in spring", False),
        ("Many plants that grow in the deepest shade", ", such as ferns, open in spring", False),
        ("Many plants that grow in the deepest shade", ", such as ferns, open in spring and summer", False),
        ("Many plants that grow in the deepest shade", ", including ferns and moss, open in spring", False),
        ("A young frond—which is found in many places", ", including woods, bogs, and fens—is a coil", False),
        ("The plants that grew best there were ferns, mosses", ", and this liverwort", False),
        ("Light unrolls the fronds of most young ferns", ", but not of old ones", False),
    ],
)
def test_trailing_clauses_go_only_if_a_sentence_is_left(head, tail, is_cut):
    assert main_clause(f"{head}{tail}.") == f"{head}{tail * (not is_cut)}."


def test_the_terms_that_a_sentence_introduces():
    assert named("A coil, known as a ‘fiddlehead’, was seen by a method called X-ray imaging.") == [
        "fiddlehead",
        "X-ray",
    ]


def test_only_the_turn_opens_the_study():
    assert opens_study("The researchers have now grown ferns.")
    assert not opens_study("The researchers also grew moss.")
