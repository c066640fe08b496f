"""Concept graphs as tensors, and the modules that Goldsack et al. (2023) add to a summariser to read them."""

from copy import deepcopy
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import elu, pad
from torch.nn.utils.rnn import pad_sequence

HEADS = 4
LAYER_SHARE = 0.25
OPENING_BATCHES = 100


class Graph(NamedTuple):
    """One article's or, with a batch dimension in front, several. A node is real if it is its own neighbour."""

    features: Tensor  # [nodes, dimensions]
    neighbours: Tensor  # [nodes, nodes], true or false


def batch_graphs(graphs: list[Graph]) -> Graph:
    size = max(len(graph.features) for graph in graphs)
    neighbours = [pad(graph.neighbours, [0, size - len(graph.neighbours)] * 2) for graph in graphs]
    return Graph(pad_sequence([graph.features for graph in graphs], batch_first=True), torch.stack(neighbours))


class GraphFusion(nn.Module):
    """A GAT, and one more encoder layer. The config gives `graph_dimensions` and `graph_nodes`."""

    batches_seen: Tensor

    def __init__(self, config: Any, encoder_layer: nn.Module) -> None:
        from torch_geometric.nn import GATConv  # slow to import, and only graph models need it

        super().__init__()
        width, self.takes_mean = config.d_model, config.graph_nodes == "mean"
        self.gat = nn.ModuleList(
            [
                GATConv(config.graph_dimensions, width // HEADS, HEADS, add_self_loops=False),
                GATConv(width // HEADS * HEADS, width // HEADS, HEADS, add_self_loops=False, residual=True),
                GATConv(width // HEADS * HEADS, width, HEADS, concat=False, add_self_loops=False, residual=True),
            ]
        )
        self.layer = deepcopy(encoder_layer)
        self.register_buffer("batches_seen", torch.tensor(0))

    def opening(self) -> Tensor:
        """From 0, where the model is exactly its text-only self, to 1 after the first batches of training."""
        if self.training:
            self.batches_seen += 1
        return (self.batches_seen / OPENING_BATCHES).clamp(max=1)

    def node_states(self, graphs: Graph) -> tuple[Tensor, Tensor]:
        """[batch, nodes, width], and which of those are real."""
        real = graphs.neighbours.diagonal(dim1=1, dim2=2)
        example, *ends = graphs.neighbours.nonzero().T
        edges = torch.stack(ends) + example * real.shape[1]
        states = graphs.features.flatten(0, 1).to(next(self.gat.parameters()).dtype)
        for convolution in self.gat[:-1]:
            states = elu(convolution(states, edges))
        states = self.gat[-1](states, edges).unflatten(0, real.shape) * real[..., None]
        if self.takes_mean:
            return states.sum(1, keepdim=True) / real.sum(1).clamp(min=1)[:, None, None], real.any(1, keepdim=True)
        return states, real
