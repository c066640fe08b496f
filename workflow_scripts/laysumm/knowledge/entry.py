"""What a source of knowledge holds, and the interface of the sources that are searched by keyword."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import unquote


@dataclass(frozen=True)
class Entry:
    uri: str
    label: str
    description: str
    redirects: list[str]  # its other names


# From distinct keywords to each one's hits, best first.
Source = Callable[[list[str]], Iterable[list[Entry]]]


def name_of(uri: str) -> str:
    return unquote(uri.partition("/resource/")[2] or uri).replace("_", " ")
