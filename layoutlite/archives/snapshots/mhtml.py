"""MHTML (RFC 2557). It is split here because the `email` package needs many times a file's size in memory."""

import binascii
import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from layoutlite.archives.entries import Entry
from layoutlite.archives.records import Record, clean_url, is_page_type, mail_date, problem
from layoutlite.archives.snapshots.parts import PART_BYTES, part_record
from layoutlite.limits import Limits
from layoutlite.resources import media_type, resolve_url

_HEAD: Final = re.compile(rb"(?:(?:From |[!-9;-~]*+:|[ \t])[^\n]*+\n)*+(?:\r?\n)?")
_FIELD: Final = re.compile(
    rb"^(content-(?:type|id|location|transfer-encoding)|snapshot-content-location|date):((?:[^\n]*+\n[ \t])*+[^\n]*+)",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_HEAD: Final = 1 << 20
_LONGEST_BOUNDARY: Final = 1000
_DEEPEST: Final = 8


class _Part(NamedTuple):
    headers: dict[str, str]
    body: memoryview
    is_cut: bool = False
    """Whether the file ends within it."""

    def header(self, name: str) -> str:
        return self.headers.get(name, "")

    def parameter(self, name: str) -> str:
        found = re.search(rf';\s*+{name}\s*+=\s*+(?:"([^"]*+)"|([^;\s]*+))', self.header("content-type"), re.IGNORECASE)
        return (found[1] or found[2] or "") if found else ""


def read_mhtml(data: bytes, limits: Limits) -> Iterator[Record]:
    """Only the root part is a page; the other HTML parts are its frames."""
    message, parts = _part(memoryview(data)), []
    for part in _leaves(message, 0):
        parts.append(part)
        limits.check("snapshot_bytes", len(parts) * PART_BYTES)
    pages = [part for part in parts if is_page_type(part.header("content-type"))]
    if not pages:
        yield problem("unreadable-file", "the MHTML file has no HTML part")
        return
    start = message.parameter("start").strip("<>")
    root = next((part for part in pages if start and part.header("content-id").strip("<>") == start), pages[0])
    base = root.header("content-location") or message.header("snapshot-content-location")
    date = mail_date(message.header("date"))
    for number, part in enumerate(parts):
        location = part.header("content-location")
        url = base if part is root else location if ":" in location else location and resolve_url(base, location)
        entry = Entry("", "", number, clean_url(url), date, record_id=part.header("content-id"), truncated=part.is_cut)
        yield part_record(entry, part.header("content-type"), _decoded(part), limits, may_be_page=part is root)
    if parts[-1].is_cut:
        yield problem("cut-short", "the file ends within this part", len(parts) - 1)


def _part(data: memoryview, *, is_cut: bool = False) -> _Part:
    """Its headers are unfolded, and read as UTF-8. Of two with one name, the first counts."""
    head = _HEAD.match(data, 0, _LONGEST_HEAD)
    assert head is not None
    headers: dict[str, str] = {}
    for name, value in _FIELD.findall(head[0]):
        headers.setdefault(name.decode().lower(), "".join(map(str.strip, value.decode("utf-8", "replace").split("\n"))))
    return _Part(headers, data[head.end() :], is_cut)


def _leaves(part: _Part, depth: int) -> Iterator[_Part]:
    boundary = part.parameter("boundary").rstrip()
    is_multipart = media_type(part.header("content-type")).startswith("multipart/")
    if is_multipart and 0 < len(boundary) <= _LONGEST_BOUNDARY and depth < _DEEPEST:
        for inner in _split(part.body, boundary):
            yield from _leaves(inner, depth + 1)
    else:
        yield part


def _split(body: memoryview, boundary: str) -> Iterator[_Part]:
    """RFC 2046 §5.1.1. The line break before a delimiter belongs to the delimiter."""
    delimiters = re.compile(rb"--(?<![^\n]--)%b(--)?[ \t]*+(?:\r?\n|\Z)" % re.escape(boundary.encode()))
    start = None
    for delimiter in delimiters.finditer(body):
        if start is not None:
            end = delimiter.start() - 1
            yield _part(body[start : end - (body[end - 1] == ord("\r"))])
        if delimiter[1]:
            return
        start = delimiter.end()
    if start is not None:
        yield _part(body[start:], is_cut=True)


def _decoded(part: _Part) -> bytes:
    encoding = part.header("content-transfer-encoding").lower()
    if encoding == "quoted-printable":
        return binascii.a2b_qp(part.body)
    if encoding != "base64":
        return bytes(part.body)
    try:
        return binascii.a2b_base64(part.body)
    except binascii.Error:  # it lacks its padding, or was cut anywhere: this makes a whole group of what is left
        return binascii.a2b_base64(b"".join([part.body, b"A=="]))[:-1]
