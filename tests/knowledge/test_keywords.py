from itertools import combinations

import pytest
from jellyfish import levenshtein_distance
from yake import KeywordExtractor

import tiny
from laysumm import artifacts
from laysumm.config.knowledge import Keywords
from laysumm.corpus.splits import read_evaluation_split
from laysumm.knowledge.keywords import extract

ABSTRACT = tiny.example_rows("train")[0]["article"].split("\n")[0]


@pytest.fixture
def keywords(tmp_path):
    def of(text, **options):
        source = tiny.write_jsonl(tmp_path / "rows.jsonl", [{"article": text}])
        read_evaluation_split(source, tmp_path / "articles", tmp_path / "references")
        extract(tmp_path / "articles", tmp_path / "keywords", Keywords(**options))
        return [row["keyword"] for row in artifacts.read(tmp_path / "keywords")]

    return of


def test_the_defaults_are_the_papers(keywords):
    found = keywords(ABSTRACT)
    yake = KeywordExtractor(lan="en", n=2, top=10, dedup_lim=0.5, dedup_func="levs")
    assert found == [keyword for keyword, _ in yake.extract_keywords(ABSTRACT)]
    assert len(found) == 10
    for first, second in combinations(found, 2):
        assert levenshtein_distance(first.lower(), second.lower()) >= 0.5 * max(len(first), len(second))
    assert keywords(ABSTRACT, dedup=1) != found
    assert [len(keyword.split()) for keyword in keywords(ABSTRACT, count=3, max_words=1)] == [1, 1, 1]


def test_boilerplate_takes_no_place(keywords):
    noise = "Sarelin acts (Figure 2A, Figure 2—figure supplement 1; Beta et al., 2019; Supplementary file 1). "
    found = keywords(f"{ABSTRACT}\n{noise * 9} DOI: http://dx.doi.org/10.7554/eLife.1", sections=["abstract", "body"])
    assert len(found) == 10
    assert not {"figure", "supplement", "supplementary", "file", "beta", "doi"} & set(" ".join(found).lower().split())


def test_a_text_with_no_keyword(keywords):
    assert keywords("It is.") == []
