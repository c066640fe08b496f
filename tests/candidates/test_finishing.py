from collections import Counter

import pytest

from laysumm.candidates.finishing import finish, without_markup


@pytest.mark.parametrize(
    ("text", "finished", "counted"),
    [
        ("Ferns grow.\n They like  shade.", "Ferns grow. They like shade.", {}),
        ("Ferns grow. They like", "Ferns grow.", {"unfinished last sentences cut": 1}),
        ("Ferns grow. So does a bacterium called E.", "Ferns grow.", {"unfinished last sentences cut": 1}),
        ("Ferns grow in,", "Ferns grow in.", {"only sentences closed with a full stop": 1}),
        ("Now, Beta et al. grow ferns.", "Now, the researchers grow ferns.", {"author mentions replaced": 1}),
        (" . . ", "", {"empty candidates dropped": 1}),
    ],
)
def test_a_candidate_is_one_line_of_whole_sentences(text, finished, counted):
    counts = Counter()
    assert finish(text, "Ferns in shade.", counts) == finished
    assert +counts == counted


def test_a_chat_reply_loses_its_markup():
    reply = "Here is a summary:\n\n# Ferns\n- **Ferns** grow.\n2. They like shade."
    assert without_markup(reply).split() == ["Ferns", "grow.", "They", "like", "shade."]
