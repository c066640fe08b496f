from pathlib import Path

import pytest
import transformers

from laysumm.config.metrics import Support
from laysumm.corpus.article import Article
from laysumm.metrics import support
from laysumm.metrics.case import Case
from laysumm.models.network import Network

ARTICLE = Article("a", "Ferns", "Fronds develop from coils. Blue light unrolls them. Red light had no effect.")


def test_a_check_holds_the_stock_model_s_verdict_on_its_evidence(models):
    checker = support.Checker(Support(model=str(models.nli), evidence_sentences=1, precision="float32"), lambda p: p)
    [check] = checker.read(ARTICLE).check_summary("Red lamps did nothing to 30 plants.")
    assert (check.evidence, check.unknown_numbers) == (["Red light had no effect."], ["30"])
    classify = transformers.pipeline("text-classification", str(models.nli), top_k=None)
    stock = {one["label"]: one["score"] for one in classify({"text": check.evidence[0], "text_pair": check.sentence})}
    assert [check.entailment, check.contradiction] == pytest.approx(
        [stock["entailment"], stock["contradiction"]], abs=1e-4
    )
    verdicts = {"entailment": "supported", "contradiction": "contradicted", "neutral": "not stated"}
    assert check.verdict == verdicts[max(stock, key=stock.get)]


def test_the_article_and_repeated_sentences_are_read_once(models, monkeypatch):
    score, judged, indexed = support.load(Support(model=str(models.nli)), lambda path: path), [], []
    run, index = Network.map, support.SentenceIndex
    monkeypatch.setattr(Network, "map", lambda *arguments: judged.extend(found := run(*arguments)) or found)
    monkeypatch.setattr(support, "SentenceIndex", lambda sentences: indexed.append(1) or index(sentences))
    results = score([Case(f"Ferns like light. They have {number} leaves.", "", ARTICLE) for number in range(10)])
    assert (len(judged), len(indexed)) == (11, 1)
    assert all(sum(one.values[name] for name in support.VERDICTS.values()) == 1 for one in results)


def test_what_one_job_kept_is_not_judged_again_unless_the_settings_differ(models, tmp_path, monkeypatch):
    def checker(**changes):
        return support.Checker(Support(model=str(models.nli), **changes), Path, tmp_path)

    first, judged, run = checker(), [], Network.map
    reading = first.read(ARTICLE)
    checks = reading.check_summary("Ferns like light.")
    first.keep(reading)
    monkeypatch.setattr(Network, "map", lambda *arguments: judged.extend(found := run(*arguments)) or found)
    assert checker().read(ARTICLE).check_summary("Ferns like light.") == checks
    assert not judged
    checker(evidence_sentences=1).read(ARTICLE).check_summary("Ferns like light.")
    checker().read(Article("a", "Ferns", "The article was corrected.")).check_summary("Ferns like light.")
    assert len(judged) == 2


def test_the_articles_own_sentences_are_supported_whatever_the_model_says(models):
    article = Article("a", "", "Ferns grow. However, we found that red light had no effect.")
    reading = support.Checker(Support(model=str(models.nli)), lambda path: path).read(article)
    quoted, changed = (
        reading.check_summary(f"Ferns grow. The researchers found that red light had {word} effect.")
        for word in ("no", "an")
    )
    assert [(check.verdict, check.risk) for check in quoted] == [("supported", 0)] * 2
    assert quoted[1].evidence == ["However, we found that red light had no effect."]
    assert changed[1].risk > 0
