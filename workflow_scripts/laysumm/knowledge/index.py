"""An offline source as two Parquet files. They are written and searched as streams, so memory stays bounded."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from laysumm import artifacts
from laysumm.knowledge.entry import Entry, name_of
from laysumm.knowledge.names import key, parts, spellings

ROWS_PER_GROUP = 16384


def write_names(path: Path, names: Iterable[tuple[str, str, bool]], settings: Mapping[str, object]) -> None:
    """Each name comes with its entry's URI, and whether it is the entry's label."""
    with artifacts.write(path, artifacts.NAMES, settings, ROWS_PER_GROUP) as out:
        out.extend({"key": key(name), "name": name, "uri": uri, "is_label": is_label} for uri, name, is_label in names)


def write_descriptions(path: Path, descriptions: Iterable[tuple[str, str]], settings: Mapping[str, object]) -> None:
    with artifacts.write(path, artifacts.DESCRIPTIONS, settings, ROWS_PER_GROUP) as out:
        out.extend({"uri": uri, "description": text} for uri, text in descriptions)


def search(names: Path, descriptions: Path, keywords: list[str]) -> Iterator[list[Entry]]:
    """The entries with a name that is a keyword or a part of it: longer parts first, then labels before redirects."""
    wanted = [
        [spelling for size in parts(keyword) for part in size for spelling in sorted(spellings(part))]
        for keyword in keywords
    ]
    by_key: dict[str, list[str]] = defaultdict(list)
    redirects: dict[str, list[str]] = defaultdict(list)
    found = artifacts.read_where(names, "key", {spelling for one in wanted for spelling in one})
    for row in sorted(found, key=lambda row: not row["is_label"]):
        by_key[row["key"]].append(row["uri"])
        redirects[row["uri"]] += [] if row["is_label"] else [row["name"]]
    entries = {
        uri: Entry(uri, label, description, redirects[uri])
        for uri, (label, description) in describe(names, descriptions, redirects).items()
        if description  # a redirect's own page has a label too, but no text
    }
    for one in wanted:
        uris = dict.fromkeys(uri for spelling in one for uri in by_key.get(spelling, []))
        yield [entries[uri] for uri in uris if uri in entries]


def describe(names: Path, descriptions: Path, uris: Collection[str]) -> dict[str, tuple[str, str]]:
    """Each URI's label and description: the first of each, if it has several."""
    labels: dict[str, str] = {}
    texts: dict[str, str] = {}
    for row in artifacts.read_where(names, "uri", uris):
        if row["is_label"]:
            labels.setdefault(row["uri"], row["name"])
    for row in artifacts.read_where(descriptions, "uri", uris):
        texts.setdefault(row["uri"], row["description"])
    return {uri: (labels.get(uri) or name_of(uri), texts.get(uri, "")) for uri in uris}
