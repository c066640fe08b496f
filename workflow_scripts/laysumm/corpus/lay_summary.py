"""Keeps a lay summary out of its article's text, in whatever format the two came."""

import re
from collections import Counter
from dataclasses import replace

from laysumm.corpus.article import Article, Section

LAY_HEADING = (
    r"(?:lay(?:[ -]?(?:person|man)(?:['’]s)?)?|plain[ -](?:language|english)|authors?['’]?s?|editors?['’]?s?|"
    r"non-?technical)[ -](?:summary|abstract)|(?:elife )?digest|synopsis|"
    r"(?:summary|abstract) (?:in (?:plain|lay) (?:language|english|terms)|for (?:non-?experts|the public|lay readers))"
)
_LAY_HEADING = re.compile(rf"[\W\d]*(?:{LAY_HEADING})(?: \(.*\))?\W*", re.IGNORECASE)
MIN_WORDS = 8  # a shorter text may stand in an article by chance


def is_lay_heading(heading: str) -> bool:
    return bool(_LAY_HEADING.fullmatch(heading))


def set_apart(article: Article, summary: str, counts: Counter[str]) -> tuple[Article, str]:
    """The article without any lay section or copy of the summary; and the summary, or else that section."""
    lay = [section for section in article.sections if is_lay_heading(section.heading)]
    summary = summary or (lay[0].text if lay else "")
    if not lay and (len(summary.split()) < MIN_WORDS or summary not in article.text):
        return article, summary

    def without(text: str) -> str:
        return " ".join(text.replace(summary, " ").split())

    counts["lay summaries taken out of the text"] += 1
    kept = [Section(one.heading, without(one.text)) for one in article.sections if one not in lay]
    sections = [section for section in kept if section.text]
    if not without(article.abstract):
        if not sections:
            raise ValueError("the lay summary is the article's whole text")
        article = replace(article, abstract=sections.pop(0).text)
    return replace(article, abstract=without(article.abstract), sections=sections).with_original(), summary
