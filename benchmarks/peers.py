"""The peers' side of the model rows. Each takes `batch` articles at a time."""

from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from benchmarks import workload
from benchmarks.timing import Work
from laysumm.models.hardware import autocast, best_device, compute_dtype


def _batches(inputs: dict[str, Tensor], batch: int) -> list[dict[str, Tensor]]:
    return [
        dict(zip(inputs, parts, strict=True)) for parts in zip(*(x.split(batch) for x in inputs.values()), strict=True)
    ]


def decoding(weights: Path, articles: int, tokens: int, beams: int, batch: int, kind: str = "led") -> Work:
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(weights / kind, dtype=compute_dtype("auto"))
    inputs = workload.sources(articles, tokens)
    if kind == "bart":
        del inputs["global_attention_mask"]
    options: dict[str, object] = dict.fromkeys(["min_new_tokens", "max_new_tokens"], workload.NEW_TOKENS)
    if beams:
        options |= {"num_beams": beams, "length_penalty": 2.0, "early_stopping": True}
    else:
        options |= {"do_sample": True, "num_return_sequences": workload.SAMPLES}
        options |= {"temperature": workload.TEMPERATURE, "top_k": workload.TOP_K}
    generate = model.to(best_device()).generate
    return lambda: [
        generate(**one, **options, no_repeat_ngram_size=workload.NO_REPEAT) for one in _batches(inputs, batch)
    ]


def ctranslate2_sampling(weights: Path, articles: int, tokens: int, batch: int) -> Work:
    import ctranslate2

    if not (converted := weights / "ctranslate2").exists():
        _convert(weights / "bart", converted)
    translator = ctranslate2.Translator(str(converted), best_device().type, intra_threads=torch.get_num_threads())
    sources = [list(map(str, row)) for row in workload.sources(articles, tokens)["input_ids"].tolist()]
    return lambda: translator.translate_batch(
        sources,
        max_batch_size=batch,
        beam_size=1,
        num_hypotheses=workload.SAMPLES,
        sampling_topk=workload.TOP_K,
        sampling_temperature=workload.TEMPERATURE,
        no_repeat_ngram_size=workload.NO_REPEAT,
        min_decoding_length=workload.NEW_TOKENS,
        max_decoding_length=workload.NEW_TOKENS,
    )


def _convert(bart: Path, converted: Path) -> None:
    """In a vocabulary whose words are their own numbers."""
    from ctranslate2.converters import TransformersConverter
    from tokenizers import Tokenizer, models

    words = Tokenizer(models.WordLevel({str(token): token for token in range(workload.LANDMARK + 1)}, "3"))
    special = {"bos_token": "0", "pad_token": "1", "eos_token": "2", "unk_token": "3"}
    converter: Any = TransformersConverter(str(bart))
    converter.load_tokenizer = lambda *_, **__: transformers.PreTrainedTokenizerFast(tokenizer_object=words, **special)
    converter.convert(str(converted), quantization="int8")


def training(weights: Path, articles: int, tokens: int, batch: int) -> Work:
    model = transformers.LEDForConditionalGeneration.from_pretrained(weights / "led").to(best_device()).train()
    optimiser = torch.optim.AdamW(model.parameters(), 1e-5, fused=True)
    inputs = workload.sources(articles, tokens) | {"labels": workload.random_tokens(articles, workload.TARGET_TOKENS)}

    def step() -> None:
        for one in _batches(inputs, batch):
            with autocast("auto"):
                loss = model(**one, use_cache=False).loss
            (loss * batch / articles).backward()
        optimiser.step()
        optimiser.zero_grad()

    return step


def ranking(weights: Path, batch: int) -> Work:
    kind, pairs = transformers.LongformerForSequenceClassification, workload.pairs()
    model = kind.from_pretrained(weights / "longformer", dtype=compute_dtype("auto")).to(best_device())
    batches = [pad_sequence(pairs[start : start + batch], True, 1) for start in range(0, len(pairs), batch)]
    return torch.inference_mode()(lambda: [model(ids, attention_mask=(ids != 1).long()) for ids in batches])
