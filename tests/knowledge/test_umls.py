import numpy as np
import pytest

import tiny
from laysumm import artifacts
from laysumm.corpus.splits import read_evaluation_split
from laysumm.errors import InputError
from laysumm.knowledge import umls
from laysumm.knowledge.graphs import find_edges
from rrf import write_rrf


@pytest.fixture
def files(tmp_path):
    return {name: tmp_path / name for name in ("matcher", "names", "descriptions", "relations")}


def test_quickumls_finds_concepts_with_their_definitions_and_relations(tmp_path, files):
    text = "In forest squirrels, microglia eat synapses in hibernation. A repressor gene causes consumption disease."
    source = tiny.write_jsonl(tmp_path / "rows.jsonl", [{"article": text}, {"article": "Nothing here."}])
    read_evaluation_split(source, tmp_path / "articles", tmp_path / "references")
    umls.build_index(write_rrf(tmp_path / "rrf"), **files)
    umls.find_concepts(tmp_path / "articles", **files, concepts=tmp_path / "out", sections=["abstract"], similarity=0.9)
    found = list(artifacts.read(tmp_path / "out"))
    assert [(row["label"], row["description"], row["related"]) for row in found] == [
        ("Microglia", 'LICENSED "cells" of the brain.', ["C5"]),
        ("Synapses", "", []),
        ("repressor gene", "", []),
        ("Tuberculosis", "", []),
    ]
    assert find_edges(found, np.ones((4, 2)), 0.7) == [[0, 1]]


def test_a_cut_row_is_an_error(tmp_path, files):
    with (write_rrf(tmp_path / "rrf") / "MRSTY.RRF").open("a") as file:
        file.write("C9|T0")
    with pytest.raises(InputError, match=r"MRSTY\.RRF, row 8: expected 6 cells, found 2"):
        umls.build_index(tmp_path / "rrf", **files)
