"""Streams the records of an XML file, plain or gzip. It expands no entity and fetches nothing."""

import gzip
import zlib
from collections.abc import Collection, Iterator
from html.entities import html5
from pathlib import Path
from typing import Any

from lxml import etree

from laysumm.corpus.formats import limits
from laysumm.errors import InputError
from laysumm.text.spacing import one_line

Element = Any
CHUNK = 1 << 16


def records(path: Path, tags: Collection[str]) -> Iterator[Element]:
    """libxml2 itself refuses more than 256 levels."""
    parser = etree.XMLPullParser(
        tag=tags, resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    unread = 0
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            chunk = file.read(CHUNK).lstrip()
            while chunk:
                unread += len(chunk)
                limits.refuse_above(limits.MAX_ARTICLE_BYTES, unread, f"{path}, one article")
                parser.feed(chunk)
                for _, record in parser.read_events():
                    unread = 0
                    yield record
                    record.clear()
                    while record.getprevious() is not None:
                        del record.getparent()[0]
                chunk = file.read(CHUNK)
        parser.close()
    except (etree.XMLSyntaxError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"{path}: not well-formed XML ({getattr(error, 'msg', error)})") from None


def text_in(element: Element | None, apart: Collection[str] = ()) -> str:
    """The text of an element on one line. A space stands around the elements named in `apart`."""
    if element is None:
        return ""
    return one_line("".join(_pieces(element, apart)) if len(element) else element.text or "")


def _pieces(element: Element, apart: Collection[str]) -> Iterator[str]:
    if element.tag is etree.Entity:
        # The DTDs give letters such as &alpha; the names that HTML does.
        if f"{element.name};" not in html5:
            raise ValueError(f"it uses the entity {element.text}, and entities are not expanded")
        yield html5[f"{element.name};"]
        return
    gap = " " * (element.tag in apart)
    yield gap + (element.text or "")
    for child in element:
        yield from _pieces(child, apart)
        yield child.tail or ""
    yield gap
