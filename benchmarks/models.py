"""Our models against stock transformers, at LED-base size on random weights. Needs only torch and transformers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
import transformers
from torch import Tensor

from benchmarks.timing import Contest
from laysumm.models.decoder import Limits
from laysumm.models.hardware import autocast, best_device, compute_dtype, reuse_freed_memory
from laysumm.models.search import beam_search, sample
from laysumm.models.summariser import LEDForConditionalGeneration

LANDMARK, LANDMARK_EVERY = 50265, 40
NEW_TOKENS, SAMPLES, TARGET_TOKENS = 256, 10, 450


def _models(dtype: torch.dtype) -> tuple[Any, Any]:
    reuse_freed_memory()
    torch.manual_seed(0)
    sizes = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}
    config = transformers.LEDConfig(
        **{f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()},
        d_model=768,
        vocab_size=LANDMARK + 1,
        attention_window=1024,
        landmark_token_id=LANDMARK,
    )
    stock, ours = transformers.LEDForConditionalGeneration(config), LEDForConditionalGeneration(config)
    ours.load_state_dict(stock.state_dict())
    return ours.to(best_device(), dtype).eval(), stock.to(best_device(), dtype).eval()


def _inputs(ours: Any, articles: int, tokens: int) -> dict[str, Tensor]:
    input_ids = torch.randint(4, 50000, (articles, tokens), device=best_device())
    input_ids[:, LANDMARK_EVERY::LANDMARK_EVERY] = LANDMARK
    is_global = ours.global_attention_mask(input_ids).long()
    return {"input_ids": input_ids, "attention_mask": torch.ones_like(input_ids), "global_attention_mask": is_global}


def decoding(articles: int, tokens: int, beams: int = 0) -> Contest:
    ours, stock = _models(compute_dtype("auto"))
    inputs, limits = _inputs(ours, articles, tokens), Limits(NEW_TOKENS, NEW_TOKENS, no_repeat_ngram=3)
    sources = inputs["input_ids"].tolist()
    peer = partial(
        stock.generate, **inputs, min_new_tokens=NEW_TOKENS, max_new_tokens=NEW_TOKENS, no_repeat_ngram_size=3
    )
    if beams:
        return Contest(
            "stock LED generate",
            lambda: beam_search(ours, sources, limits, beams, 2.0),
            lambda: peer(num_beams=beams, length_penalty=2.0, early_stopping=True),
        )
    return Contest(
        "stock LED generate",
        lambda: sample(ours, sources, limits, [0.7] * SAMPLES, 20, list(range(articles))),
        lambda: peer(do_sample=True, num_return_sequences=SAMPLES, temperature=0.7, top_k=20),
    )


def training(articles: int, tokens: int) -> Contest:
    ours, stock = _models(torch.float32)
    inputs = _inputs(ours, articles, tokens)
    labels = torch.randint(4, 50000, (articles, TARGET_TOKENS), device=best_device())

    def stepper(model: Any, **batch: Tensor) -> Callable[[], None]:
        optimiser = torch.optim.AdamW(model.train().parameters(), 1e-5, fused=True)

        def step() -> None:
            with autocast("auto"):
                loss = model(**batch, labels=labels)["loss"]
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()

        return step

    our_step = stepper(ours, input_ids=inputs["input_ids"], attention_mask=inputs["attention_mask"])
    return Contest("stock LED", our_step, stepper(stock, **inputs))
