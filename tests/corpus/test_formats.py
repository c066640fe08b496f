"""One made-up paper in every format."""

import csv
import json
import re
import textwrap
import zipfile
from collections import Counter
from dataclasses import replace

import docx
import openpyxl
import pytest
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st

from laysumm.corpus.article import Section
from laysumm.corpus.formats import limits
from laysumm.corpus.reading import read_articles
from laysumm.errors import InputError

TITLE = "Sleep repairs the wings of moths"
ABSTRACT = "Moths rest by day; we asked why. We found that 12 of 20 moths, kept awake, failed to mend a torn wing. " * 2
ABSTRACT, LAY = ABSTRACT.strip(), "Moths need their sleep, just as people do, to heal a wound."
SECTIONS = {"Introduction": "Wings tear often in the wild.", "Discussion": "Rest may matter to all insects."}
PARTS = {"Abstract": ABSTRACT, "Author summary": LAY} | SECTIONS | {"References": "Nobody. 2001."}
COLUMNS = {"ID": "paper", "Title": TITLE, "Abstract": ABSTRACT, "Lay Summary": LAY} | SECTIONS
JATS = f"""<!DOCTYPE article SYSTEM "absent.dtd"><article><front><article-meta>
<article-id pub-id-type="doi">paper</article-id><title-group><article-title>{TITLE}</article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Alpha</surname></name></contrib>
<contrib contrib-type="editor"><name><surname>Beta</surname></name></contrib></contrib-group>
<abstract abstract-type="executive-summary"><title>Digest</title><p>{LAY}</p></abstract>
<abstract abstract-type="toc"><p>A teaser.</p></abstract>
<abstract><object-id>10.1/x</object-id><p>{ABSTRACT}</p><p><bold>DOI:</bold> http://doi.invalid/1</p></abstract>
</article-meta></front><body>
<sec><title>Introduction</title><p>Wings <italic>tear</italic>&nbsp;often [<xref ref-type="bibr">1</xref>] in the
wild.<sup><xref ref-type="bibr">2</xref>,<xref ref-type="bibr">3</xref></sup><fig><p>A wing.</p></fig></p>
<boxed-text><caption><title>Plain language summary</title></caption><p>Again, simply.</p></boxed-text></sec>
<sec><title>Discussion</title><sec><title>Rest</title><p>Rest may matter to all insects.</p></sec></sec></body>
<sub-article><body><p>Dear authors</p></body></sub-article></article>"""


def read(path):
    return list(read_articles([path], Counter()))


def write_pdf(path):
    pdf = FPDF()
    for page, (heading, text) in enumerate(PARTS.items(), 1):
        pdf.add_page()
        lines = [(8, f"Journal of Moths, page {page}"), *[(18, TITLE), (10, "A. Alpha, Institute")] * (page == 1)]
        for size, line in [*lines, (12, heading), (10, text)]:
            pdf.set_font("Times", size=size)
            pdf.multi_cell(120, 8, line, new_x="LMARGIN", new_y="NEXT")
    pdf.output(path)


def write_docx(path):
    document = docx.Document()
    document.add_heading(TITLE, 0)
    for heading, text in PARTS.items():
        document.add_heading(heading, 1) if heading != "Abstract" else document.add_paragraph().add_run(heading)
        document.add_paragraph(text)
    document.save(path)


