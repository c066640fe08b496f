"""The random weights and inputs that both sides of a model row get, at LED-base and Longformer-base size."""

from pathlib import Path

import torch
import transformers
from torch import Tensor

from laysumm.models.checkpoints import load_summariser
from laysumm.models.hardware import best_device

LANDMARK, LANDMARK_EVERY = 50265, 40
NEW_TOKENS, SAMPLES, TEMPERATURE, TOP_K, NO_REPEAT = 256, 10, 0.7, 20, 3
TARGET_TOKENS = 450
PAIR_TOKENS = range(600, 800, 20)  # an abstract with each of ten candidates


def save_weights(folder: Path) -> None:
    torch.manual_seed(0)
    sizes = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}
    stacks = {f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()}
    bart = transformers.BartConfig(**stacks, d_model=768, vocab_size=LANDMARK + 1, forced_eos_token_id=None)
    bart.normalize_before = False  # as in bart-base's own config, where CTranslate2 looks for it
    transformers.BartForConditionalGeneration(bart).save_pretrained(folder / "bart")
    led = load_summariser(folder / "bart", "led")
    led.config.landmark_token_id = LANDMARK
    led.save_pretrained(folder / "led")
    longformer = transformers.LongformerConfig(vocab_size=LANDMARK, max_position_embeddings=4098, num_labels=3)
    transformers.LongformerForSequenceClassification(longformer).save_pretrained(folder / "longformer")


def random_tokens(rows: int, length: int) -> Tensor:
    return torch.randint(4, 50000, (rows, length), generator=torch.Generator().manual_seed(0)).to(best_device())


def sources(articles: int, tokens: int) -> dict[str, Tensor]:
    input_ids = random_tokens(articles, tokens)
    input_ids[:, LANDMARK_EVERY::LANDMARK_EVERY] = LANDMARK
    is_global = (input_ids == LANDMARK).long()
    is_global[:, 0] = 1
    return {"input_ids": input_ids, "attention_mask": torch.ones_like(input_ids), "global_attention_mask": is_global}


def pairs() -> list[Tensor]:
    return [row[:length] for row, length in zip(random_tokens(SAMPLES, max(PAIR_TOKENS)), PAIR_TOKENS, strict=True)]
