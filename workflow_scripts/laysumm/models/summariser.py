"""LED and BART with our forward pass. Modules and weights are the stock ones, so checkpoints are too."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from laysumm.models.attention import LongAttention, causal_attention, full_attention
from laysumm.models.dropout import dropout
from laysumm.models.graph import LAYER_SHARE, Graph, GraphFusion
from laysumm.models.loss import summed_cross_entropy
from laysumm.models.packing import Packing

IGNORED = -100
Attention = Callable[[Any, Tensor], Tensor]  # a layer's attention module and its input, to its output


class Summariser(transformers.PreTrainedModel):
    """What LED and BART share. Dropout acts on the residual branches only."""

    position_offset: int
    accepts_loss_kwargs = True
    # From this many source tokens in a batch, training computes each layer again in place of keeping its activations.
    long_batch: float = 4096
    _is_long = False

    def post_init(self) -> None:
        super().post_init()
        self.add_fusion()

    @property
    def max_source_tokens(self) -> int:
        return int(self.base_model.encoder.embed_positions.num_embeddings) - self.position_offset

    @property
    def max_target_tokens(self) -> int:
        return int(self.base_model.decoder.embed_positions.num_embeddings) - self.position_offset

    def encoder_attention(self, source: Packing, is_global: Tensor) -> Attention:
        raise NotImplementedError

    def add_fusion(self) -> None:
        """Give the model the modules for a graph, if its config asks for them."""
        if hasattr(self.config, "graph_dimensions"):
            self.fusion = GraphFusion(self.config, self.base_model.encoder.layers[-1]).train(self.training)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        labels: Tensor,
        graphs: Sequence[Tensor] | None = None,
        num_items_in_batch: Tensor | None = None,
    ) -> dict[str, Tensor]:
        """The loss per target token. The Trainer counts those over all ranks and accumulated batches."""
        self._is_long = input_ids.numel() >= self.long_batch
        hidden, targets = self.decode_targets(input_ids, attention_mask, labels, Graph(*graphs) if graphs else None)
        loss = summed_cross_entropy(hidden, self.lm_head.weight, self.final_logits_bias, targets)
        return {"loss": loss / (len(targets) if num_items_in_batch is None else num_items_in_batch)}

    def global_attention_mask(self, input_ids: Tensor) -> Tensor:
        """The first token and the landmarks. Training and generation both get their mask here."""
        is_global = input_ids == getattr(self.config, "landmark_token_id", -1)
        is_global[:, 0] = True
        return is_global

    def encode(self, input_ids: Tensor, source: Packing) -> Tensor:
        encoder = self.base_model.encoder
        attention = self.encoder_attention(source, self.global_attention_mask(input_ids))
        hidden = self.embed(encoder, source.pack(input_ids), source.positions)
        for layer in encoder.layers:
            hidden = self._run(self._encoder_layer, layer, hidden, attention)
        return hidden

    def read(self, input_ids: Tensor, text: Packing, graphs: Graph | None) -> tuple[Tensor, Packing]:
        """What the decoder attends to: the text's states and, with graphs, the nodes' after them."""
        states = self.encode(input_ids, text)
        if graphs is None:
            return states, text
        opening, (nodes, is_node) = self.fusion.opening(), self.fusion.node_states(graphs)
        log_weights = torch.cat([opening.new_zeros(text.length), opening.log().clamp(-1e9).expand(is_node.shape[1])])
        source = Packing(torch.cat([text.real, is_node], 1), log_weights)
        states = source.pack(torch.cat([text.pad(states), nodes.to(states.dtype)], 1))
        # Nodes are global, so that it does not matter how much padding stands between them and the text.
        is_global = torch.cat([self.global_attention_mask(input_ids), is_node], 1)
        attention = self.encoder_attention(Packing(source.real), is_global)
        fused = self._run(self._encoder_layer, self.fusion.layer, states, attention)
        return states + LAYER_SHARE * opening * (fused - states), source

    def decode_targets(
        self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor, graphs: Graph | None = None
    ) -> tuple[Tensor, Tensor]:
        """The decoder's state before each real target token, and those tokens."""
        memory, source = self.read(input_ids, Packing(attention_mask.bool()), graphs)
        target = Packing(labels != IGNORED)
        previous = labels.roll(1, 1)
        previous[:, 0] = self.config.decoder_start_token_id

        def to_self(module: Any, hidden: Tensor) -> Tensor:
            return module.out_proj(causal_attention(*_project(module, hidden, hidden), target, module.num_heads))

        def to_source(module: Any, hidden: Tensor) -> Tensor:
            return module.out_proj(full_attention(*_project(module, hidden, memory), target, source, module.num_heads))

        decoder = self.base_model.decoder
        hidden = self.embed(decoder, target.pack(previous), target.positions)
        for layer in decoder.layers:
            hidden = self._run(self.decoder_layer, layer, hidden, to_self, to_source)
        return hidden, target.pack(labels)

    def embed(self, stack: Any, tokens: Tensor, positions: Tensor | int) -> Tensor:
        # Tied to the output layer, the table has a dense gradient anyway, and two more of that size need not be filled.
        stack.embed_tokens.sparse = self.config.tie_word_embeddings
        hidden = stack.embed_tokens(tokens) + stack.embed_positions.weight[positions + self.position_offset]
        return self._drop(stack.layernorm_embedding(hidden))

    def decoder_layer(self, layer: Any, hidden: Tensor, to_self: Attention, to_source: Attention) -> Tensor:
        hidden = layer.self_attn_layer_norm(hidden + self._drop(to_self(layer.self_attn, hidden)))
        hidden = layer.encoder_attn_layer_norm(hidden + self._drop(to_source(layer.encoder_attn, hidden)))
        return self._feed_forward(layer, hidden)

    def _encoder_layer(self, layer: Any, hidden: Tensor, attention: Attention) -> Tensor:
        hidden = layer.self_attn_layer_norm(hidden + self._drop(attention(layer.self_attn, hidden)))
        return self._feed_forward(layer, hidden)

    def _feed_forward(self, layer: Any, hidden: Tensor) -> Tensor:
        return layer.final_layer_norm(hidden + self._drop(layer.fc2(layer.activation_fn(layer.fc1(hidden)))))

    def _drop(self, hidden: Tensor) -> Tensor:
        return dropout(hidden, self.config.dropout) if self.training and self.config.dropout else hidden

    def _run(self, step: Callable[..., Tensor], layer: Any, *inputs: object) -> Tensor:
        if self.training and (layer.gradient_checkpointing or self._is_long):
            step = partial(checkpoint, step, use_reentrant=False)
        return step(layer, *inputs)


def _project(module: Any, queries: Tensor, keys: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    return module.q_proj(queries), module.k_proj(keys), module.v_proj(keys)


# These two keep the stock names, because a saved model records its class's name.
class LEDForConditionalGeneration(Summariser, transformers.LEDForConditionalGeneration):
    position_offset = 0

    def encoder_attention(self, source: Packing, is_global: Tensor) -> Attention:
        attention = LongAttention(source, is_global)
        return lambda module, hidden: module.output(attention(module.longformer_self_attn, hidden))


class BartForConditionalGeneration(Summariser, transformers.BartForConditionalGeneration):
    position_offset = 2

    def encoder_attention(self, source: Packing, is_global: Tensor) -> Attention:
        return lambda module, hidden: module.out_proj(
            full_attention(*_project(module, hidden, hidden), source, source, module.num_heads)
        )
