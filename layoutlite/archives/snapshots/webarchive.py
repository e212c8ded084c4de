"""Safari's webarchive, a property list. That can name one object many times, or within itself."""

import io
import plistlib
from collections.abc import Iterator
from typing import Final
from xml.parsers.expat import ExpatError

from layoutlite.archives.entries import Entry
from layoutlite.archives.records import Record, clean_url, problem
from layoutlite.archives.snapshots.parts import PART_BYTES, field, part_record
from layoutlite.limits import Limits

_OBJECT_BYTES: Final = 64
"""About the least memory that an object takes."""


def read_webarchive(data: bytes, limits: Limits) -> Iterator[Record]:
    top = _load(data, limits)
    if not field(top, "WebMainResource", {}):
        yield problem("unreadable-file", "the file is no valid Safari webarchive")
        return
    frames, seen = [top], {id(top)}
    number = size = 0
    for frame in frames:
        for item in [field(frame, "WebMainResource", {}), *field(frame, "WebSubresources", list[object]())]:
            payload, charset = field(item, "WebResourceData", b""), field(item, "WebResourceTextEncodingName", "")
            content_type = field(item, "WebResourceMIMEType", "") + (charset and f"; charset={charset}")
            entry = Entry("", "", number, clean_url(field(item, "WebResourceURL", "")))
            size += len(payload) + len(entry.url) + len(content_type) + PART_BYTES
            limits.check("snapshot_bytes", size)
            yield part_record(entry, content_type, payload, limits, may_be_page=number == 0)
            number += 1
        for inner in field(frame, "WebSubframeArchives", list[object]()):
            if id(inner) not in seen:
                seen.add(id(inner))
                frames.append(inner)


def _load(data: bytes, limits: Limits) -> object:
    """None if it is invalid."""
    if not data.startswith(b"bplist"):
        limits.check("snapshot_bytes", data.count(b"<") * _OBJECT_BYTES)
    try:
        return plistlib.load(_MeteredFile(data, limits))
    except (ValueError, ExpatError, RecursionError, LookupError, AttributeError, TypeError, MemoryError):
        return None


class _MeteredFile(io.BytesIO):
    """The objects of a binary property list may overlap, and so add up to any multiple of its size."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        super().__init__(data)
        self._limits = limits
        self._read = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._read += max(len(data), _OBJECT_BYTES)
        self._limits.check("snapshot_bytes", self._read)
        return data
