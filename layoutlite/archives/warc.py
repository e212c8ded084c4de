"""WARC and ARC. warcio parses headers; finding records is done here, since it stops silently at a damaged one."""

import io
import re
from collections.abc import Iterator
from typing import IO, Final, NamedTuple

from warcio.statusandheaders import StatusAndHeadersParser

from layoutlite.archives.entries import Entry, Place, Problem
from layoutlite.archives.inputs import GZIP, looks_like_html
from layoutlite.archives.records import Record, Reference, clean_url, copied, is_page_type, parse_date, problem
from layoutlite.archives.storage import read_at
from layoutlite.archives.streams import DamageError, GzipStream, Stream
from layoutlite.resources import media_type

_WARC_LINE: Final = rb"WARC/[01]\.\d\d?\r?\n"
_ARC_LINE: Final = (
    rb"(?P<url>[a-z]{2,10}:[^\r\n]{1,4000}?) [\w.:-]{1,45} (?P<date>\d{12,17}) (?P<type>[^\r\n]{0,400})"
    rb" (?P<length>\d{1,18})\r?\n"
)
_WARC_START: Final = re.compile(_WARC_LINE)
_ARC_START: Final = re.compile(_ARC_LINE)
_ANY_START: Final = re.compile(_WARC_LINE + rb"|(?<![^\n])" + _ARC_LINE)
_UNFINISHED_LINE: Final = re.compile(rb"W[ARC/01.\r]*|[a-z]*(?::[ -~]*)?")
_LINE_END: Final = re.compile(rb"\n")
_HEAD_END: Final = re.compile(rb"\n\r?\n")
_STATUS: Final = re.compile(rb"\s*HTTP/[\d.]+ +(\d{3})", re.IGNORECASE)
_NUMBER: Final = re.compile(r"[0-9]{1,18}")
_LONGEST_HEAD: Final = 1 << 18
_LONGEST_ARC_LINE: Final = 4500
_SNIFFED_BYTES: Final = 1024
_UNTYPED: Final = ("", "unknown/unknown", "application/unknown", "*/*", "no-type")
_EMPTY_DIGEST: Final = "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ"
_FREE_REREADING: Final = 1 << 28
_CUT_SHORT: Final = "the file ends within this record"

Headers = dict[str, str]


class Warc(NamedTuple):
    """An open WARC or ARC."""

    file: IO[bytes]
    name: str
    member: str = ""
    start: int | None = 0
    """Where it begins in the input; None if no seek leads there."""

    def stream(self, offset: int) -> Stream:
        start = read_at(self.file, offset, 64)
        is_damaged_gzip = self.name.lower().endswith(".gz") and not re.match(rb"\s*(?:WARC/|[a-z]+:)", start)
        return (GzipStream if start.startswith(GZIP) or is_damaged_gzip else Stream)(self.file, offset)

    def locate(self, record: Record, offset: int, seekable: bool = True, payload: bytes | None = None) -> Record:
        place = Place(self.start or 0, offset, 0, seekable, None if payload is None else copied(payload))
        return record._replace(entry=record.entry._replace(member=self.member, offset=offset, place=place))


def scan(warc: Warc, largest_copy: int, offset: int = 0) -> Iterator[Record]:
    """The captures and the problems from an offset on. A record that no seek leads to comes with a copy."""
    stream = warc.stream(offset)
    reread = 0
    while _reach_record(stream):
        offset, seekable = stream.address()
        seekable = seekable and warc.start is not None
        before, record = stream.fork(), None
        try:
            record, payload, rest = read_head(stream)
            kept = not seekable and record is not None and record.size <= largest_copy
            payload += _finish(stream, rest, kept)
        except DamageError as damage:
            reread += stream.work - before.work
            if reread <= _FREE_REREADING + 4 * stream.work:  # or false lengths could take quadratic time
                stream = before
            _pass_damage(stream)
            cause = damage.cause if stream.at_end() else "damaged-record"
            message = str(damage) if cause == damage.cause else "it is not as long as it says"
            entry = (record or problem(cause, message)).entry._replace(problem=Problem(cause, message))
            yield warc.locate(Record(entry), offset)
        else:
            if record is not None:
                yield warc.locate(record, offset, seekable, payload if kept else None)


def read_record(stream: Stream, largest: int) -> tuple[Record, bytes]:
    """The capture that starts here, with its payload unless that is too large."""
    record, payload, rest = read_head(stream)
    if record is None:
        raise DamageError("it is no capture")
    return record, payload + _finish(stream, rest, True) if record.size <= largest else b""


def read_head(stream: Stream) -> tuple[Record | None, bytes, int]:
    """A record if it is a capture, the start of its payload, and how much of it is left to read."""
    headers = _record_headers(stream)
    length = int(headers["content-length"])
    kind, url = headers.get("warc-type", "").lower(), clean_url(headers.get("warc-target-uri", ""))
    if not kind or (kind in ("response", "revisit") and not url):
        raise DamageError("its header lacks a type or a URL")
    if kind not in ("response", "resource", "revisit"):
        return None, b"", length
    start = stream.read_through(_HEAD_END, min(length, _LONGEST_HEAD))
    status, http = _http_headers(start) if kind != "resource" else (0, {})
    if 100 <= status < 200 and len(start) < length:  # the final response follows an interim one
        length -= len(start)
        start = stream.read_through(_HEAD_END, min(length, _LONGEST_HEAD))
        status, http = _http_headers(start)
    size = length - len(start) if status else length
    promised, remaining = _promised_size(http), stream.remaining()
    if promised and remaining is not None and promised <= remaining < min(size, promised + len(start)):
        size = remaining  # the last record says that it is longer than it is, but its payload is whole
    payload = b"" if status else start
    payload += stream.read(min(size, _SNIFFED_BYTES) - len(payload))
    return _capture(headers, url, status, http, payload, size), payload, size - len(payload)


