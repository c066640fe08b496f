from types import SimpleNamespace

import pytest

from laysumm.corpus.article import Article
from laysumm.metrics.support import Reading

FERNS = Article(
    "ferns",
    "Ferns unroll in blue light",
    "Fronds develop from coils. Here we show that blue light unrolls fern fronds. Red had no effect on 12 plants.",
)


@pytest.fixture
def checker():
    """Stands in for the NLI model: it entails every sentence but those listed as contradicted or not stated."""

    def judge(pairs, *_):
        return {pair: classes(pair[1]) for pair in pairs}

    def classes(sentence):
        fake.asked.append(sentence)
        if sentence in fake.contradicted:
            return [0.01, 0.98]
        return [0.01, 0.1] if sentence in fake.not_stated else [0.99, 0.001]

    fake = SimpleNamespace(network=SimpleNamespace(map=judge), classes=[0, 1], evidence_sentences=2, article=FERNS)
    fake.asked, fake.contradicted, fake.not_stated = [], set(), set()
    fake.read, fake.keep = lambda article: Reading(fake, article), lambda _: None
    return fake
