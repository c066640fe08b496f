import bz2
import csv
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiny
from laysumm import artifacts
from laysumm.config.knowledge import Api, Keywords
from laysumm.corpus.splits import read_evaluation_split
from laysumm.errors import InputError
from laysumm.knowledge import api, dumps, glossary, index, keywords, linking, lookup
from laysumm.knowledge.entry import Entry

R = "http://dbpedia.org/resource/"
SHINGLES = Entry(f"{R}Shingles", "Shingles", 'A "rash" – it hurts.', ["Herpes zoster"])


@pytest.fixture
def server(monkeypatch):
    """Follows DBpedia Lookup's protocol. `outages` holds the statuses and bodies that it gives first."""
    monkeypatch.setattr(api, "BACKOFF_SECONDS", 0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = {name: value for name, [value] in parse_qs(urlsplit(self.path).query).items()}
            assert (asked["format"], asked["maxResults"]) == ("JSON_RAW", "10")
            mock.asked.append(asked["query"])
            found = {"resource": [SHINGLES.uri], "comment": [SHINGLES.description], "redirectlabel": ["Herpes zoster"]}
            first = {"resource": [f"{R}Le_Figaro"], "label": ["Le Figaro"], "comment": ["A newspaper."], "score": ["9"]}
            docs = [] if asked["query"] == "nothing" else [first, {"score": ["1"]}, found]
            status, body = mock.outages.pop() if mock.outages else (200, json.dumps({"docs": docs}))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.asked, mock.outages = [], []
        mock.settings = Api(url=f"http://127.0.0.1:{mock.server_port}/api/search", pause_seconds=0, retries=2)
        threading.Thread(target=mock.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield mock
        mock.shutdown()


def test_the_api_is_asked_once_a_keyword_and_again_after_a_hiccup(server, tmp_path):
    server.outages = [(503, ""), (429, "")]
    for _ in range(2):
        found = list(api.search(server.settings, tmp_path, ["Herpes zoster", "nothing", "herpes* (Zoster", "?"]))
        assert [hits[-1:] for hits in found] == [[SHINGLES], [], [SHINGLES], []]
    assert server.asked == ["herpes zoster"] * 3 + ["nothing"]


@pytest.mark.parametrize("outage", [[(503, "")] * 3, [(404, "")], [(200, "<html>Back soon</html>")], [(200, "{}")]])
def test_an_outage_is_an_error_and_is_not_stored(server, tmp_path, outage):
    list(api.search(server.settings, tmp_path, ["nothing"]))
    server.outages = list(outage)
    with pytest.raises(InputError, match="gave no answer for 'shingles'"):
        list(api.search(server.settings, tmp_path, ["nothing", "shingles"]))
    assert list(api.search(server.settings, tmp_path, ["nothing", "shingles"]))[1][-1] == SHINGLES
    assert server.asked.count("nothing") == 1


@pytest.mark.parametrize(("method", "label"), [("checked", "Shingles"), ("first-hit", "Le Figaro")])
def test_from_articles_to_links(server, tmp_path, method, label):
    articles, found, hits, links = (tmp_path / name for name in "afhl")
    rows = [{"article": "It is."}, {"article": "Herpes zoster."}, {"article": "It is herpes zoster."}]
    read_evaluation_split(tiny.write_jsonl(tmp_path / "rows.jsonl", rows), articles, tmp_path / "references")
    keywords.extract(articles, found, Keywords(count=1))
    lookup.ask_api(found, hits, server.settings, tmp_path / "cache")
    linking.link(articles, found, hits, links, method)
    assert [row["label"] for row in artifacts.read(links)] == [label, label]
    assert server.asked == ["herpes zoster"]


@pytest.fixture
def dump_files(tmp_path):
    rdfs, redirect = "http://www.w3.org/2000/01/rdf-schema#", "http://dbpedia.org/ontology/wikiPageRedirects"
    texts = {
        "abstracts": [
            "# started",
            f'<{R}Shingles> <{rdfs}comment> "Ein Ausschlag."@de .',
            f'<{R}Shingles> <{rdfs}comment> "A \\"rash\\" \\u2013 it hurts."@en .',
            f'<{R}Virus_%22x%22^> <{rdfs}comment> "An odd URI."@en .',
        ],
        "labels": [
            f'<{R}{name}> <{rdfs}label> "{name.replace("_", " ")}"@en .' for name in ("Shingles", "Herpes_zoster")
        ],
        "redirects": [f"<{R}Herpes_zoster> <{redirect}> <{R}Shingles> ."],
    }
    for name, lines in texts.items():
        (tmp_path / f"{name}.ttl.bz2").write_bytes(bz2.compress("\n".join(lines).encode()))
    return {name: tmp_path / f"{name}.ttl.bz2" for name in texts}


def test_the_dumps_give_what_the_api_gives(dump_files, tmp_path):
    files = {"names": tmp_path / "names", "descriptions": tmp_path / "descriptions"}
    dumps.build_index(**dump_files, **files)
    found = index.search(**files, keywords=["HERPES ZOSTER", "severe shingles", "zoster"])
    assert list(found) == [[SHINGLES], [SHINGLES], []]
    assert list(index.search(**files, keywords=[])) == []


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda files: files["abstracts"].read_bytes()[:-20], "not a whole N-Triples file"),
        (lambda files: bz2.compress(b"<a:b> <a:comment> 'single' .\n"), "line 1"),
        (lambda files: files["labels"].read_bytes(), "holds no English comment triple"),
    ],
)
def test_a_damaged_or_wrong_dump_is_an_error(dump_files, tmp_path, damage, message):
    dump_files["abstracts"].write_bytes(damage(dump_files))
    with pytest.raises(InputError, match=f"abstracts.ttl.bz2: .*{message}"):
        dumps.build_index(**dump_files, names=tmp_path / "names", descriptions=tmp_path / "descriptions")