def _record_headers(stream: Stream) -> Headers:
    """Those of an ARC record get the names that WARC has for them."""
    line = stream.read_through(_LINE_END, _LONGEST_ARC_LINE)
    if arc := _ARC_START.fullmatch(line):
        url, date, content_type, length = map(StatusAndHeadersParser.decode_header, arc.groups())
        if url.startswith("filedesc:"):  # writers disagree on what its length counts
            stream.find(_ANY_START)
            return {"warc-type": "warcinfo", "content-length": "0"}
        fields = {"warc-target-uri": url, "warc-date": date, "content-type": content_type.partition(" ")[0]}
        return {"warc-type": "response", "content-length": length, **fields}
    if not _WARC_START.fullmatch(line):
        if stream.at_end() and _UNFINISHED_LINE.fullmatch(line):
            raise DamageError(_CUT_SHORT, "cut-short")
        raise DamageError("no WARC or ARC record starts here")
    head = line + stream.read_through(_HEAD_END, _LONGEST_HEAD)
    if not _HEAD_END.search(head[-3:]):
        raise DamageError(_CUT_SHORT, "cut-short") if stream.at_end() else DamageError("its header has no end")
    if _WARC_START.search(head, 1):
        raise DamageError("its header runs into the next record")
    headers = _parse_headers(head)
    if not _NUMBER.fullmatch(headers.get("content-length", "")):
        raise DamageError("it has no valid Content-Length")
    return headers


def _http_headers(head: bytes) -> tuple[int, Headers]:
    status = _STATUS.match(head)
    return (int(status[1]), _parse_headers(head.lstrip())) if status else (0, {})


def _parse_headers(head: bytes) -> Headers:
    parsed = StatusAndHeadersParser([], verify=False).parse(io.BytesIO(head))
    return {name.lower(): value for name, value in parsed.headers}


def _capture(headers: Headers, url: str, status: int, http: Headers, start: bytes, size: int) -> Record:
    revisit = _reference(headers) if headers["warc-type"].lower() == "revisit" else None
    content_type = (http if status or revisit else headers).get("content-type", "")
    if media_type(content_type) in (*_UNTYPED, "application/http"):
        content_type = ""
    is_short = size < _promised_size(http)
    entry = Entry(
        "",
        url=url,
        date=parse_date(headers.get("warc-date", "")),
        status=status or (304 if revisit else 200),
        record_id=headers.get("warc-record-id", ""),
        digest=headers.get("warc-payload-digest", ""),
        truncated=not revisit and (is_short or "warc-truncated" in headers or "warc-segment-number" in headers),
    )
    is_page = is_page_type(content_type) if content_type else looks_like_html(start)
    redirect = http.get("location", "") if 300 <= status < 400 and status != 304 else ""
    return Record(entry, is_page, content_type, _codings(http), redirect, size, revisit)


def _codings(http: Headers) -> str:
    return f"{http.get('content-encoding', '')},{http.get('transfer-encoding', '')}".strip(",").lower()


def _promised_size(http: Headers) -> int:
    """Of the payload; 0 if it is not stated, or if the crawler may have undone a coding."""
    stated = http.get("content-length", "")
    return int(stated) if _NUMBER.fullmatch(stated) and not _codings(http) else 0


def _reference(headers: Headers) -> Reference:
    """A server that says "not modified" sends no payload, and some crawlers note the digest of that."""
    digest = headers.get("warc-payload-digest", "")
    is_of_nothing = digest == _EMPTY_DIGEST and headers.get("warc-profile", "").endswith("not-modified")
    url = clean_url(headers.get("warc-refers-to-target-uri", ""))
    date = parse_date(headers.get("warc-refers-to-date", ""))
    return Reference(headers.get("warc-refers-to", ""), url, date, "" if is_of_nothing else digest)


def _finish(stream: Stream, size: int, keep: bool) -> bytes:
    """Read or skip the rest of a record, and make sure that it ends where it says."""
    rest = stream.read(size) if keep else b""
    if not (len(rest) == size if keep else stream.skip(size)):
        raise DamageError(_CUT_SHORT, "cut-short")
    has_trailer = stream.peek(4) == b"\r\n\r\n"
    stream.skip_blanks()
    if not has_trailer:
        ahead = stream.peek(_LONGEST_ARC_LINE)
        is_unfinished_line = len(ahead) < _LONGEST_ARC_LINE and _UNFINISHED_LINE.fullmatch(ahead)
        if not is_unfinished_line and not _ANY_START.match(ahead):
            raise DamageError("it is not as long as it says")
    return rest


def _reach_record(stream: Stream) -> bool:
    """Pass what lies between two records. Damage on the way is left for the reader of the next to meet."""
    while not stream.at_end():
        stream.enter()
        try:
            stream.skip_blanks()
            if stream.peek(1):
                return True
        except DamageError:
            return True
    return False


def _pass_damage(stream: Stream) -> None:
    try:
        stream.skip(1)
        stream.find(_ANY_START)
    except DamageError:
        stream.recover()
