"""What a listing of an archive consists of, and how to choose from it."""

import re
from collections.abc import Container
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, NamedTuple

Cause = Literal["damaged-record", "cut-short", "unresolved-revisit", "unreadable-file"]
Skip = Literal["not-html", "status", "url", "date"]


class Problem(NamedTuple):
    cause: Cause
    message: str


class Place(NamedTuple):
    """Where a record is, for the readers of this package."""

    start: int = 0
    """Where the WARC begins within a WACZ."""
    offset: int = 0
    number: int = 0
    """Its row in the index."""
    seekable: bool = True
    copy: bytes | None = None
    """The compressed payload, if no seek leads to it and no index keeps it."""
    headers: tuple[str, str, int] = ("", "", 0)
    """The content type, codings and size of the payload, if no index keeps them."""


class Entry(NamedTuple):
    """A page of an input, or a problem that may have cost one."""

    source: str
    """The `location` of its input."""
    member: str = ""
    """The WARC within a WACZ."""
    offset: int = 0
    """Of the record, in bytes; decompressed ones in a file gzipped as a whole. In MHTML, HAR and Safari: its number."""
    url: str = ""
    date: datetime | None = None
    status: int = 200
    record_id: str = ""
    digest: str = ""
    """Of the payload, as the archive states it."""
    truncated: bool = False
    """Whether the crawler stored only the start of the page."""
    problem: Problem | None = None
    place: Place = Place()

    def describe(self) -> str:
        """Where it is and what is wrong with it, in a line."""
        where = f"{self.source}/{self.member}" if self.member else self.source
        if self.problem is None:
            return f"{where} at offset {self.offset}"
        if self.problem.cause == "unreadable-file":
            return f"{where}: {self.problem.message}"
        return f"{where} at offset {self.offset}: {self.problem.cause}: {self.problem.message}"


@dataclass(frozen=True)
class Selection:
    """Which pages to take."""

    url: str = ""
    """A regular expression that is searched for in the URL."""
    since: datetime | None = None
    until: datetime | None = None
    """Both dates are included, and are in UTC if they name no zone. A page without a date passes neither."""
    statuses: Container[int] | None = (200,)
    """None takes every status."""

    def rejects(self, entry: Entry) -> Skip | None:
        """The reason to leave a page out."""
        if self.statuses is not None and entry.status not in self.statuses:
            return "status"
        if self.url and not re.search(self.url, entry.url):
            return "url"
        if self.since and (entry.date is None or entry.date < _zoned(self.since)):
            return "date"
        if self.until and (entry.date is None or entry.date > _zoned(self.until)):
            return "date"
        return None


def _zoned(date: datetime) -> datetime:
    return date if date.tzinfo else date.replace(tzinfo=UTC)
