"""What is asked of an LLM, and what answers it."""

from collections.abc import Callable, Generator
from dataclasses import dataclass


@dataclass(frozen=True)
class Request:
    prompt: str
    max_tokens: int
    temperature: float = 0.0
    seed: int = 0
    yes_or_no: bool = False  # a local model then writes nothing, and is read by its logits


Replies = Generator[tuple[Request, str], None, None]  # in the order in which they finish
Backend = Callable[[list[Request]], Replies]
