"""The abstract's own sentences, as a summary would quote them."""

from dataclasses import replace

from laysumm.corpus.article import Article
from laysumm.selection.story import STUDY, Sentence, placed
from laysumm.text.discourse import points_back, reported, roles
from laysumm.text.sentences import split_sentences

ORIGIN = "abstract"


def quotes(article: Article) -> list[Sentence]:
    """Those that stand on their own."""
    texts = split_sentences(article.abstract)
    parts = roles(texts)
    if "study" not in parts:  # an abstract in the passive still ends on its findings
        parts = ["study" if 2 * index >= len(texts) - 1 else role for index, role in enumerate(parts)]
    # A summary starts from more general background than an abstract does.
    return [
        replace(sentence, text=reported(sentence.text), place=max(sentence.place, (sentence.place + STUDY) / 2))
        for sentence in placed(texts, parts, ORIGIN)
        if not points_back(sentence.text)
    ]
