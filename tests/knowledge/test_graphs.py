import numpy as np
import pytest
import torch
import transformers

import tiny
from laysumm import artifacts
from laysumm.config.knowledge import Embedding
from laysumm.config.systems import Llm
from laysumm.corpus.splits import read_evaluation_split
from laysumm.errors import InputError
from laysumm.knowledge import graphs
from laysumm.knowledge.embeddings import Embedder
from laysumm.knowledge.filter import keep_biomedical
from laysumm.llm.client import Client
from laysumm.models.network import Network
from laysumm.training.knowledge_inputs import KnowledgeFiles, with_knowledge

TEXTS = [row["title"] for row in tiny.example_rows("train")]


def write_concepts(path, by_article):
    with artifacts.write(path, artifacts.CONCEPTS, {}) as out:
        for id_, texts in by_article.items():
            out.extend({"id": id_, "keyword": "k", "uri": text, "label": "L", "description": text} for text in texts)
    return path


@pytest.fixture(autouse=True)
def in_float32(monkeypatch):
    monkeypatch.setattr("laysumm.knowledge.embeddings.PRECISION", "float32")


def test_embeddings_are_stock_means_and_made_once(models, tmp_path, monkeypatch):
    settings = Embedding(model=str(models.roberta), max_tokens=40)
    vectors = Embedder(settings, tmp_path, tmp_path)(["Short.", *TEXTS[:3]])
    model, tokenizer = (
        kind.from_pretrained(models.roberta) for kind in (transformers.AutoModel, transformers.AutoTokenizer)
    )
    for text, vector in vectors.items():
        states = model(**tokenizer(text, truncation=True, max_length=40, return_tensors="pt")).last_hidden_state
        assert vector == pytest.approx(states[0].mean(0).detach().numpy(), abs=1e-5)
    monkeypatch.delattr(Network, "map")
    assert Embedder(settings, tmp_path, tmp_path)(["Short."])["Short."] == pytest.approx(vectors["Short."])


def test_graphs_have_the_training_pca_and_cosine_edges(models, tmp_path):
    shared = {"embedding": Embedding(model=str(models.roberta)), "root": tmp_path, "cache": tmp_path / "cache"}
    articles, projection, built = (tmp_path / name for name in "apg")
    rows = [{"id": id_, "article": "Text."} for id_ in "abc"]
    read_evaluation_split(tiny.write_jsonl(tmp_path / "rows.jsonl", rows), articles, tmp_path / "references")
    graphs.fit_projection(write_concepts(tmp_path / "train", {"t": TEXTS[:9] * 2}), projection, dimensions=3, **shared)
    concepts = write_concepts(tmp_path / "new", {"a": [*TEXTS[9:], TEXTS[9]], "c": TEXTS[:1]})
    graphs.build(articles, concepts, projection, built, threshold=0.7, max_degree=None, **shared)

    vectors = np.array(list(Embedder(*shared.values())(TEXTS).values()))
    mean = vectors[:9].mean(0)
    expected = (vectors[9:] - mean) @ np.linalg.svd(vectors[:9] - mean)[2][:3].T
    (_, preface, full), (*_, empty), (*_, single) = with_knowledge(articles, KnowledgeFiles(None, concepts, built))
    assert full.features.abs().numpy() == pytest.approx(np.abs(expected), abs=1e-4)
    cosines = torch.cosine_similarity(full.features[:, None], full.features, dim=2)
    assert torch.equal(full.neighbours, cosines > 0.7)
    assert full.neighbours.sum() > len(expected)
    assert (empty.features.shape, single.features.shape) == ((0, 3), (1, 3))
    assert preface == " ".join(f"L: {text}." for text in TEXTS[9:])
    assert artifacts.metadata(built)["counts"]["articles without concepts"] == 1

    own = list(artifacts.read(built))
    graphs.build(articles, concepts, projection, built, threshold=0.7, max_degree=None, graph_of="another", **shared)
    assert list(artifacts.read(built)) == [own[index - 1] | {"id": id_} for index, id_ in enumerate("abc")]

    other = shared | {"embedding": Embedding(model=str(models.roberta), max_tokens=9)}
    with pytest.raises(InputError, match="fitted on another embedding"):
        graphs.build(articles, concepts, projection, built, threshold=0.7, max_degree=None, **other)


def test_the_cap_keeps_each_nodes_closest_neighbours():
    features = np.array([[1, 0], [1, 0.1], [1, 0.3], [1, 0.6]])
    edges = graphs.find_edges([{"related": None}] * 4, features, 0.7)
    assert len(edges) == 6
    assert graphs.cap_degree(edges, 1) == [[0, 1], [2, 3]]


def test_the_filter_asks_once_a_concept_and_guesses_nothing(tmp_path, monkeypatch):
    asked, replies = [], {"Cell": "<think>No?</think> **Yes**, it is.", "Paris": "no", "Odd": "No way to tell."}

    def backend(requests):
        asked.extend(requests)
        yield from ((request, replies[name]) for request in requests for name in replies if name in request.prompt)

    monkeypatch.setattr(Client, "_backend", staticmethod(backend))
    links = write_concepts(tmp_path / "links", {"a": ["Cell", "Paris"], "b": ["Odd", "Cell"]})
    verdicts, concepts, llm = tmp_path / "verdicts", tmp_path / "concepts", Llm(model="m", url="http://127.0.0.1:1/v1")
    for _ in range(2):
        keep_biomedical(links, verdicts, concepts, llm, "few-shot", tmp_path, tmp_path / "cache")
    assert len(asked) == 3
    assert [row["biomedical"] for row in artifacts.read(verdicts)] == [True, False, None]
    assert [row["uri"] for row in artifacts.read(concepts)] == ["Cell", "Odd", "Cell"]
    assert artifacts.metadata(concepts)["counts"] == {"concepts removed": 1, "unreadable answers": 1}
