"""Asks each distinct request once. A reply is on disk as soon as it arrives, so an interrupted job loses none."""

import re
from contextlib import closing
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from laysumm import artifacts, downloads
from laysumm.config.systems import Llm
from laysumm.hashing import content_hash, stable_hash
from laysumm.llm.request import Backend, Request

# Some chat templates open the block themselves, and a reply that ran out of tokens never closes it.
_REASONING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)


class Client:
    def __init__(self, settings: Llm, root: Path, cache: Path) -> None:
        """`root` holds the run's downloads."""
        self.settings, self.cache = settings, cache
        self.folder = None if settings.url else downloads.place(settings.downloads[0], root)
        self._identity = content_hash(self.folder) if self.folder else stable_hash(settings.url, settings.model)

    def ask(self, requests: list[Request]) -> list[str]:
        """The answers, without any reasoning that came before them."""
        if waiting := [request for request in dict.fromkeys(requests) if not self._file(request).exists()]:
            with closing(self._backend(waiting)) as replies:
                for request, reply in tqdm(replies, self.settings.model, len(waiting), unit="reply", delay=2):
                    with artifacts.atomic(self._file(request)) as draft:
                        draft.write_text(reply, encoding="utf-8", errors="replace")
        return [_REASONING.sub("", self._file(request).read_text(encoding="utf-8")).strip() for request in requests]

    def _file(self, request: Request) -> Path:
        # A file a reply, because a shared file system takes renames safely but not locks.
        key = f"{stable_hash(self._identity, request):016x}"
        return self.cache / key[-2:] / f"{key}.txt"

    @cached_property
    def _backend(self) -> Backend:
        if self.folder:
            from laysumm.llm.local import LocalModel

            return LocalModel(self.folder, self.settings.concurrency)
        from laysumm.llm.server import Server

        return Server(self.settings)
