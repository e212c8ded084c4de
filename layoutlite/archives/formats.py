"""From an archive of any kind to its records, and from a record to its payload."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO, Final

from layoutlite.archives import cdx, storage, wacz
from layoutlite.archives.bodies import Limit, decode_body
from layoutlite.archives.inputs import GZIP, Input
from layoutlite.archives.keys import canonical_url
from layoutlite.archives.records import Record, largest_copy, problem
from layoutlite.archives.snapshots.har import read_har
from layoutlite.archives.snapshots.mhtml import read_mhtml
from layoutlite.archives.snapshots.webarchive import read_webarchive
from layoutlite.archives.streams import DamageError
from layoutlite.archives.warc import Warc, read_record, scan
from layoutlite.errors import InputError, LimitError
from layoutlite.limits import Limits
from layoutlite.resources import Resource

_SNAPSHOT_READERS: Final = {"mhtml": read_mhtml, "har": read_har, "webarchive": read_webarchive}
_ZSTD: Final = (b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18")


def read_records(file: Input, limits: Limits, with_cdx: bool = True) -> Iterator[Record]:
    """In the order of the file, with its problems among them. Raises OSError if the storage fails."""
    with storage.open_file(file.location, file.root) as stream:
        if stream.read(4) in (b"", *_ZSTD):
            cause = "is compressed with zstd; unpack it first" if storage.size_of(stream) else "is empty"
            yield problem("unreadable-file", f"the file {cause}")
        elif file.kind == "wacz":
            yield from wacz.records(Warc(stream, file.location), largest_copy(limits))
        elif file.kind == "warc":
            yield from _read_warc(file, stream, limits, with_cdx)
        else:
            yield from _read_snapshot(file, stream, limits)


def read_body(file: Input, record: Record, limits: Limits, limit: Limit) -> Resource:
    """The decoded payload of a record that is no revisit. Raises InputError if it is damaged."""
    entry, place = record.entry._replace(source=file.location), record.entry.place
    if place.seekable:
        try:
            with storage.open_file(file.location, file.root) as stream:
                found = Warc(stream, "").stream(place.start + place.offset)
                record, payload = read_record(found, getattr(limits, limit))
        except OSError as error:
            raise InputError(f"{file.location}: {storage.reason(error)}") from error
        except DamageError as damage:
            raise InputError(f"{entry.describe()}: {damage.cause}: {damage}") from None
        if record.entry.url != entry.url and canonical_url(record.entry.url) != canonical_url(entry.url):
            raise InputError(f"{entry.describe()}: the file has changed since it was listed")
    elif place.copy is not None:
        payload = zlib.decompress(place.copy)
    else:
        limits.check(limit, record.size)
        raise InputError(f"{entry.describe()}: it is too large for the limits that the archive was opened with")
    limits.check(limit, record.size)
    return Resource(decode_body(payload, record.codings, limits, limit), entry.url, record.content_type)


def _read_warc(file: Input, stream: IO[bytes], limits: Limits, with_cdx: bool) -> Iterator[Record]:
    warc = Warc(stream, file.location)
    index = cdx.beside(file, storage.size_of(stream)) if with_cdx else None
    if index is None:
        yield from scan(warc, largest_copy(limits))
    else:
        with storage.open_file(index, file.root) as lines:
            yield from cdx.records(warc, [lines], largest_copy(limits))


def _read_snapshot(file: Input, stream: IO[bytes], limits: Limits) -> Iterator[Record]:
    try:
        yield from _SNAPSHOT_READERS[file.kind](_whole(stream, limits), limits)
    except LimitError as error:
        yield problem("unreadable-file", str(error))
    except (gzip.BadGzipFile, zlib.error, EOFError):
        yield problem("unreadable-file", "its gzip data is corrupt or cut short")


def _whole(stream: IO[bytes], limits: Limits) -> bytes:
    """With any gzip undone."""
    size = storage.size_of(stream)
    limits.check("snapshot_bytes", size)
    if storage.read_at(stream, 0, len(GZIP)) != GZIP:
        return storage.read_at(stream, 0, size)
    stream.seek(0)
    content, data = gzip.GzipFile(fileobj=stream, mode="rb"), io.BytesIO()
    while data.write(content.read(1 << 20)):
        limits.check("snapshot_bytes", data.tell())
    return data.getvalue()  # which, unlike a bytearray, needs no copy
