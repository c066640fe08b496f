"""The DBpedia dumps, which are N-Triples, streamed into an index."""

import bz2
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from pyoxigraph import RdfFormat, parse
from tqdm import tqdm

from laysumm.errors import InputError
from laysumm.knowledge.entry import name_of
from laysumm.knowledge.index import write_descriptions, write_names


def build_index(abstracts: Path, labels: Path, redirects: Path, names: Path, descriptions: Path) -> None:
    settings = {"abstracts": abstracts.name, "labels": labels.name, "redirects": redirects.name}
    own = ((uri, label, True) for uri, label in _facts(labels, "label"))
    others = ((target, name_of(page), False) for page, target in _facts(redirects, "wikiPageRedirects"))
    write_names(names, chain(own, others), settings)
    write_descriptions(descriptions, _facts(abstracts, "comment", "abstract"), settings)


def _facts(path: Path, *predicates: str) -> Iterator[tuple[str, str]]:
    """The subjects and objects of those predicates, less text in other languages than English."""
    found = False
    triple: Any
    try:
        with bz2.open(path) if path.suffix.lower() == ".bz2" else path.open("rb") as file:
            # Lenient, because DBpedia has URIs that the standard does not allow.
            for triple in tqdm(parse(file, RdfFormat.N_TRIPLES, lenient=True), path.name, unit_scale=True, delay=2):
                value = triple.object
                if triple.predicate.value.endswith(predicates) and getattr(value, "language", None) in (None, "en"):
                    found = True
                    yield triple.subject.value, value.value
    except (SyntaxError, OSError, EOFError) as error:
        raise InputError(f"{path}: not a whole N-Triples file, plain or bzip2 ({error})") from None
    if not found:
        raise InputError(f"{path}: holds no English {predicates[0]} triple; is it the right dump?")
