"""Asks each distinct request once. A reply is on disk as soon as it arrives, so an interrupted job loses none."""

import re
from contextlib import closing
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from laysumm import downloads
from laysumm.config.systems import Llm
from laysumm.hashing import content_hash
from laysumm.llm.request import Backend, Request
from laysumm.store import Store

# Some chat templates open the block themselves, and a reply that ran out of tokens never closes it.
_REASONING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
# The word on its own: "No way to tell" and "yes/no" decide nothing.
_DECISION = re.compile(r"\W*(?:answer\W+)?(yes|no)[*\"'”]*(?:[.,!;:\n]| [-–—(]|\s*$)", re.IGNORECASE)
ROOM_TO_REASON = 2048


class Client:
    def __init__(self, settings: Llm, root: Path, cache: Path) -> None:
        """`root` holds the run's downloads."""
        self.settings = settings
        self.folder = None if settings.url else downloads.place(settings.downloads[0], root)
        self._replies = Store(cache, content_hash(self.folder) if self.folder else (settings.url, settings.model))

    def ask(self, requests: list[Request]) -> list[str]:
        """The answers, without any reasoning that came before them."""
        if waiting := [request for request in dict.fromkeys(requests) if request not in self._replies]:
            with closing(self._backend(waiting)) as replies:
                for request, reply in tqdm(replies, self.settings.model, len(waiting), unit="reply", delay=2):
                    self._replies[request] = reply.encode(errors="replace")
        return [_REASONING.sub("", self._replies[request].decode()).strip() for request in requests]

    def decide(self, questions: list[str]) -> list[bool | None]:
        """Yes, no, or None for an answer that is neither."""
        answers = self.ask([Request(question, ROOM_TO_REASON, yes_or_no=True) for question in questions])
        found = [_DECISION.match(answer) for answer in answers]
        return [match[1].lower() == "yes" if match else None for match in found]

    @cached_property
    def _backend(self) -> Backend:
        if self.folder:
            from laysumm.llm.local import LocalModel

            return LocalModel(self.folder, self.settings.concurrency)
        from laysumm.llm.server import Server

        return Server(self.settings)
