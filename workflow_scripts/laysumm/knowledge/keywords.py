"""The keywords stage: YAKE on each article, with a journal's boilerplate taken out first."""

import re
from pathlib import Path

from tqdm import tqdm
from yake import KeywordExtractor

from laysumm import artifacts
from laysumm.config.knowledge import Keywords
from laysumm.corpus.article import load_articles
from laysumm.corpus.sections import read_sections

_BOILERPLATE = re.compile(
    r"https?://\S+|\bdoi\b:?(?: ?10\.\S+)?|\b10\.\d{4,}/\S+|\b(?:(?-i:[A-Z])[\w'’-]+ )?et\.? al\b\.?"
    r"|\b(?:fig(?:ure)?s?\.?|tables?|videos?|movies?|appendix|equations?) ?(?-i:S?\d+[A-Za-z]?)\b"
    r"|\bfigure[ -]supplements?\b|\bsource (?:data|code)\b|\bdata not shown\b|\bmaterials and methods\b"
    r"|\bsupplementa(?:ry|l) (?:files?|materials?|information|data|methods|fig(?:ure)?s?|tables?)\b",
    re.IGNORECASE,
)


def extract(articles: Path, keywords: Path, options: Keywords) -> None:
    extractor = KeywordExtractor(
        lan="en", n=options.max_words, top=options.count, dedup_lim=options.dedup, dedup_func="levs"
    )
    with artifacts.write(keywords, artifacts.KEYWORDS, {"keywords": options}) as out:
        for article in tqdm(load_articles(articles), "keywords", artifacts.row_count(articles), delay=2):
            # A comma, so that the words on both sides of a cut make no phrase.
            text = _BOILERPLATE.sub(" , ", ".\n".join(read_sections(article, options.sections, out.counts)))
            found = extractor.extract_keywords(text)
            out.counts["articles without keywords"] += not found
            out.extend({"id": article.id, "keyword": keyword, "score": score} for keyword, score in found)
