"""Opens Hugging Face folders safely: no remote code, no pickled objects, no layer left random."""

from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoTokenizer, GenerationConfig

from laysumm.errors import InputError
from laysumm.models.lengthen import lengthen
from laysumm.models.summariser import BartForConditionalGeneration, LEDForConditionalGeneration, Summariser

LANDMARK = "<sent>"
_CLASSES = {"led": LEDForConditionalGeneration, "bart": BartForConditionalGeneration}


def load_tokenizer(folder: Path) -> Any:
    # An article that holds the letters "</s>" or "<sent>" must not get those tokens.
    return AutoTokenizer.from_pretrained(folder, split_special_tokens=True, trust_remote_code=False)


def load_pretrained(kind: Any, folder: Path, dtype: torch.dtype = torch.float32, **options: object) -> Any:
    try:
        model, report = kind.from_pretrained(
            folder, dtype=dtype, weights_only=True, trust_remote_code=False, output_loading_info=True, **options
        )
    except (OSError, ValueError, TypeError, SafetensorError, UnpicklingError) as error:
        raise InputError(f"{folder} cannot be loaded: {str(error).splitlines()[0]}") from None
    if report["missing_keys"]:
        raise InputError(f"{folder} lacks weights, among them {min(report['missing_keys'])}")
    return model


def load_summariser(folder: Path, architecture: str | None = None, dtype: torch.dtype = torch.float32) -> Summariser:
    """With `architecture="led"`, a BART checkpoint is lengthened."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    kind = config.model_type
    if kind not in _CLASSES or (kind, architecture) == ("led", "bart"):
        raise InputError(f"{folder} holds a {kind} model, which cannot run as {architecture or 'led or bart'}")
    model: Summariser = load_pretrained(_CLASSES[kind], folder, dtype=dtype)
    if (kind, architecture) == ("bart", "led"):
        if config.scale_embedding:
            raise InputError(f"{folder} scales its embeddings, which LED cannot; set architecture: bart")
        if hasattr(model, "fusion"):
            raise InputError(f"{folder} holds a BART graph model, which cannot be lengthened; set architecture: bart")
        model = lengthen(model).to(dtype)
    # A checkpoint's own decoding defaults must not ride along.
    tokens = ("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id")
    model.generation_config = GenerationConfig(
        **{name: getattr(config, name) for name in tokens}, forced_bos_token_id=config.bos_token_id
    )
    return model


def load_with_tokenizer(folder: Path, architecture: str) -> tuple[Summariser, Any]:
    model, tokenizer = load_summariser(folder, architecture), load_tokenizer(folder)
    tokenizer.model_max_length = model.max_source_tokens
    return model, tokenizer


def add_graph_fusion(model: Summariser, dimensions: int, nodes: str) -> None:
    model.config.update({"graph_dimensions": dimensions, "graph_nodes": nodes})
    model.add_fusion()


def add_landmark_token(model: Summariser, tokenizer: Any) -> None:
    is_new = tokenizer.add_tokens([LANDMARK], special_tokens=True)
    token = model.config.landmark_token_id = tokenizer.convert_tokens_to_ids(LANDMARK)
    if token >= model.config.vocab_size:
        model.resize_token_embeddings(token + 1, mean_resizing=False)
    if is_new:
        embeddings = model.get_input_embeddings().weight.data
        embeddings[token] = embeddings[:token].mean(0)
