import pytest

from laysumm.knowledge.entry import Entry
from laysumm.knowledge.names import key, spellings
from laysumm.knowledge.senses import best_entry

ENTRIES = [
    Entry(label, label, description, redirects)
    for label, description, *redirects in [
        ("Marvel Comics", "Marvel Comics is a publisher.", "Age of heroes"),
        ("Cell (journal)", "Cell is a scientific journal on genes, proteins and cell biology."),
        ("Cell (biology)", "The cell is the unit of an organism. It has a membrane, DNA and proteins."),
        ("Stem cell", "It renews a tissue."),
        ("Nucleus (cell)", "The nucleus holds the DNA and chromosomes of a cell, behind a membrane."),
        ("Nucleus (brain)", "A nucleus is a cluster of neurons in the brain, part of the nervous system."),
        ("AIDS", "AIDS is a disease of the immune system, caused by a virus."),
        ("Cat", "The cat is a species of animal."),
        ("Methamphetamine", "It is a drug that acts on the brain.", "Speed"),
        ("Shingles", "Shingles is a painful rash.", "Herpes zoster"),
        ("White", "White is the lightest colour."),
        ("Genes", "Genes is a television game show about DNA and the body."),
    ]
]


@pytest.mark.parametrize(
    ("keyword", "context", "label"),
    [
        ("age group", "", None),
        ("Stem Cells", "", "Stem cell"),
        ("cells divide", "", "Cell (biology)"),
        ("nuclei", "We imaged chromosomes and DNA as cells divide.", "Nucleus (cell)"),
        ("nuclei", "Neurons in these brain regions fire in clusters.", "Nucleus (brain)"),
        ("herpes zoster", "", "Shingles"),
        ("AIDS", "", "AIDS"),
        ("hearing aids", "", None),
        ("CAT activity", "", None),
        ("walking speed", "Flies walk.", None),
        ("white matter", "We imaged the brain.", None),
        ("genes", "We read DNA in the body.", None),
        ("stem-cell-like", "", None),
    ],
)
def test_a_keyword_gets_its_sense_or_none(keyword, context, label):
    entry = best_entry(keyword, ENTRIES, context)
    assert (entry and entry.label) == label


@pytest.mark.parametrize(
    "pair",
    ["virus viruses", "bacterium bacteria", "mitochondrion mitochondria", "larva larvae", "mouse mice", "fly flies"],
)
def test_inflections_match_both_ways(pair):
    singular, plural = pair.split()
    assert key(f"Gut {plural}") in spellings(f"gut {singular}")
    assert key(singular.upper()) in spellings(plural)


@pytest.mark.parametrize("pair", ["organ organization", "new news", "plasma plasmon", "CD4+ CD4", "as a"])
def test_other_words_do_not(pair):
    first, second = pair.split()
    assert key(second) not in spellings(first)
