"""Our side of the model rows, set up as the stages do it. Needs only torch and transformers."""

from pathlib import Path

import torch

from benchmarks import workload
from benchmarks.timing import Work
from laysumm.models.checkpoints import load_summariser
from laysumm.models.decoder import Limits
from laysumm.models.hardware import autocast, best_device, compute_dtype, reuse_freed_memory
from laysumm.models.ranker import new_ranker, rank
from laysumm.models.search import beam_search, sample
from laysumm.models.speed import for_inference


def decoding(weights: Path, articles: int, tokens: int, beams: int) -> Work:
    model = for_inference(load_summariser(weights / "led", dtype=compute_dtype("auto")), "auto")
    sources = workload.sources(articles, tokens)["input_ids"].tolist()
    limits = Limits(workload.NEW_TOKENS, workload.NEW_TOKENS, workload.NO_REPEAT)
    if beams:
        return lambda: beam_search(model, sources, limits, beams, 2.0)
    temperatures = [workload.TEMPERATURE] * workload.SAMPLES
    return lambda: sample(model, sources, limits, temperatures, workload.TOP_K, list(range(articles)))


def training(weights: Path, articles: int, tokens: int) -> Work:
    reuse_freed_memory()
    model = load_summariser(weights / "led").to(best_device()).train()
    optimiser = torch.optim.AdamW(model.parameters(), 1e-5, fused=True)
    inputs, labels = workload.sources(articles, tokens), workload.random_tokens(articles, workload.TARGET_TOKENS)

    def step() -> None:
        with autocast("auto"):
            loss = model(inputs["input_ids"], inputs["attention_mask"], labels)["loss"]
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()

    return step


def ranking(weights: Path) -> Work:
    model = new_ranker(weights / "longformer")
    model.config.update({"label_mean": [0.5] * 3, "label_spread": [0.1] * 3})
    for_inference(model, "auto", exact=model.head)
    pairs = [{"input_ids": tokens, "token_type_ids": torch.zeros_like(tokens)} for tokens in workload.pairs()]
    return lambda: rank(model, pairs, "auto")
