"""Support: whether the article backs each sentence of a summary, contradicts it or does not say."""

import json
import math
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from laysumm.config.metrics import Support
from laysumm.corpus.article import Article
from laysumm.errors import InputError
from laysumm.hashing import content_hash
from laysumm.metrics.case import Case, Locate, Result, Scorer
from laysumm.store import Store
from laysumm.text.detokenise import detokenise
from laysumm.text.discourse import Role, reported, roles
from laysumm.text.mentions import Mentions
from laysumm.text.retrieval import SentenceIndex
from laysumm.text.sentences import split_sentences
from laysumm.text.stems import content_stems

if TYPE_CHECKING:
    from laysumm.models.network import Network

MAX_TOKENS = 320
BASE_LOG_ODDS = {"background": -0.1, "study": 0.55, "outlook": -1.6}
VERDICTS = {"supported": "Supported", "contradicted": "Contradicted", "not stated": "NotStated"}


@dataclass(frozen=True)
class Check:
    sentence: str
    verdict: str
    risk: float
    entailment: float
    contradiction: float
    role: Role
    evidence: list[str]
    unknown_numbers: list[str]
    unknown_names: list[str]


class Checker:
    def __init__(self, settings: Support, locate: Locate, cache: Path | None = None) -> None:
        """With a `cache`, what one job has judged and kept costs the next nothing."""
        # Only now, because selection imports this module even when it checks nothing.
        from transformers import AutoModelForSequenceClassification

        from laysumm.models.network import Network

        self.evidence_sentences = settings.evidence_sentences
        self.network = Network.load(AutoModelForSequenceClassification, locate(settings.model), settings.precision)
        self.classes = [nli_class(self.network, name) for name in ("entailment", "contradiction")]
        self._store = cache and Store(cache, content_hash(locate(settings.model)), settings)

    def read(self, article: Article) -> "Reading":
        reading = Reading(self, article)
        if self._store and article.text in self._store:
            reading.judged |= json.loads(self._store[article.text])
        return reading

    def keep(self, reading: "Reading") -> None:
        if self._store:
            self._store[reading.article.text] = json.dumps(reading.judged).encode()


class Reading:
    """One article, indexed once. It remembers each sentence that it has judged."""

    def __init__(self, checker: Checker, article: Article) -> None:
        self.checker, self.article = checker, article
        self.index, self.mentions = SentenceIndex(split_sentences(article.text)), Mentions(article.text)
        # The article's own sentences need no model, and a small one often fails on them.
        self._own = {form: own for own in self.index.sentences for form in (own, reported(own))}
        self.judged: dict[str, tuple[list[str], float, float]] = {}

    def check_summary(self, summary: str) -> list[Check]:
        sentences = split_sentences(summary)
        return self.check(list(zip(sentences, roles(sentences), strict=True)))

    def check(self, claims: list[tuple[str, Role]]) -> list[Check]:
        """Each claim is a sentence, with the part that it plays."""
        self.judge([sentence for sentence, _ in claims])
        return [self._check(*claim) for claim in claims]

    def judge(self, sentences: list[str]) -> None:
        from laysumm.models.network import class_probabilities

        unjudged = (s for s in sentences if s not in self.judged and s not in self._own)
        new = {sentence: self.index.evidence(sentence, self.checker.evidence_sentences) for sentence in unjudged}
        pairs = ((" ".join(evidence), sentence) for sentence, evidence in new.items())
        entailment, contradiction = self.checker.classes
        for (_, sentence), classes in self.checker.network.map(pairs, class_probabilities, MAX_TOKENS).items():
            self.judged[sentence] = (new[sentence], classes[entailment], classes[contradiction])

    def _check(self, sentence: str, role: Role) -> Check:
        if sentence in self._own:
            return Check(sentence, "supported", 0.0, 1.0, 0.0, role, [self._own[sentence]], [], [])
        evidence, entailment, contradiction = self.judged[sentence]
        verdict = max(zip([entailment, contradiction, 1 - entailment - contradiction], VERDICTS, strict=True))[1]
        numbers, names = self.mentions.unknown_numbers(sentence), self.mentions.unknown_names(sentence)
        content = content_stems(sentence)
        new_words = sum(not self.index.holds(stem) for stem in content) / max(1, len(content))
        invents = bool(numbers or (names and role != "background"))
        risk = risk_of(role, entailment, contradiction, len(sentence.split()), new_words, invents)
        return Check(sentence, verdict, risk, entailment, contradiction, role, evidence, numbers, names)


def risk_of(role: Role, entailment: float, contradiction: float, words: int, new_words: float, invents: bool) -> float:
    """The chance that a sentence is false, by the logistic regression that docs/metrics.md describes."""
    odds = BASE_LOG_ODDS[role] + 0.5 * math.log(max(contradiction, 1e-3)) - 0.7 * entailment
    odds += 1.07 * math.log(1 + words) + 1.9 * invents
    if role == "study":  # background may go beyond the article; a claim about the study may not
        odds += new_words
    return 1 / (1 + math.exp(-odds))


def support_value(checks: list[Check]) -> float:
    return 1 - fmean(check.risk for check in checks)


def load(settings: Support, locate: Locate) -> Scorer:
    checker = Checker(settings, locate)

    def score(cases: list[Case]) -> list[Result]:
        results = []
        for article, group in groupby(cases, key=lambda case: case.article):
            reading, summaries = checker.read(article), [detokenise(case.summary) for case in group]
            reading.judge([sentence for summary in summaries for sentence in split_sentences(summary)])
            results += [_result(reading.check_summary(summary)) for summary in summaries]
        return results

    return score


def _result(checks: list[Check]) -> Result:
    shares = {name: fmean(check.verdict == verdict for check in checks) for verdict, name in VERDICTS.items()}
    return Result({"Support": support_value(checks)} | shares, [asdict(check) for check in checks])


def nli_class(network: "Network", name: str) -> int:
    """Models order their classes differently, and those trained on fact checking name them differently too."""
    spellings = {"entailment": ("entail", "support"), "contradiction": ("contradict", "refute")}[name]
    labels = network.model.config.id2label
    for index, label in labels.items():
        if label.lower().startswith(spellings):
            return int(index)
    raise InputError(f"the NLI model has no {name} class, only {', '.join(labels.values())}")
