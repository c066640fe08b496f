"""An article in JATS, which is also PMC's NXML."""

import re

from lxml import etree

from laysumm.artifacts import Row
from laysumm.corpus.formats.xml_records import Element, text_in
from laysumm.corpus.lay_summary import is_lay_heading

_LAY_TYPES = re.compile(r"executive-summary|summary|synopsis|editor|.*(?:plain-language|lay-|author-summary).*")
_NOT_TEXT = (
    "sub-article response back fig fig-group table-wrap table-wrap-group supplementary-material media graphic "
    "disp-formula tex-math annotation object-id fn fn-group ref-list label"
)
_BLOCKS = ("p", "list-item", "term", "def", "break")
_DOI_PARAGRAPH = re.compile(r"DOI:? ?\S+$", re.IGNORECASE)
_EMPTIED_BRACKETS = re.compile(r" ?(?:\[[\s,;–−-]*\]|\([\s,;–−-]*\))(?:[,–−-](?= ?\[[\s,;–−-]*\]))?")


def jats_row(article: Element) -> Row:
    for element in article.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    etree.strip_elements(article, *_NOT_TEXT.split(), with_tail=False)
    _drop_numbered_citations(article)
    lay = [part for part in article.iter("abstract", "trans-abstract", "sec", "boxed-text") if _is_lay(part)]
    summaries = [_prose(part) for part in lay if part.tag != "trans-abstract"]
    for part in lay:
        part.clear(keep_tail=True)
    etree.strip_elements(article, "boxed-text", with_tail=False)
    meta = "front/article-meta/"
    # One with no type is the abstract. Others are teasers and the like.
    abstracts = sorted(filter(len, article.iterfind(f"{meta}abstract")), key=lambda one: "abstract-type" in one.attrib)
    ids = {one.get("pub-id-type"): text_in(one) for one in reversed(article.findall(f"{meta}article-id"))}
    people = article.iterfind(f"{meta}contrib-group/contrib[@contrib-type='author']")
    return {
        "id": ids.get("doi") or ids.get("pmcid") or ids.get("pmc") or ids.get("pmid"),
        "title": text_in(article.find(f"{meta}title-group/article-title"), _BLOCKS),
        "authors": [text_in(person.find(".//surname")) or text_in(person.find("collab")) for person in people],
        "abstract": _prose(abstracts[0]) if abstracts else "",
        "sections": _sections(article),
        "summary": next(filter(None, summaries), ""),
    }


def _is_lay(part: Element) -> bool:
    kind = (part.get("abstract-type") or "").lower()
    titles = part.xpath("title | caption/title")
    return bool(_LAY_TYPES.fullmatch(kind)) or any(is_lay_heading(text_in(title)) for title in titles)


def _drop_numbered_citations(article: Element) -> None:
    """They would pass for numbers that the article states."""
    for link in article.iterfind(".//xref[@ref-type='bibr']"):
        if not re.search(r"[^\W\d]|\d{4}", text_in(link)):
            link.clear(keep_tail=True)
            if link.getparent().tag == "sup" and not re.search(r"\w", text_in(link.getparent())):
                link.getparent().tag = "label"
    etree.strip_elements(article, "label", with_tail=False)


def _sections(article: Element) -> list[Row]:
    sections: list[Row] = []
    for part in article.iterfind("body/*"):
        heading = text_in(part.find("title")) if part.tag == "sec" else ""
        if not heading and sections and not sections[-1]["heading"]:
            sections[-1]["text"] += f" {_prose(part)}"
        else:
            sections.append({"heading": heading, "text": _prose(part)})
    return sections


def _prose(part: Element) -> str:
    outermost = part.xpath("descendant-or-self::p[count(ancestor::p) = $depth]", depth=len(part.xpath("ancestor::p")))
    paragraphs = (text_in(paragraph, _BLOCKS) for paragraph in outermost)
    return _EMPTIED_BRACKETS.sub("", " ".join(text for text in paragraphs if not _DOI_PARAGRAPH.match(text)))
