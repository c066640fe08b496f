"""NLTK's sentence splitter and WordNet, from the zip or folder that the settings name."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader import WordNetCorpusReader
from nltk.tokenize.punkt import PunktSentenceTokenizer, load_punkt_params

from laysumm.errors import InputError


def load_punkt(path: Path) -> Callable[[str], list[str]]:
    tokenizer = PunktSentenceTokenizer(load_punkt_params(_find(path, "english/")))
    return lru_cache(maxsize=64)(tokenizer.tokenize)


def load_wordnet(path: Path) -> Any:
    with warnings.catch_warnings(action="ignore"):  # that there are no other languages
        return _EnglishWordNet(_find(path, ""), None)


class _EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """The map between versions serves other languages only, and would look for a second WordNet."""


def _find(path: Path, inner: str) -> Any:
    folder = str(path.parent.resolve())
    nltk.data.path.append(folder)  # NLTK opens files only below these
    try:
        return nltk.data.find(
            f"{path.name}/{path.stem}/{inner}" if path.is_file() else f"{path.name}/{inner}", [folder]
        )
    except LookupError:
        raise InputError(f"{path} is not laid out as NLTK's {path.stem} package") from None
