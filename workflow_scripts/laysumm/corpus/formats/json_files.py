"""Streams JSON Lines, and JSON files that hold one object or a list of them."""

import codecs
import json
from collections.abc import Iterator
from pathlib import Path

import ijson

from laysumm.artifacts import Row
from laysumm.corpus.formats import limits
from laysumm.errors import InputError


def read_json_lines(path: Path) -> Iterator[tuple[int, Row]]:
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(limits.MAX_ARTICLE_BYTES + 1), b""), 1):
            where = f"{path}, row {number}"
            limits.refuse_above(limits.MAX_ARTICLE_BYTES, len(line), where)
            try:
                text = line.decode("utf-8-sig")
                row = json.loads(text) if text.strip() else {}
            except UnicodeDecodeError:
                raise InputError(f"{where}: not UTF-8 text; save the file as UTF-8") from None
            except ValueError as error:
                raise InputError(f"{where}: not one JSON object a line ({getattr(error, 'msg', error)})") from None
            except RecursionError:
                raise InputError(f"{where}: nested too deeply") from None
            if not isinstance(row, dict):
                raise InputError(f"{where}: expected one JSON object a line, got a {type(row).__name__}")
            yield number, row


def read_json(path: Path) -> Iterator[tuple[int, Row]]:
    """Event by event, because the PLOS file of Goldsack et al. is one list of over a gigabyte."""
    number, depth, start, builder = 1, 0, 0, ijson.ObjectBuilder()
    with path.open("rb") as file:
        file.seek(3 if file.read(3) == codecs.BOM_UTF8 else 0)
        try:
            for count, (event, value) in enumerate(ijson.basic_parse(file, multiple_values=True, use_float=True)):
                if not depth and event != "start_map":
                    if event == "end_array" or (event == "start_array" and not count):
                        continue
                    raise InputError(f"{path}, row {number}: expected a JSON object, or a list of them")
                builder.event(event, value)
                depth += event.startswith("start") - event.startswith("end")
                if depth > limits.MAX_DEPTH:
                    raise InputError(f"{path}, row {number}: nested too deeply")
                if not depth or not count % 1000:
                    limits.refuse_above(limits.MAX_ARTICLE_BYTES, file.tell() - start, f"{path}, row {number}")
                if not depth:
                    yield number, builder.value
                    number, start, builder = number + 1, file.tell(), ijson.ObjectBuilder()
        except (ijson.JSONError, UnicodeError) as error:
            raise InputError(f"{path}, row {number}: not JSON in UTF-8 ({str(error).splitlines()[0][:80]})") from None
