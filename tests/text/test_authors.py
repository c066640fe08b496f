import re
from collections import Counter

import pytest

from laysumm.corpus.reading import read_articles
from laysumm.text.authors import invented_authors, remove_invented_authors

SOURCE = "Wnt and Notch act in Drosophila, as Alpha et al. showed."


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("Now, Beta et al. show why.", "Now, the researchers show why."),
        ("Now Beta, van der Gamma et al. show why.", "Now the researchers show why."),
        ("It grows. De Épsilon-Zeta et al.’s findings help.", "It grows. The researchers’ findings help."),
        ("In Drosophila, Beta et al. found it.", "In Drosophila, the researchers found it."),
        ("So say Beta et al. Cells agree.", "So say the researchers. Cells agree."),
        ("Beta and colleagues agree.", "The researchers agree."),
        ("Now, BETA et al. agree.", "Now, the researchers agree."),
        (
            "Beta and Gamma have now tested it. Beta and Gamma were glad.",
            "The researchers have now tested it. The researchers were glad.",
        ),
        ("Here, Beta shows it. Beta's idea holds.", "Here, the researcher shows it. The researcher’s idea holds."),
        ("Sun et al. studied the Sun.", "The researchers studied the Sun."),
    ],
)
def test_invented_authors_are_replaced(written, fixed):
    assert remove_invented_authors(written, SOURCE)[0] == fixed


@pytest.mark.parametrize(
    "text",
    [
        "Alpha et al. show why.",
        "Wnt and Notch show opposite effects.",
        "Experiments found that it works. Scientists wondered why.",
        "PDGFR and FGFR use the same route.",
        "The diet also helps.",
    ],
)
def test_other_text_is_left_alone(text):
    assert remove_invented_authors(text, SOURCE) == (text, 0)


def test_real_targets_keep_only_names_that_the_input_has(real_data):
    for article, reference in read_articles([real_data / "elife/val.parquet"], Counter()):
        source = f"{article.title}\n{article.abstract}"
        fixed, _ = remove_invented_authors(reference.summary, source)
        assert not invented_authors(fixed, source)
        assert all(name in source for name in re.findall(r"(\w+),? et al\b", fixed)), article.id
