"""METEOR as the 2025 task computes it: NLTK's, on NLTK's word tokens."""

from nltk.tokenize import NLTKWordTokenizer
from nltk.translate.meteor_score import single_meteor_score

from laysumm.config.metrics import Meteor
from laysumm.metrics.case import Case, Locate, Result, Scorer
from laysumm.metrics.nltk_data import load_punkt, load_wordnet


def load(settings: Meteor, locate: Locate) -> Scorer:
    sentences, wordnet = load_punkt(locate(settings.punkt)), load_wordnet(locate(settings.wordnet))
    tokenizer = NLTKWordTokenizer()

    def words(text: str) -> list[str]:
        return [word for sentence in sentences(text) for word in tokenizer.tokenize(sentence)]

    def score(cases: list[Case]) -> list[Result]:
        return [
            Result({"METEOR": single_meteor_score(words(case.reference), words(case.summary), wordnet=wordnet)})
            for case in cases
        ]

    return score
