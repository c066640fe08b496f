"""A record of PubMed XML."""

from laysumm.artifacts import Row
from laysumm.corpus.formats.xml_records import Element, text_in
from laysumm.corpus.lay_summary import is_lay_heading


def pubmed_row(record: Element) -> Row:
    abstract, summary = [], []
    for part in record.iter("AbstractText"):
        holder = part.getparent()
        if is_lay_heading(part.get("Label", "")) or holder.get("Type") == "plain-language-summary":
            if holder.get("Language", "eng") == "eng":
                summary.append(text_in(part))
        elif holder.tag == "Abstract":
            abstract.append(text_in(part))
    # The reference list has ids too.
    doi = record.findtext("PubmedData/ArticleIdList/ArticleId[@IdType='doi']")
    return {
        "id": doi or record.findtext("MedlineCitation/PMID"),
        "title": text_in(next(record.iter("ArticleTitle"), None)),
        "authors": [" ".join(filter(None, map(_name_part, author))) for author in record.iter("Author")],
        "abstract": " ".join(abstract),
        "summary": " ".join(summary),
    }


def _name_part(part: Element) -> str:
    return str(part.text or "") if part.tag in ("LastName", "CollectiveName") else ""
