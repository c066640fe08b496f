from copy import deepcopy

import pytest
import torch
import transformers

from laysumm.models.checkpoints import add_graph_fusion, load_summariser
from laysumm.models.decoder import Limits
from laysumm.models.graph import OPENING_BATCHES, Graph, batch_graphs
from laysumm.models.search import beam_search

LENGTHS, NODES = [90, 12, 41], [4, 0, 2]
LIMITS = Limits(8, 8)


def graphs_of(sizes, device, seed=0):
    generator, graphs = torch.Generator().manual_seed(seed), []
    for size in sizes:
        chain = (torch.arange(size)[:, None] - torch.arange(size)).abs() <= 1
        graphs.append(Graph(torch.randn(size, 5, generator=generator).to(device), chain.to(device)))
    return graphs


@pytest.fixture(params=["states", "mean"])
def model(pair, request):
    torch.manual_seed(0)
    model = deepcopy(pair[1])
    add_graph_fusion(model, 5, request.param)
    return model.to(pair[1].device)


@pytest.fixture
def opened(model):
    model.fusion.batches_seen += OPENING_BATCHES
    return model


@pytest.fixture
def states(pair, make_batch):
    """The decoder's states, as [examples, target tokens, width]."""
    batch = make_batch(pair[0], LENGTHS)[1]
    labels = torch.arange(10, 16, device=pair[0].device).repeat(3, 1)

    def of(model, graphs, rows=slice(None), length=None):
        inputs = (batch[name][rows, :length] for name in ("input_ids", "attention_mask"))
        hidden, _ = model.decode_targets(*inputs, labels[rows], graphs and batch_graphs(graphs[rows]))
        return hidden.unflatten(0, (-1, 6))

    return of


def test_a_new_fusion_changes_nothing(pair, model, states, make_batch):
    graphs, sources = graphs_of(NODES, model.device), make_batch(pair[0], LENGTHS)[0]
    torch.testing.assert_close(states(model, graphs), states(pair[1], None), atol=1e-5, rtol=0)
    assert beam_search(model, sources, LIMITS, 2, 1, batch_graphs(graphs)) == beam_search(
        pair[1], sources, LIMITS, 2, 1
    )


def test_the_gat_gets_gradients_from_the_first_batch(model, states):
    states(model.train(), graphs_of(NODES, model.device)).sin().sum().backward()
    assert all(weight.grad.abs().sum() > 0 and weight.grad.isfinite().all() for weight in model.fusion.gat.parameters())
    assert model.fusion.layer.fc1.weight.grad.abs().sum() > 0


def test_nodes_and_edges_change_the_output(opened, states):
    graphs = graphs_of(NODES, opened.device)
    unjoined = [Graph(graph.features, graph.neighbours.diag().diag()) for graph in graphs]
    for other in (graphs_of(NODES, opened.device, seed=1), unjoined):
        change = (states(opened, graphs) - states(opened, other)).abs().amax((1, 2))
        assert (change > 1e-3).tolist() == [True, False, True]


def test_an_example_does_not_depend_on_its_batch_mates(opened, states):
    graphs = graphs_of(NODES, opened.device)
    alone = [states(opened, graphs, slice(row, row + 1), length) for row, length in enumerate(LENGTHS)]
    torch.testing.assert_close(torch.cat(alone), states(opened, graphs), atol=1e-4, rtol=0)


def test_the_decoder_reads_the_graph_as_training_does(pair, opened, make_batch):
    (sources, batch), graphs = make_batch(pair[0], LENGTHS), batch_graphs(graphs_of(NODES, opened.device))
    written = torch.tensor(beam_search(opened, sources, LIMITS, 1, 1, graphs), device=opened.device)
    labels = torch.cat([torch.full_like(written[:, :1], opened.config.bos_token_id), written], 1)
    hidden, _ = opened.decode_targets(batch["input_ids"], batch["attention_mask"], labels, graphs)
    logits = (opened.lm_head(hidden) + opened.final_logits_bias).unflatten(0, labels.shape)
    logits[..., [opened.config.pad_token_id, opened.config.eos_token_id]] = -torch.inf
    assert torch.equal(logits.argmax(2)[:, 1:], written)


def test_an_open_fusion_of_bart_is_the_formula_on_stock_modules(pair, opened, make_batch, states):
    if opened.config.model_type != "bart":
        pytest.skip("stock LED's layer cannot be called on its own")
    batch, graphs = make_batch(pair[0], LENGTHS)[1], graphs_of(NODES, opened.device)
    text = pair[0].get_encoder()(batch["input_ids"][:1]).last_hidden_state
    both = torch.cat([text, opened.fusion.node_states(batch_graphs(graphs[:1]))[0]], 1)
    fused = 0.75 * both + 0.25 * opened.fusion.layer(both, None).reshape(both.shape)
    previous = torch.tensor([[2, 10, 11, 12, 13, 14]], device=opened.device)
    expected = pair[0].get_decoder()(previous, encoder_hidden_states=fused).last_hidden_state
    torch.testing.assert_close(states(opened, graphs)[:1], expected, atol=1e-4, rtol=0)


def test_the_gat_survives_save_and_load(opened, states, tmp_path):
    opened.save_pretrained(tmp_path)
    graphs, loaded = graphs_of(NODES, opened.device), load_summariser(tmp_path).to(opened.device)
    assert torch.equal(states(loaded, graphs), states(opened, graphs))
    _, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(tmp_path, output_loading_info=True)
    assert not report["missing_keys"]