def read(path, text):
    path.write_bytes(text.encode())
    return [(entry.label, entry.description, entry.redirects) for entry in glossary.read_glossary(path)]


@pytest.mark.parametrize(
    "text",
    [
        'term,definition,synonyms\nFly,"Small, winged.",gnat; midge\n',
        '\ufeffsep=;\r\nOur terms\r\n;;\r\n Term ;DEFINITION;Synonyms;\r\n\r\nFly;Small, winged.;"gnat;midge";\r\n;;',
        "label\tnote\tdescription\tsynonyms\nFly\t\tSmall, winged.\tgnat, midge",
    ],
)
def test_how_a_glossary_is_saved_changes_nothing(tmp_path, text):
    assert read(tmp_path / "terms.csv", text) == [("Fly", "Small, winged.", ["gnat", "midge"])]


def test_a_parquet_glossary(tmp_path):
    row = {"uri": "x:1", "label": "Fly", "abstract": "Small.", "synonyms": ["gnat"]}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "terms.parquet")
    assert list(glossary.read_glossary(tmp_path / "terms.parquet")) == [Entry("x:1", "Fly", "Small.", ["gnat"])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,meaning\nFly,Small.", "found no header row with a column `term`"),
        ("term,definition\n", "holds no terms"),
        ("term,definition\nFly,Small.\nGnat,", "row 3: its definition is missing"),
        ("term,definition\nFly,Small, winged.", "row 2: more cells than columns"),
        ('term,definition\nFly,"Small.\nGnat,Smaller.', "row 2: .*check its quotes"),
        ("term,definition,uri\nFly,Small.,a\nGnat,Smaller.,a", "row 3: an earlier row has the uri a"),
    ],
)
def test_a_bad_glossary_is_an_error(tmp_path, text, message):
    with pytest.raises(InputError, match=f"terms.csv.*{message}"):
        read(tmp_path / "terms.csv", text)


CELL = st.text("aé,;|\t\"' \n", min_size=1).map(lambda text: f"x{text}x")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(CELL, CELL), min_size=1), st.sampled_from(",;\t|"))
def test_any_glossary_that_a_spreadsheet_writes_reads_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "random.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([("term", "definition"), *rows])
    found = [(entry.label, entry.description) for entry in glossary.read_glossary(path)]
    assert found == [tuple(" ".join(cell.split()) for cell in row) for row in rows]
