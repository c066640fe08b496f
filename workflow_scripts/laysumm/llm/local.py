"""Replies from a transformers model on this machine: a chat model, or an encoder-decoder such as Flan-T5."""

from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig

from laysumm.errors import InputError
from laysumm.llm.request import Replies, Request
from laysumm.models.checkpoints import load_pretrained
from laysumm.models.hardware import best_device, compute_dtype, reuse_freed_memory

TOP_K = 50


class LocalModel:
    def __init__(self, folder: Path, batch_size: int) -> None:
        reuse_freed_memory()
        self.folder, self.batch_size = folder, batch_size
        self.continues = not AutoConfig.from_pretrained(folder, trust_remote_code=False).is_encoder_decoder
        kind = AutoModelForCausalLM if self.continues else AutoModelForSeq2SeqLM
        self.model = load_pretrained(kind, folder, compute_dtype("auto")).to(best_device())
        side = "left" if self.continues else "right"
        self.tokenizer = AutoTokenizer.from_pretrained(folder, padding_side=side, trust_remote_code=False)
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        # The checkpoint's own decoding defaults must not ride along.
        tokens = ("bos_token_id", "eos_token_id", "decoder_start_token_id")
        self.model.generation_config = GenerationConfig(
            **{name: getattr(self.model.generation_config, name) for name in tokens},
            pad_token_id=self.tokenizer.pad_token_id,
        )

    def __call__(self, requests: list[Request]) -> Replies:
        ordered = sorted(requests, key=lambda request: (request.yes_or_no, request.max_tokens, len(request.prompt)))
        for (yes_or_no, _), group in groupby(ordered, key=lambda request: (request.yes_or_no, request.max_tokens)):
            alike, answer = list(group), self._decide if yes_or_no else self._generate
            for start in range(0, len(alike), self.batch_size):
                batch = alike[start : start + self.batch_size]
                yield from zip(batch, answer(batch), strict=True)

    def _inputs(self, batch: list[Request], wanted: int) -> tuple[dict[str, Tensor], int]:
        """The prompts' tokens, and the position at which the replies start."""
        prompts, is_chat = [self._prompt(request.prompt) for request in batch], bool(self.tokenizer.chat_template)
        inputs = self.tokenizer(
            prompts, padding=True, add_special_tokens=not is_chat, return_token_type_ids=False, return_tensors="pt"
        ).to(self.model.device)
        start = inputs["input_ids"].shape[1] * self.continues
        if start + wanted > (room := getattr(self.model.config, "max_position_embeddings", start + wanted)):
            raise InputError(
                f"{self.folder} reads {room} tokens, too few for a prompt of {start} and max_tokens {wanted}"
            )
        return inputs, start

    def _decide(self, batch: list[Request]) -> list[str]:
        """Whichever of yes and no is the likelier first word. One new token is one pass."""
        inputs, _ = self._inputs(batch, 1)
        output = self.model.generate(**inputs, max_new_tokens=1, output_logits=True, return_dict_in_generate=True)
        yes, no = (output.logits[0][:, self._first_tokens(word)].logsumexp(1) for word in ("yes", "no"))
        return ["yes" if likelier else "no" for likelier in (yes > no).tolist()]

    def _first_tokens(self, word: str) -> list[int]:
        forms = [space + form for form in (word, word.title()) for space in ("", " ")]
        tokens = {tokens[0] for tokens in self.tokenizer(forms, add_special_tokens=False)["input_ids"]}
        return sorted(token for token in tokens if self.tokenizer.decode(token).strip())

    def _generate(self, batch: list[Request]) -> list[str]:
        wanted = batch[0].max_tokens
        inputs, start = self._inputs(batch, wanted)
        generators = [torch.Generator().manual_seed(request.seed) for request in batch]

        def draw(_: Tensor, scores: Tensor) -> Tensor:
            # The best of logit + temperature × Gumbel noise is a sample, and each request has noise of its own.
            best, options = scores.topk(min(TOP_K, scores.shape[1]))
            noise = [
                -request.temperature * torch.empty(best.shape[1]).exponential_(generator=generator).log()
                for request, generator in zip(batch, generators, strict=True)
            ]
            return torch.full_like(scores, -torch.inf).scatter_(1, options, best + torch.stack(noise).to(best.device))

        tokens = self.model.generate(**inputs, max_new_tokens=wanted, do_sample=False, logits_processor=[draw])
        return list(self.tokenizer.batch_decode(tokens[:, max(1, start) :], skip_special_tokens=True))

    def _prompt(self, text: str) -> str:
        # An article that spells out a control token must not end the turn.
        for entry in self.tokenizer.added_tokens_decoder.values():
            if entry.special:
                text = text.replace(entry.content, f"{entry.content[0]} {entry.content[1:]}")
        if not self.tokenizer.chat_template:
            return text
        messages = [{"role": "user", "content": text}]
        return str(self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))
