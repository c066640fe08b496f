"""The abstract's own findings, for a summary in which too few of the model's passed the check."""

import re

from laysumm.corpus.article import Article
from laysumm.metrics.readability import grades
from laysumm.selection.story import CLOSE, STUDY, Sentence
from laysumm.text.discourse import points_back, roles, without_connective
from laysumm.text.sentences import split_sentences
from laysumm.text.stems import content_stems

ORIGIN = "abstract"
_THIRD_PERSON = {"We": "The researchers", "we": "the researchers", "Our": "The researchers’", "our": "the researchers’"}
_HERE = re.compile(r"^(?:Here|In this (?:study|work|paper)),? we\b")


def quotable_findings(article: Article) -> list[Sentence]:
    """Those that stand on their own, the closest to the title and the plainest first."""
    texts = split_sentences(article.abstract)
    parts = roles(texts)
    if "study" not in parts:  # an abstract in the passive still ends on its findings
        parts = ["study" if 2 * index >= len(texts) - 1 else role for index, role in enumerate(parts)]
    findings = [
        Sentence(_reported(text), role, STUDY + (CLOSE - STUDY) * index / len(texts), ORIGIN)
        for index, (text, role) in enumerate(zip(texts, parts, strict=True))
        if role == "study" and not points_back(text)
    ]
    title = content_stems(article.title)
    return sorted(findings, key=lambda one: grades(one.text)["FKGL"] - 2 * len(title & content_stems(one.text)))


def _reported(text: str) -> str:
    return re.sub(
        r"\b(?:[Ww]e|[Oo]ur)\b", lambda word: _THIRD_PERSON[word[0]], _HERE.sub("We", without_connective(text))
    )
