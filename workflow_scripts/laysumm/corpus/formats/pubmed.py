"""A record of PubMed XML."""

from lxml.etree import XPath

from laysumm.artifacts import Row
from laysumm.corpus.formats.xml_records import Element, text_in
from laysumm.corpus.lay_summary import is_lay_heading

# Whole paths, because the reference list has ids too.
_DOI = XPath("string(PubmedData/ArticleIdList/ArticleId[@IdType='doi'])", regexp=False)
_AUTHORS = XPath(
    "MedlineCitation/Article/AuthorList/Author/*[self::LastName or self::CollectiveName]/text()",
    regexp=False,
    smart_strings=False,
)


def pubmed_row(record: Element) -> Row:
    abstract, summary = [], []
    for part in record.iter("AbstractText"):
        holder = part.getparent()
        if is_lay_heading(part.get("Label", "")) or holder.get("Type") == "plain-language-summary":
            if holder.get("Language", "eng") == "eng":
                summary.append(text_in(part))
        elif holder.tag == "Abstract":
            abstract.append(text_in(part))
    title, pmid = (next(record.iter(tag), None) for tag in ("ArticleTitle", "PMID"))
    return {
        "id": str(_DOI(record)) or text_in(pmid),
        "title": text_in(title),
        "authors": _AUTHORS(record),
        "abstract": " ".join(abstract),
        "summary": " ".join(summary),
    }
