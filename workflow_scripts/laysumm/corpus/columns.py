"""Makes an article of a row. Every reader gives these columns."""

import re
from collections import Counter
from typing import Any

from laysumm.artifacts import Row
from laysumm.corpus.article import Article, Reference, Section
from laysumm.corpus.formats.header import Header
from laysumm.corpus.lay_summary import is_lay_heading, set_apart
from laysumm.corpus.sections import align_headings
from laysumm.text.budget import cut_to_words
from laysumm.text.detokenise import detokenise
from laysumm.text.spacing import one_line

TEXT = ("article", "body", "full_text", "text")
SUMMARY = ("summary", "lay_summary", "plain_language_summary", "author_summary", "digest")
SECTIONS = ("introduction", "background", "methods", "results", "discussion", "conclusion", "conclusions")
HEADER = Header([("abstract", *TEXT)])
MAX_ABSTRACT_WORDS = 400  # of a first section that stands in for one

_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class NoText(ValueError):
    """A record with nothing to read, as many of PubMed's are."""


def pair_of(row: Row, counts: Counter[str]) -> tuple[Article, Reference | None]:
    given = text_of(row, *SUMMARY)
    article, summary = set_apart(article_of(row, counts), _natural(given), counts)
    return article, Reference(article.id, summary, given or summary) if summary else None


def article_of(row: Row, counts: Counter[str]) -> Article:
    """In BioLaySumm's layout, `article` holds one section a line, and the abstract is the first of them."""
    abstract, text = _natural(text_of(row, "abstract")), text_of(row, *TEXT)
    sections = _listed_sections(row) or _lines_as_sections(row, text) or _section_columns(row)
    if not abstract and not sections:
        raise NoText(f"there is no `abstract` and no `article` (the columns are {', '.join(row)})")
    whole = bool(text) and (not abstract or sections[0].text == abstract)
    if whole:
        sections.sort(key=lambda section: is_lay_heading(section.heading))
        abstract = sections.pop(0).text
    elif not abstract:
        counts["abstracts replaced by the opening text"] += 1
        abstract = cut_to_words([sections[0].text], MAX_ABSTRACT_WORDS, Counter())
        sections[0] = Section(sections[0].heading, sections[0].text.removeprefix(abstract).strip())
    sections = [section for section in sections if section.text]
    counts["sections without a heading"] += sum(not section.heading for section in sections)
    article = Article(id_of(row), _natural(text_of(row, "title")), abstract, sections, text, _authors(row))
    return article if whole else article.with_original()


def id_of(row: Row) -> str:
    given = row.get("id")
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    return str(given) if isinstance(given, int) else text_of(row, "id")


def text_of(row: Row, *columns: str) -> str:
    for column in columns:
        value = row.get(column)
        if value is None or value != value:  # pandas writes an empty cell as NaN
            continue
        if column in ("abstract", "summary", "text") and _is_texts(value):  # Goldsack et al. list the sentences
            value = " ".join(value)
        if not isinstance(value, str):
            raise ValueError(f"`{column}` should be text, not {type(value).__name__}")
        if not value.isascii() and _SURROGATE.search(value):
            raise ValueError(f"`{column}` holds half of a Unicode surrogate pair")
        if value.strip():
            return value.strip()
    return ""


def _listed_sections(row: Row) -> list[Section]:
    """As `laysumm read` prints them, or as lists of sentences with their `headings` apart."""
    given = row.get("sections")
    if not isinstance(given, list) or not given or text_of(row, *TEXT):
        return []
    headings = _headings(row) if len(_headings(row)) == len(given) else [""] * len(given)
    parts = [
        one if isinstance(one, dict) else {"heading": h, "text": one} for h, one in zip(headings, given, strict=True)
    ]
    sections = [Section(_natural(text_of(part, "heading")), _natural(text_of(part, "text"))) for part in parts]
    return [section for section in sections if section.text]


def _lines_as_sections(row: Row, text: str) -> list[Section]:
    if not text:
        return []
    # Unstripped, because an empty line at either end has a heading too.
    raw = next((value for name in TEXT if isinstance(value := row.get(name), str) and value.strip()), text)
    lines, headings = detokenise(raw).replace("\r\n", "\n").replace("\r", "\n").split("\n"), _headings(row)
    if len(lines) != len(headings):
        lines = [line for line in lines if line.strip()]
    headings = align_headings(headings, len(lines))
    return [Section(h, one_line(line)) for h, line in zip(headings, lines, strict=True) if line.strip()]


def _section_columns(row: Row) -> list[Section]:
    return [Section(name.title(), _natural(text)) for name in row if name in SECTIONS and (text := text_of(row, name))]


def _headings(row: Row) -> list[str]:
    value = _as_list(row.get("section_headings") or row.get("headings"))
    if not _is_texts(value):
        raise ValueError("the headings should be a list of texts")
    return [" ".join(heading.split()) for heading in value]


def _authors(row: Row) -> list[str]:
    value = _as_list(row.get("authors"))
    names = value.split(";") if isinstance(value, str) else value if _is_texts(value) else []
    return [name.strip() for name in names if name.strip() and not _SURROGATE.search(name)]


def _as_list(value: Any) -> Any:
    if isinstance(value, str) and value.startswith("["):  # a list that pandas turned into a string
        return [(single or double).replace("\\xa0", " ") for single, double in _QUOTED.findall(value)]
    return [] if not value or value != value else value


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(part, str) for part in value)


def _natural(text: str) -> str:
    return one_line(detokenise(text)) if text else ""
