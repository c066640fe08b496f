"""The DBpedia Lookup API, asked one keyword at a time. Only real answers are stored, so an outage is no "no match"."""

import time
from collections.abc import Iterator
from pathlib import Path

import requests
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter, Retry

from laysumm import __version__
from laysumm.config.knowledge import Api
from laysumm.errors import InputError
from laysumm.knowledge.entry import Entry, name_of
from laysumm.knowledge.names import words
from laysumm.store import Store

TIMEOUT_SECONDS = 30
BACKOFF_SECONDS = 1.0


class _Document(BaseModel):
    resource: list[str] = []
    label: list[str] = []
    redirectlabel: list[str] = []
    comment: list[str] = []


class _Answer(BaseModel):
    docs: list[_Document]


def search(settings: Api, cache: Path, keywords: list[str]) -> Iterator[list[Entry]]:
    store = Store(cache, settings.url, settings.hits)
    retry = Retry(settings.retries, backoff_factor=BACKOFF_SECONDS, status_forcelist=[429, 500, 502, 503, 504])
    with requests.Session() as session:
        session.headers["User-Agent"] = f"laysumm/{__version__}"
        session.mount(settings.url, HTTPAdapter(max_retries=retry))
        for keyword in keywords:
            # Words alone, in lower case, so that no sign or "AND" is read as search syntax.
            query = " ".join(word.strip("+#") for word in words(keyword)).lower()
            if query and query not in store:
                store[query] = _ask(session, settings, query).model_dump_json().encode()
                time.sleep(settings.pause_seconds)
            documents = _Answer.model_validate_json(store[query]).docs if query else []
            yield [_entry(document) for document in documents if document.resource]


def _ask(session: requests.Session, settings: Api, query: str) -> _Answer:
    asked = {"query": query, "maxResults": str(settings.hits), "format": "JSON_RAW"}
    try:
        reply = session.get(settings.url, params=asked, timeout=TIMEOUT_SECONDS)
        reply.raise_for_status()
        return _Answer.model_validate_json(reply.content)
    except (requests.RequestException, ValidationError) as error:
        cause = "its reply is not DBpedia Lookup's JSON" if isinstance(error, ValidationError) else str(error)
        raise InputError(f"{settings.url} gave no answer for {query!r}: {cause}. Earlier answers are kept.") from None


def _entry(document: _Document) -> Entry:
    uri = document.resource[0]
    return Entry(uri, [*document.label, name_of(uri)][0], [*document.comment, ""][0], document.redirectlabel)