def write_excel(path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Papers")
    for row in [["Our archive"], [], list(COLUMNS), [], [*COLUMNS.values(), "a remark in no column"]]:
        sheet.append(row)
    book.save(path)


def write_csv(path, separator):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([["Our archive"], [], COLUMNS, [""] * 6, COLUMNS.values()])


def text(content):
    return lambda path: path.write_bytes(("\ufeff" + content.replace("\n", "\r\n")).encode())


GOLDSACK = {"id": "paper", "title": TITLE, "abstract": re.split(r"(?<=\.) ", ABSTRACT), "summary": [LAY]}
GOLDSACK |= {"headings": list(SECTIONS), "sections": [[part] for part in SECTIONS.values()]}
WRITERS = {
    "paper.XML": text(JATS),
    "paper.nxml": text(JATS.replace("<article>", '<set><article xmlns="urn:jats">') + "</set>"),
    "paper.json": text(json.dumps([GOLDSACK], indent=1)),
    "paper.jsonl": text(json.dumps(COLUMNS)),
    "paper.csv": lambda path: write_csv(path, ";"),
    "paper.tsv": lambda path: write_csv(path, "\t"),
    "paper.xlsx": write_excel,
    "paper.pdf": write_pdf,
    "paper.docx": write_docx,
    "paper.md": text(f"# {TITLE}\n" + "".join(f"## {h}\n### Part\n*{t}*\n\n" for h, t in PARTS.items())),
    "paper.markdown": text(f"---\ntitle: {TITLE}\n---\n" + "".join(f"**{h}**\n{t}\n\n" for h, t in PARTS.items())),
    "paper.txt": text(TITLE + "".join(f"\n\n{h}\n{textwrap.fill(t, 60)}" for h, t in PARTS.items())),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_paper(tmp_path, name):
    WRITERS[name](tmp_path / name)
    [(article, reference)] = read(tmp_path / name)
    assert (article.id, article.title, article.abstract, reference.summary) == ("paper", TITLE, ABSTRACT, LAY)
    assert article.sections == [Section(*section) for section in SECTIONS.items()]
    assert article.authors == ["Alpha"] * ("xml" in name.lower())
    assert article.original == "\n".join([ABSTRACT, *SECTIONS.values()])


@pytest.mark.parametrize(
    ("content", "abstract", "sections"),
    [
        ("Cells divide.\nThey grow.", "Cells divide. They grow.", []),
        (f"A title\nA. Alpha\n\n{ABSTRACT}\n\nMore.", ABSTRACT, [""]),
        ("A title\nAbstract: Short.\nKeywords: a, b\n1. Introduction\nLong.", "Short.", ["Introduction"]),
        ("A title\nABSTRACT\nBackground\nWhy.\nResults\nWhat.\nBackground\nLong.", "Why. What.", ["Background"]),
        ("A title\nSummary\nShort.\nResults\nSummary statistics follow.", "Short.", ["Results"]),
    ],
)
def test_plain_text_of_other_shapes(tmp_path, content, abstract, sections):
    (tmp_path / "paper.txt").write_text(content)
    [(article, reference)] = read(tmp_path / "paper.txt")
    assert (article.abstract, [section.heading for section in article.sections], reference) == (
        abstract,
        sections,
        None,
    )


@pytest.mark.parametrize(
    "row",
    [
        {"article": f"{ABSTRACT}\n{LAY}", "headings": ["Abstract", "eLife digest"]},
        {"article": f"{ABSTRACT} {LAY}", "summary": LAY},
        {"article": f"{LAY}\n{ABSTRACT}", "summary": LAY},
        {"article": f"{LAY}\n{ABSTRACT}", "headings": ["Author Summary", "Abstract"]},
        {"abstract": ABSTRACT, "body": LAY, "summary": LAY},
    ],
)
def test_a_lay_summary_never_stays_in_the_text(tmp_path, row):
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    [(article, reference)] = read(tmp_path / "rows.jsonl")
    assert (article.text, article.original, reference.summary) == (ABSTRACT, ABSTRACT, LAY)


@pytest.mark.parametrize("heading", ["## Lay summary (200 words)\nFirst.\n\n**Results**", "Summary in plain language"])
def test_a_lay_summary_under_a_less_usual_heading_is_set_apart(tmp_path, heading):
    (tmp_path / "a.md").write_text(
        f"#\xa0Moths\n## Abstract\n{ABSTRACT}\n\n{heading}\n\n{LAY}\n\n## Methods\nWe looked."
    )
    [(article, reference)] = read(tmp_path / "a.md")
    assert article.text == f"Moths\n{ABSTRACT}\nWe looked."
    assert reference.summary.endswith(LAY)


def zip_of_zeros(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(300_000))


def with_entities(declarations):
    return text(JATS.replace('SYSTEM "absent.dtd"', f"[{declarations}]").replace("&nbsp;", "&e9;"))


GROWING = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("a.xml", with_entities('<!ENTITY e9 SYSTEM "secret.txt">'), "entities are not expanded"),
        ("a.xml", with_entities(GROWING), "entit"),
        ("a.xml", text("<article>" + "<sec>" * 9999), "depth"),
        ("a.xml", text("<article>" + "<p>text</p>" * 30_000), "limit of 200,000 bytes"),
        ("a.xml", text(JATS[:900]), "not well-formed XML.*line"),
        ("a.xml", text("<html/>"), "holds no article"),
        ("a.json", text('[{"a":' + "[" * 9999), "row 1: nested too deeply"),
        ("a.json", text(json.dumps([GOLDSACK, 4])), "row 2: expected a JSON object"),
        ("a.md", text("> " * 9999 + "text"), "nested too deeply"),
        ("a.txt", lambda path: path.write_text("café", "utf-16"), "not UTF-8"),
        ("a.csv", text("name,year\nx,1"), "found no header row with a column `abstract`"),
        ("a.csv", text("id,abstract\n1,one, two"), "row 2: more cells than columns"),
        ("a.docx", zip_of_zeros, "limit of 200,000 bytes"),
        ("a.docx", text("plain"), "not a .docx file"),
        ("a.pdf", text("plain"), "not a readable PDF"),
        ("a.pdf", lambda path: (pdf := FPDF(), pdf.add_page(), pdf.output(path)), "a scan needs OCR"),
        ("a.doc", text("old"), "expected a file that ends in"),
        ("absent.xml", lambda _: None, "No such file"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_cause(tmp_path, monkeypatch, name, write, cause):
    for limit in ("MAX_ARTICLE_BYTES", "MAX_FILE_BYTES"):
        monkeypatch.setattr(limits, limit, 200_000)
    (tmp_path / "secret.txt").write_text("hidden")
    write(tmp_path / name)
    with pytest.raises(InputError, match=rf"{name}.*{cause}"):
        read(tmp_path / name)


def test_a_folder_is_read_past_its_bad_files_and_twins_get_their_own_ids(tmp_path):
    (tmp_path / "2020").mkdir()
    for name, content in {"2020/a.xml": JATS, "b.xml": "<article", "c.xml": JATS, "._c.xml": "", "d.png": ""}.items():
        (tmp_path / name).write_text(content)
    errors = []
    first, second = (article for article, _ in read_articles([tmp_path], Counter(), errors.append))
    assert replace(second, id="paper") == first != second
    assert len(errors) == 1
    assert "b.xml" in str(errors[0])


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for name, write in WRITERS.items():
        write(folder / name)
    return folder


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.sampled_from(list(WRITERS)), st.floats(0, 1), st.integers(0, 60), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(samples, name, where, removed, added):
    content, damaged = (samples / name).read_bytes(), samples / f"damaged-{name}"
    start = int(where * len(content))
    damaged.write_bytes(content[:start] + added + content[start + removed :])
    errors = []
    pairs = list(read_articles([damaged], Counter(), errors.append))
    assert pairs or errors
    assert all(article.abstract for article, _ in pairs)
    assert all(damaged.name in str(error) for error in errors)


def test_real_jats_and_pubmed_files(real_data):
    folders = [real_data / "formats" / name for name in ("elife_jats", "plos_jats", "pmc_nxml", "pubmed_xml")]
    pairs = list(read_articles(folders, Counter()))
    assert (len(pairs), sum(bool(reference) for _, reference in pairs)) == (13, 6)
    for article, reference in pairs:
        assert article.title
        assert article.authors
        assert "DOI:" not in article.text + (reference.summary if reference else "")
        assert not reference or reference.summary[-80:] not in article.text
