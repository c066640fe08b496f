import pytest

from laysumm.text.discourse import opens_study, points_back, roles, without_connective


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


def test_only_the_turn_opens_the_study():
    assert opens_study("The researchers have now grown ferns.")
    assert not opens_study("The researchers also grew moss.")
