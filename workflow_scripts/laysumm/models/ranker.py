"""The regressor of Ahuir et al.: a Longformer over source and summary, mean-max pooling, three outputs."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torch.utils.checkpoint import checkpoint
from transformers import AutoConfig, AutoModel, LongformerConfig, LongformerModel, LongformerPreTrainedModel

from laysumm.errors import InputError
from laysumm.models.attention import LongAttention
from laysumm.models.checkpoints import load_pretrained
from laysumm.models.hardware import autocast
from laysumm.models.network import token_batches
from laysumm.models.packing import Packing

Pair = dict[str, Tensor]  # a source's and a summary's tokens, and their types
ASPECTS = 3
POSITION_COPIES = 8
_KEPT_SETTINGS = (
    "vocab_size hidden_size num_hidden_layers num_attention_heads intermediate_size hidden_act hidden_dropout_prob "
    "type_vocab_size layer_norm_eps pad_token_id"
)


class Ranker(LongformerPreTrainedModel):
    """Its config adds each aspect's `label_mean`, `label_spread` and spread within a pool, `pool_spread`."""

    accepts_loss_kwargs = False

    def __init__(self, config: LongformerConfig) -> None:
        super().__init__(config)
        width = config.hidden_size
        self.longformer = LongformerModel(config, add_pooling_layer=False)
        self.head = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, ASPECTS))
        self.post_init()

    @property
    def max_tokens(self) -> int:
        return int(self.config.max_position_embeddings - self.config.pad_token_id - 1)

    def forward(
        self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor, labels: Tensor, pools: Tensor
    ) -> dict[str, Tensor]:
        """`pools` numbers the rows that are candidates for the same article; a row on its own has its own number.

        Articles differ far more than one article's candidates do, yet only the latter decide a ranking. So the
        errors are counted twice: as they are, and against their pool's mean.
        """
        errors = self.predict(input_ids, token_type_ids, attention_mask) - labels
        together = (pools[:, None] == pools).float()
        with torch.autocast(errors.device.type, enabled=False):
            within = errors - together @ errors / together.sum(1, keepdim=True)
        plain = (errors / errors.new_tensor(self.config.label_spread)).square().mean()
        contrast = (within / errors.new_tensor(self.config.pool_spread)).square().mean()
        return {"loss": plain + self.config.contrast * contrast}

    def predict(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """[batch, 3] Relevance, Readability and Factuality."""
        tokens = Packing(attention_mask.bool())
        states = tokens.pad(self.encode(input_ids, token_type_ids, tokens)).float()
        mean = states.sum(1) / tokens.real.sum(1, keepdim=True)
        peak = states.masked_fill(~tokens.real[..., None], -torch.inf).amax(1)
        # Candidates differ by less than bfloat16 can tell.
        with torch.autocast(states.device.type, enabled=False):
            standard: Tensor = self.head(torch.cat([mean, peak], 1))
        return standard * states.new_tensor(self.config.label_spread) + states.new_tensor(self.config.label_mean)

    def encode(self, input_ids: Tensor, token_type_ids: Tensor, tokens: Packing) -> Tensor:
        """[tokens, width]. The first token has global attention."""
        is_global = torch.zeros_like(tokens.real)
        is_global[:, 0] = True
        attention = LongAttention(tokens, is_global)
        hidden: Tensor = self.longformer.embeddings(
            input_ids=tokens.pack(input_ids)[None],
            token_type_ids=tokens.pack(token_type_ids)[None],
            position_ids=tokens.positions[None] + self.config.pad_token_id + 1,
        )[0]
        saves_memory = self.training and self.longformer.encoder.gradient_checkpointing
        step = partial(checkpoint, _layer, use_reentrant=False) if saves_memory else _layer
        for layer in self.longformer.encoder.layer:
            hidden = step(layer, hidden, attention)
        return hidden


def rank(model: Ranker, pairs: list[Pair], precision: str) -> Tensor:
    """[pairs, 3], from batches of similar length."""
    predictions = torch.empty(len(pairs), ASPECTS)
    with torch.no_grad(), autocast(precision):
        for batch in token_batches([len(pair["input_ids"]) for pair in pairs]):
            inputs = {name: tensor.to(model.device) for name, tensor in pad_pairs([pairs[i] for i in batch]).items()}
            predictions[batch] = model.predict(**inputs).cpu()
    return predictions


def pad_pairs(pairs: list[Pair]) -> Pair:
    names = ("input_ids", "token_type_ids")
    batch = {name: pad_sequence([pair[name].long() for pair in pairs], batch_first=True) for name in names}
    real = pad_sequence([torch.ones_like(pair["input_ids"]) for pair in pairs], batch_first=True)
    return batch | {"attention_mask": real}


def _layer(layer: Any, hidden: Tensor, attention: LongAttention) -> Any:
    hidden = layer.attention.output(attention(layer.attention.self, hidden), hidden)
    return layer.output(layer.intermediate(hidden), hidden)


def new_ranker(folder: Path) -> Ranker:
    """A fresh head on a Longformer checkpoint, or on a BERT or RoBERTa one, lengthened."""
    kind = AutoConfig.from_pretrained(folder, trust_remote_code=False).model_type
    if kind not in ("longformer", "bert", "roberta"):
        raise InputError(f"{folder} holds a {kind} model, but the ranker takes Longformer, BERT or RoBERTa")
    encoder = load_pretrained(AutoModel, folder, add_pooling_layer=False)
    config, weights = (encoder.config, encoder.state_dict()) if kind == "longformer" else _lengthen(encoder)
    ranker = Ranker(config)
    ranker.longformer.load_state_dict(weights)
    return ranker


def _lengthen(encoder: Any) -> tuple[LongformerConfig, dict[str, Tensor]]:
    weights = dict(encoder.state_dict())
    weights |= {
        re.sub(r"\.(\w+)$", r"_global.\1", name): weight
        for name, weight in weights.items()
        if ".attention.self." in name
    }
    # Longformer, like RoBERTa and unlike BERT, starts its positions after the padding token's.
    unused, table = encoder.config.pad_token_id + 1, weights["embeddings.position_embeddings.weight"]
    table = table[unused:] if encoder.config.model_type == "roberta" else table
    longer = torch.cat([table.new_zeros(unused, table.shape[1]), table.repeat(POSITION_COPIES, 1)])
    config = LongformerConfig(
        **{name: getattr(encoder.config, name) for name in _KEPT_SETTINGS.split()},
        max_position_embeddings=len(longer),
        attention_window=[2 * len(table)] * encoder.config.num_hidden_layers,
    )
    return config, weights | {"embeddings.position_embeddings.weight": longer}
