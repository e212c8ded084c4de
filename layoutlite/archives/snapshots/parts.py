"""What the readers of snapshots share."""

from typing import Final, TypeVar

from layoutlite.archives.entries import Entry, Place
from layoutlite.archives.records import Record, copied, is_page_type, largest_copy
from layoutlite.limits import Limits

T = TypeVar("T")

PART_BYTES: Final = 1024
"""The least that a part counts for against `snapshot_bytes`, since each costs memory and time."""


def part_record(entry: Entry, content_type: str, payload: bytes, limits: Limits, *, may_be_page: bool) -> Record:
    copy = copied(payload) if len(payload) <= largest_copy(limits) else None
    entry = entry._replace(place=Place(seekable=False, copy=copy))
    return Record(entry, may_be_page and is_page_type(content_type), content_type, size=len(payload))


def field(container: object, name: str, default: T) -> T:
    """The value under a name, if it has the type of the default."""
    value = container.get(name) if isinstance(container, dict) else None
    return value if isinstance(value, type(default)) else default
