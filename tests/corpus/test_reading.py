import json
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from laysumm.corpus.article import Article, Section
from laysumm.corpus.formats import limits
from laysumm.corpus.reading import read_articles
from laysumm.corpus.sections import align_headings, find_section, read_sections
from laysumm.errors import InputError
from tiny import write_jsonl

ROW = {
    "id": "a",
    "article": "It is 0 . 5 mm .\nWhy ?",
    "lay_summary": "It is small .",
    "headings": ["Abstract", "Introduction"],
}
LINE = json.dumps(ROW)


def read(path, **options):
    return list(read_articles([path], Counter(), **options))


def test_text_is_restored_and_the_original_kept(tmp_path):
    [(article, reference)] = read(write_jsonl(tmp_path / "a.jsonl", [ROW]))
    assert article == Article("a", "", "It is 0.5 mm.", [Section("Introduction", "Why?")], ROW["article"])
    assert (reference.summary, reference.original) == ("It is small.", "It is small .")


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + LINE,
        f"\r\n{LINE}\r\n\r\n",
        json.dumps({key.upper(): value for key, value in ROW.items()}),
        json.dumps(ROW | {"headings": "['Abstract' 'Introduction']", "title": float("nan"), "extra": 1}),
        json.dumps(ROW | {"headings": ["Introduction"]}),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "saved.JSONL").write_bytes(content.encode())
    assert read(tmp_path / "saved.JSONL") == read(write_jsonl(tmp_path / "clean.jsonl", [ROW]))


def test_the_2025_test_layout_has_no_ids_and_no_summaries(tmp_path):
    table = [{"article": text, "summary": "", "section_headings": ["Abstract"]} for text in ("One.", "Two.", "One.")]
    pq.write_table(pa.Table.from_pylist(table), tmp_path / "test.parquet")
    articles, references = zip(*read(tmp_path / "test.parquet"), strict=True)
    assert len({article.id for article in articles}) == 3
    assert references == (None, None, None)
    assert read(write_jsonl(tmp_path / "one.jsonl", table[1:2]))[0][0].id == articles[1].id


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"article": ', "not one JSON object"),
        (b"[1]", "got a list"),
        (b'{"words": "x"}', "no `abstract` and no `article`"),
        (b'{"article": 3}', "should be text"),
        (b'{"article": "x"}', "needs a `summary`"),
        (b'{"article": "x", "summary": "y", "headings": 4}', "list of texts"),
        (b'{"article": "caf\xe9"}', "not UTF-8"),
        (b'{"article": "\\ud800"}', "surrogate"),
        (b"[" * 5000, "nested too deeply"),
        (b" " * 6001, "longer than the limit"),
        (LINE.encode(), "the id a is used twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_row_names_file_row_and_cause(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr(limits, "MAX_ARTICLE_BYTES", 6000)
    (tmp_path / "bad.jsonl").write_bytes(LINE.encode() + b"\n\n" + line)
    with pytest.raises(InputError, match=rf"bad\.jsonl, row 3: .*{cause}"):
        read(tmp_path / "bad.jsonl", need_summaries=True)


values = st.recursive(
    st.none() | st.integers() | st.text("aB .\n['", max_size=9), lambda inner: st.lists(inner, max_size=4), max_leaves=5
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.fixed_dictionaries(dict.fromkeys(["id", "article", "summary", "headings", "title"], values)))
def test_any_row_is_read_whole_or_refused(tmp_path_factory, row):
    try:
        [(article, _)] = read(write_jsonl(tmp_path_factory.getbasetemp() / "any.jsonl", [row]))
    except InputError as error:
        assert "any.jsonl" in str(error)
    else:
        kept = article.abstract + "".join(section.text for section in article.sections)
        assert "".join(kept.split()) == "".join(row["article"].split())


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "Abstract Materials and Methods Discussion Supporting Information",
            "Abstract|Materials and Methods|Discussion|Supporting Information",
        ),
        ("Abstract Introduction Mouse Model Discussion", "Abstract|Introduction||Discussion"),
        ("Abstract Results", "|||"),
    ],
)
def test_headings_that_were_split_into_words(words, expected):
    assert align_headings(words.split(), 4) == expected.split("|")


def test_sections_are_found_under_their_real_headings():
    headings = ["1. BACKGROUND", "Results/Discussion", "Conclusions", "Materials and methods"]
    article = Article("a", "T", "A", [Section(heading, str(index)) for index, heading in enumerate(headings)])
    assert [find_section(article, name) for name in ("introduction", "Discussion", "methods", "ethics")] == [
        "0",
        "1",
        "3",
        "",
    ]
    counts = Counter()
    assert read_sections(article, ["abstract", "results", "discussion", "ethics"], counts) == ["A", "1"]
    assert +counts == {"articles without ethics": 1}


@pytest.mark.parametrize(
    "name", ["biolaysumm2024/eLife_val", "biolaysumm2024/PLOS_val", "biolaysumm2025/plos_val_export"]
)
def test_real_files(real_data, name):
    for article, reference in read(real_data / "formats" / f"{name}.jsonl"):
        assert find_section(article, "introduction") == article.sections[0].text
        assert len(find_section(article, "discussion")) > 500
        assert " ." not in reference.summary
