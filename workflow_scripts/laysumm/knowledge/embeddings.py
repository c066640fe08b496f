"""Mean-pooled embeddings of descriptions. They are kept, so each concept is embedded once for all splits."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from laysumm import downloads
from laysumm.config.knowledge import Embedding
from laysumm.hashing import content_hash
from laysumm.store import Store

if TYPE_CHECKING:
    from laysumm.models.network import Network

TEXTS_AT_ONCE = 512
PRECISION = "auto"
Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, settings: Embedding, root: Path, cache: Path) -> None:
        self.folder, self.max_tokens = downloads.place(settings.model, root), settings.max_tokens
        self.identity = f"{content_hash(self.folder)}, {self.max_tokens} tokens"
        self._store = Store(cache, self.identity)

    def __call__(self, texts: Iterable[str]) -> dict[str, Vectors]:
        distinct = list(dict.fromkeys(texts))
        waiting = [text for text in distinct if text not in self._store]
        for start in tqdm(range(0, len(waiting), TEXTS_AT_ONCE), "embedding", delay=2):
            for text, vector in self._network.map(waiting[start:][:TEXTS_AT_ONCE], _means, self.max_tokens).items():
                self._store[text] = vector.tobytes()
        return {text: np.frombuffer(self._store[text], np.float32) for text in distinct}

    @cached_property
    def _network(self) -> "Network":
        from transformers import AutoModel

        from laysumm.models.network import Network

        return Network.load(AutoModel, self.folder, PRECISION, add_pooling_layer=False)


def _means(output: Any, real: Any) -> list[Vectors]:
    return list(((output.last_hidden_state.float() * real[..., None]).sum(1) / real.sum(1, keepdim=True)).cpu().numpy())
