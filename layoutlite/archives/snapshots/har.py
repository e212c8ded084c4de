"""HAR. Its entries are parsed one at a time: as a whole, JSON takes up to ten times its size in memory."""

import binascii
import codecs
import io
import json
import re
import shutil
from collections.abc import Iterator
from typing import Final

from layoutlite.archives.entries import Entry, Problem
from layoutlite.archives.records import Record, clean_url, is_page_type, largest_copy, parse_date, problem
from layoutlite.archives.snapshots.parts import PART_BYTES, field, part_record
from layoutlite.limits import Limits
from layoutlite.resources import media_type

_FLAT: Final = rb"""(?:[^"\[\]{}]++|"[^"\\]*+(?:\\.[^"\\]*+)*+")*+"""
_BRACKET: Final = rb"(?:([\[{])|[\]}])"
_NEXT_BRACKET: Final = re.compile(_FLAT + _BRACKET, re.DOTALL)
_NEXT_OUTER_BRACKET: Final = re.compile(rb"%b(?:[\[{]%b[\]}]%b)*+%b" % (_FLAT, _FLAT, _FLAT, _BRACKET), re.DOTALL)
"""It passes over the objects and arrays that hold no others, which are most of those in an entry."""
_ENTRY_DEPTH: Final = 4
"""Within the file's object, `log` and `entries`."""
_CONTAINER_BYTES: Final = 128
_VALUE_BYTES: Final = 32
"""About the least memory that each takes."""


def read_har(data: bytes, limits: Limits) -> Iterator[Record]:
    try:
        data = _in_utf8(data)
        log = field(_parse(_outline(data, limits), limits), "log", dict[str, object]())
    except ValueError as error:
        yield problem("unreadable-file", f"the HAR file {error}")
        return
    for number, span in enumerate(field(log, "entries", list[object]())):
        try:
            yield _record(_parse(data[slice(*span)], limits) if isinstance(span, list) else None, number, limits)
        except ValueError as error:
            yield problem("damaged-record", f"the entry {error}", number)


def _in_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    if encoding.startswith("utf-8"):
        return data
    recoded = io.BytesIO()
    shutil.copyfileobj(codecs.EncodedFile(io.BytesIO(data), "utf-8", encoding, "replace"), recoded)
    return recoded.getvalue()


def _outline(data: bytes, limits: Limits) -> bytes:
    """The JSON with `[start, end]` in place of each object or array that lies as deep as an entry."""
    pieces: list[bytes] = []
    depth = position = start = copied_to = weight = 0
    while bracket := (_NEXT_BRACKET if depth < _ENTRY_DEPTH else _NEXT_OUTER_BRACKET).match(data, position):
        position = bracket.end()
        if bracket[1]:
            depth += 1
            start = position - 1 if depth == _ENTRY_DEPTH else start
            weight += PART_BYTES if depth == _ENTRY_DEPTH else _CONTAINER_BYTES
        else:
            if depth == _ENTRY_DEPTH:
                pieces += [data[copied_to:start], b"[%d,%d]" % (start, position)]
                copied_to = position
            depth -= 1
        if depth < 0:
            raise ValueError("is no valid JSON: it closes more brackets than it opens")
        limits.check("snapshot_bytes", weight)
    if depth:
        raise ValueError("is no valid JSON: it is cut short")
    return b"".join([*pieces, data[copied_to:]])


def _parse(text: bytes, limits: Limits) -> object:
    """Beyond ASCII, and as many small values, text takes more memory. The ValueError's message lacks its subject."""
    is_wide = not text.isascii() or b"\\u" in text
    if len(text) * (1 + is_wide) + _VALUE_BYTES * sum(map(text.count, b",[{")) > largest_copy(limits) * 3 // 2:
        raise ValueError(f"is too large to parse within the limit resource_bytes={limits.resource_bytes}")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is no valid JSON: {error}") from None


def _record(item: object, number: int, limits: Limits) -> Record:
    """Text in a HAR is already decoded, and a response of 304 comes with the content of the browser's cache."""
    response = field(item, "response", dict[str, object]())
    content = field(response, "content", dict[str, object]())
    listed = field(response, "headers", list[object]())
    headers = {field(header, "name", "").lower(): field(header, "value", "") for header in listed}
    content_type = headers.get("content-type") or field(content, "mimeType", "")
    text, status = field(content, "text", ""), field(response, "status", 0)
    url = clean_url(field(field(item, "request", {}), "url", ""))
    date = parse_date(field(item, "startedDateTime", ""))
    entry = Entry("", "", number, url, date, 200 if status == 304 else status if 0 <= status < 1000 else 0)
    if 300 <= entry.status < 400:
        redirect = field(response, "redirectURL", "") or headers.get("location", "")
        return part_record(entry, content_type, b"", limits, may_be_page=True)._replace(redirect=redirect)
    if not text and entry.status == 200:
        lack = Problem("damaged-record", "the HAR was saved without the content of this page")
        return Record(entry._replace(problem=lack) if is_page_type(content_type) else entry._replace(status=0))
    if field(content, "encoding", "") != "base64":
        content_type = f"{media_type(content_type)}; charset=utf-8"
        return part_record(entry, content_type, text.encode("utf-8", "replace"), limits, may_be_page=True)
    try:
        return part_record(entry, content_type, binascii.a2b_base64(text + "=="), limits, may_be_page=True)
    except ValueError:
        return Record(entry._replace(problem=Problem("damaged-record", "its content is no valid base 64")))
