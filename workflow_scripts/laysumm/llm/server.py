"""Replies from an OpenAI-compatible server, such as vLLM, Ollama or llama.cpp."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import openai

from laysumm.config.systems import Llm
from laysumm.errors import InputError
from laysumm.llm.request import Replies, Request


class Server:
    def __init__(self, settings: Llm) -> None:
        self.settings = settings
        # Always given, or the library would send OPENAI_API_KEY to whichever server this is.
        self._key = os.environ.get(settings.api_key_variable, "").strip() or "no-key"
        self._client = openai.OpenAI(
            base_url=settings.url, api_key=self._key, max_retries=settings.retries, timeout=settings.timeout_seconds
        )

    def __call__(self, requests: list[Request]) -> Replies:
        """After a failure nothing new is sent, but replies on their way are still handed over."""
        stop, failures = threading.Event(), []

        def ask(request: Request) -> str | None:
            try:
                return None if stop.is_set() else self._ask(request)
            except (openai.OpenAIError, ValueError) as error:
                failures.append(str(error).replace(self._key, "***"))
                stop.set()
                return None

        with ThreadPoolExecutor(self.settings.concurrency) as pool:
            try:
                futures = {pool.submit(ask, request): request for request in requests}
                for future in as_completed(futures):
                    if (reply := future.result()) is not None:
                        yield futures[future], reply
            finally:
                stop.set()
        if failures:
            raise InputError(f"{self.settings.url} gave no reply: {failures[0][:300]} Earlier replies are kept.")

    def _ask(self, request: Request) -> str:
        completion = self._client.chat.completions.create(
            model=self.settings.model,
            messages=[{"role": "user", "content": request.prompt}],
            max_tokens=request.max_tokens,
            temperature=request.temperature,
            seed=request.seed % 2**31,
        )
        if not getattr(completion, "choices", None):
            raise ValueError("The answer is not a chat completion; the url usually ends in /v1.")
        return completion.choices[0].message.content or ""
