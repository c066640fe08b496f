from functools import partial

from laysumm.corpus.article import Article
from laysumm.knowledge import index
from laysumm.knowledge.glossary import build_index
from laysumm.knowledge.hard_terms import explain


def test_hard_terms_of_the_summary_are_explained_with_their_sources(tmp_path):
    (tmp_path / "terms.csv").write_text(
        "term;definition\nlipid droplet;A store of fat in a cell. It is round.\nlipid;A fat molecule in a cell.\n"
        "water;What every animal cell and plant drinks.\nhistone;A protein that DNA winds around.\n"
        "kinase;An enzyme protein.\n"
    )
    build_index([tmp_path / "terms.csv"], tmp_path / "names", tmp_path / "descriptions")
    article = Article("", "", "We gave flies a dose of lipoteichoic acid (LTA), and a kinase (see Table).")
    summary = "Histones sit on lipid droplets in water. LTA frees a histone."
    sources = {"ours": partial(index.search, tmp_path / "names", tmp_path / "descriptions")}
    assert [tuple(entry.values()) for entry in explain(summary, article, sources)] == [
        ("Histones", "A protein that DNA winds around.", "ours"),
        ("lipid droplets", "A store of fat in a cell.", "ours"),
        ("LTA", "Short for lipoteichoic acid.", "the article"),
    ]
