"""Keeps costly answers on disk as they arrive, so that no job of any run asks twice."""

from pathlib import Path
from uuid import uuid4

from laysumm.hashing import stable_hash


class Store:
    """A file an answer, because a shared file system takes renames safely but not locks."""

    def __init__(self, folder: Path, *answerer: object) -> None:
        self.folder, self.answerer = folder, stable_hash(*answerer)

    def __contains__(self, question: object) -> bool:
        return self._file(question).exists()

    def __getitem__(self, question: object) -> bytes:
        return self._file(question).read_bytes()

    def __setitem__(self, question: object, answer: bytes) -> None:
        file = self._file(question)
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{uuid4()}")  # two jobs may get the same answer at once
        draft.write_bytes(answer)
        draft.replace(file)

    def _file(self, question: object) -> Path:
        key = f"{stable_hash(self.answerer, question):016x}"
        return self.folder / key[-2:] / key
