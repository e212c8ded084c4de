"""Taking the records of a WARC from an existing CDX or CDXJ, in place of reading all of it."""

import gzip
import json
import os
import posixpath
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import IO, Final

from layoutlite.archives import storage
from layoutlite.archives.entries import Entry, Problem
from layoutlite.archives.inputs import GZIP, Input
from layoutlite.archives.keys import canonical_url
from layoutlite.archives.records import Record, clean_url, is_page_type, parse_date
from layoutlite.archives.streams import DamageError
from layoutlite.archives.warc import Warc, read_head, scan

SUFFIXES: Final = (".cdxj", ".cdx", ".cdxj.gz", ".cdx.gz")

_LETTERS: Final = {"a": "url", "b": "date", "m": "mime", "s": "status", "k": "digest", "V": "offset", "g": "filename"}
_USUAL_LEGENDS: Final = {9: "NbamskrVg", 11: "NbamskrMSVg"}
_LONGEST_LINE: Final = 1 << 20
_SAMPLES: Final = 16

Line = tuple[int, str, str, str, int, str]
"""Offset, URL, date, media type, status and digest."""


def beside(file: Input, size: int) -> str | None:
    """A WARC's own CDX, or else its folder's or pywb collection's, unless that takes longer to read than the WARC."""
    folder, _ = posixpath.split(file.location.replace(os.sep, "/"))
    stem = re.sub(r"(?i)\.w?arc(?:\.gz)?$", "", file.location)
    own = dict.fromkeys([file.location, file.location.removesuffix(".gz"), stem])
    shared = [posixpath.join(folder, "index"), posixpath.join(folder, "../indexes/index")]
    for name in [*own] if storage.is_remote(file.location) else [*own, *shared]:
        for suffix in SUFFIXES:
            try:
                with storage.open_file(name + suffix, file.root) as cdx:
                    if name in own or storage.size_of(cdx) <= max(size, _LONGEST_LINE):
                        return name + suffix
            except OSError:
                continue
    return None


def records(warc: Warc, indexes: Iterable[IO[bytes]], largest_copy: int) -> Iterator[Record]:
    """Indexes that do not fit the WARC are ignored. What follows the last record that they list is scanned."""
    with closing(sqlite3.connect("")) as sorter:
        last = _load(sorter, indexes, warc)
        if last:
            for line in sorter.execute("SELECT * FROM lines WHERE offset < ? ORDER BY offset", (last,)):
                yield _record(warc, line)
    yield from scan(warc, largest_copy, last)


def _load(sorter: sqlite3.Connection, indexes: Iterable[IO[bytes]], warc: Warc) -> int:
    """The offset of the last record, if a sample of the lines is true; else 0."""
    try:
        sorter.execute("CREATE TABLE lines (offset INTEGER PRIMARY KEY, url, date, mime, status, digest)")
        for index in indexes:
            lines = _lines(index, posixpath.basename(warc.name.replace(os.sep, "/")))
            sorter.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?, ?, ?)", lines)
    except (ValueError, KeyError, OverflowError, RecursionError, OSError, EOFError, zlib.error, sqlite3.Error):
        return 0
    count, last = sorter.execute("SELECT count(*), max(offset) FROM lines").fetchone()
    for position, line in enumerate(sorter.execute("SELECT * FROM lines ORDER BY offset"), 1):
        is_sampled = position in (1, count) or position % (count // _SAMPLES + 1) == 0
        if is_sampled and _read(warc, line).entry.problem:
            return 0
    return last or 0


def _lines(index: IO[bytes], name: str) -> Iterator[Line]:
    is_gzipped = storage.read_at(index, 0, len(GZIP)) == GZIP
    index.seek(0)
    text = gzip.GzipFile(fileobj=index, mode="rb") if is_gzipped else index
    legend = ""
    while line := text.readline(_LONGEST_LINE).decode("utf-8", "replace"):
        if line.lstrip().startswith("CDX "):
            legend = "".join(line.split()[1:])
        elif name in line and not line.startswith(("!", "@")):
            fields = _fields(line, legend)
            if posixpath.basename(fields["filename"]) == name and not fields["url"].startswith("filedesc:"):
                status = int(fields["status"]) if fields.get("status", "").isdecimal() else 0
                digest = fields.get("digest", "").strip("-")
                yield int(fields["offset"]), fields["url"], fields["date"], fields.get("mime", ""), status, digest


def _fields(line: str, legend: str) -> dict[str, str]:
    _, date, rest = line.split(" ", 2)
    if rest.startswith("{"):
        return {"date": date} | {name: str(value) for name, value in json.loads(rest).items()}
    values = line.split()
    letters = legend or _USUAL_LEGENDS[len(values)]
    return {_LETTERS[letter]: value for letter, value in zip(letters, values, strict=True) if letter in _LETTERS}


def _record(warc: Warc, line: Line) -> Record:
    """A line says too little of a page, a revisit or a redirect, so their headers are read."""
    offset, url, date, mime, status, digest = line
    if status != 200 or is_page_type(mime) or "/" not in mime or mime.startswith(("warc/", "application/http")):
        return _read(warc, line)
    entry = Entry("", url=clean_url(url), date=parse_date(date), digest=digest)
    return warc.locate(Record(entry, content_type=mime), offset)


def _read(warc: Warc, line: Line) -> Record:
    offset, url, date = line[0], clean_url(line[1]), parse_date(line[2])
    try:
        record = read_head(warc.stream(max(0, offset)))[0] or Record(Entry("", url=url, date=date, status=0))
        if canonical_url(record.entry.url) != canonical_url(url) or record.entry.date != date:
            raise DamageError("it is not the record that the CDX lists")
    except DamageError as damage:
        record = Record(Entry("", url=url, date=date, status=0, problem=Problem(damage.cause, str(damage))))
    return warc.locate(record, offset)
