"""What every format is read into: one record for each thing that was fetched."""

import re
import zlib
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Final, NamedTuple
from urllib.parse import quote

from layoutlite.archives.entries import Cause, Entry, Problem
from layoutlite.limits import Limits
from layoutlite.resources import XHTML, media_type

_PAGE_TYPES: Final = ("text/html", XHTML)
_UNSAFE_IN_URL: Final = re.compile("[\0- \x7f-\x9f\ud800-\udfff]")
_TIMESTAMP: Final = re.compile(r"[0-9]{8,17}")


class Reference(NamedTuple):
    """What a revisit says of its original."""

    record_id: str
    url: str
    date: datetime | None
    digest: str


class Record(NamedTuple):
    entry: Entry
    is_page: bool = False
    content_type: str = ""
    codings: str = ""
    """The content and transfer codings that its headers claim, in the order in which they were applied."""
    redirect: str = ""
    size: int = 0
    """Of the payload, as stored."""
    revisit: Reference | None = None

    @property
    def may_be_listed(self) -> bool:
        """A revisit without headers does not say whether it is a page."""
        return self.is_page or self.entry.problem is not None or (self.revisit is not None and not self.content_type)


def problem(cause: Cause, message: str, offset: int = 0, member: str = "") -> Record:
    return Record(Entry("", member, offset, status=0, problem=Problem(cause, message)))


def copied(payload: bytes) -> bytes:
    """For `Place.copy`."""
    return zlib.compress(payload, 1)


def largest_copy(limits: Limits) -> int:
    return max(limits.html_bytes, limits.resource_bytes)


def is_page_type(content_type: str) -> bool:
    return media_type(content_type).partition(",")[0] in _PAGE_TYPES


def clean_url(url: str) -> str:
    """Without wget's angle brackets, and without what cannot be printed."""
    url = url.strip()
    url = url[1:-1] if url.startswith("<") and url.endswith(">") else url
    return _UNSAFE_IN_URL.sub(lambda match: quote(match[0], errors="surrogatepass"), url)


def parse_date(text: str) -> datetime | None:
    """ISO 8601, or the digits of ARC and CDX; to the second, in UTC."""
    try:
        if _TIMESTAMP.fullmatch(text):
            text = f"{text[:8]}T{text[8:14]:0<6}"
        date = datetime.fromisoformat(text).replace(microsecond=0)
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def mail_date(text: str) -> datetime | None:
    try:
        return parse_date(parsedate_to_datetime(text).isoformat())
    except (ValueError, OverflowError):
        return None
