"""The formats in which a browser saves what it has loaded: MHTML, HAR and Safari's webarchive. Each is parsed whole."""

import base64
import email
import email.errors
import json
import plistlib
from collections.abc import Iterator
from email.message import Message
from typing import TypeVar
from xml.parsers.expat import ExpatError

from layoutlite.archives.entries import Entry, Place, Problem
from layoutlite.archives.records import Record, clean_url, copied, is_page_type, mail_date, parse_date, problem
from layoutlite.limits import Limits
from layoutlite.resources import media_type, resolve_url

T = TypeVar("T")


def read_mhtml(data: bytes, _limits: Limits) -> Iterator[Record]:
    """RFC 2557. Only the root part is a page; the other HTML parts are its frames."""
    try:
        message = email.message_from_bytes(data)
        parts = [part for part in message.walk() if not part.is_multipart()]
        start = str(message.get_param("start", ""))
    except (RecursionError, ValueError, TypeError):
        parts, start = [], ""
    pages = [part for part in parts if is_page_type(_header(part, "Content-Type"))]
    if not pages:
        yield problem("unreadable-file", "the MHTML file has no HTML part")
        return
    root = next((part for part in pages if start and _header(part, "Content-ID") == start), pages[0])
    base = _header(root, "Content-Location") or _header(message, "Snapshot-Content-Location")
    date = mail_date(_header(message, "Date"))
    is_cut = any(isinstance(defect, email.errors.CloseBoundaryNotFoundDefect) for defect in message.defects)
    for number, part in enumerate(parts):
        location = _header(part, "Content-Location")
        url = base if part is root else location if ":" in location else location and resolve_url(base, location)
        entry = Entry("", "", number, clean_url(url), date, record_id=_header(part, "Content-ID"))
        entry = entry._replace(truncated=is_cut and part is parts[-1])
        payload = part.get_payload(decode=True)
        yield _record(
            entry, _header(part, "Content-Type"), payload if isinstance(payload, bytes) else b"", part is root
        )
    if is_cut:
        yield problem("cut-short", "the file ends within this part", len(parts) - 1)


def read_har(data: bytes, _limits: Limits) -> Iterator[Record]:
    try:
        entries = _field(_field(json.loads(data), "log", {}), "entries", list[object]())
    except (ValueError, RecursionError) as error:
        yield problem("unreadable-file", f"the HAR file is no valid JSON: {error}")
        return
    for number, item in enumerate(entries):
        yield _har_record(item, number)


def read_webarchive(data: bytes, limits: Limits) -> Iterator[Record]:
    """A property list can name one object many times, or within itself."""
    try:
        top = plistlib.loads(data)
    except (ValueError, ExpatError, RecursionError, LookupError, AttributeError, TypeError, MemoryError):
        top = None
    if not _field(top, "WebMainResource", {}):
        yield problem("unreadable-file", "the file is no valid Safari webarchive")
        return
    frames, seen = [top], {id(top)}
    number = size = 0
    for frame in frames:
        for item in [_field(frame, "WebMainResource", {}), *_field(frame, "WebSubresources", list[object]())]:
            payload, charset = _field(item, "WebResourceData", b""), _field(item, "WebResourceTextEncodingName", "")
            content_type = _field(item, "WebResourceMIMEType", "") + (charset and f"; charset={charset}")
            entry = Entry("", "", number, clean_url(_field(item, "WebResourceURL", "")))
            size += len(payload) + len(entry.url) + len(content_type) + 1024
            limits.check("snapshot_bytes", size)
            yield _record(entry, content_type, payload, number == 0)
            number += 1
        for inner in _field(frame, "WebSubframeArchives", list[object]()):
            if id(inner) not in seen:
                seen.add(id(inner))
                frames.append(inner)


def _har_record(item: object, number: int) -> Record:
    """Text in a HAR is already decoded, and a response of 304 comes with the content of the browser's cache."""
    response = _field(item, "response", dict[str, object]())
    content = _field(response, "content", dict[str, object]())
    listed = _field(response, "headers", list[object]())
    headers = {_field(header, "name", "").lower(): _field(header, "value", "") for header in listed}
    content_type = headers.get("content-type") or _field(content, "mimeType", "")
    text, status = _field(content, "text", ""), _field(response, "status", 0)
    url = clean_url(_field(_field(item, "request", {}), "url", ""))
    date = parse_date(_field(item, "startedDateTime", ""))
    entry = Entry("", "", number, url, date, 200 if status == 304 else status if 0 <= status < 1000 else 0)
    if 300 <= entry.status < 400:
        redirect = _field(response, "redirectURL", "") or headers.get("location", "")
        return _record(entry, content_type, b"", True)._replace(redirect=redirect)
    if not text and entry.status == 200:
        lack = Problem("damaged-record", "the HAR was saved without the content of this page")
        return Record(entry._replace(problem=lack) if is_page_type(content_type) else entry._replace(status=0))
    if _field(content, "encoding", "") != "base64":
        return _record(entry, f"{media_type(content_type)}; charset=utf-8", text.encode("utf-8", "replace"), True)
    try:
        return _record(entry, content_type, base64.b64decode(text + "=="), True)
    except ValueError:
        return Record(entry._replace(problem=Problem("damaged-record", "its content is no valid base 64")))


def _record(entry: Entry, content_type: str, payload: bytes, may_be_page: bool) -> Record:
    entry = entry._replace(place=Place(seekable=False, copy=copied(payload)))
    return Record(entry, may_be_page and is_page_type(content_type), content_type, size=len(payload))


def _field(container: object, name: str, default: T) -> T:
    """The value under a name, if it has the type of the default."""
    value = container.get(name) if isinstance(container, dict) else None
    return value if isinstance(value, type(default)) else default


def _header(part: Message, name: str) -> str:
    """Unfolded, and read as UTF-8."""
    value = next((value for field, value in part.raw_items() if field.lower() == name.lower()), "")
    return "".join(map(str.strip, value.encode("utf-8", "surrogateescape").decode("utf-8", "replace").splitlines()))
