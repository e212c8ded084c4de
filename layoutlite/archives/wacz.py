"""WACZ: a ZIP of WARCs with their CDX, or of other WACZ files. Nothing is unpacked to disk."""

import io
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Final

from layoutlite.archives import cdx
from layoutlite.archives.records import Record, problem
from layoutlite.archives.storage import read_at, size_of
from layoutlite.archives.warc import Warc, scan

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_WARC_SUFFIXES: Final = (".warc", ".warc.gz", ".arc", ".arc.gz")
_DEEPEST: Final = 3
_LOCAL_HEADER: Final = struct.Struct("<4s22xHH")
_ZIP_ERRORS: Final = (zipfile.BadZipFile, zlib.error, EOFError, struct.error, ValueError, OverflowError, RuntimeError)
"""The last covers encryption and unknown versions."""


def records(outer: Warc, largest_copy: int, depth: int = 0) -> Iterator[Record]:
    try:
        package = zipfile.ZipFile(outer.file)
    except _ZIP_ERRORS:
        yield from _salvage(outer, largest_copy)
        return
    names = sorted(set(package.namelist()))
    archives = [name for name in names if name.lower().endswith((*_WARC_SUFFIXES, ".wacz"))]
    indexes = [name for name in names if name.startswith("indexes/") and name.endswith(cdx.SUFFIXES)]
    if not archives or depth > _DEEPEST:
        message = "WACZ files are nested too deeply" if archives else "the ZIP holds no WARC"
        yield problem("unreadable-file", message, member=outer.member)
        return
    for name in archives:
        member = f"{outer.member}/{name}" if outer.member else name
        try:
            file, start = _open(package, name, outer)
            inner = Warc(file, name, member, start)
            if name.lower().endswith(".wacz"):
                yield from records(inner, largest_copy, depth + 1)
            elif start is None:
                yield from scan(inner, largest_copy)
            else:
                yield from cdx.records(inner, (_open(package, index, outer)[0] for index in indexes), largest_copy)
        except _ZIP_ERRORS as error:
            yield problem("unreadable-file", f"the ZIP member cannot be read: {error}", member=member)


def _open(package: zipfile.ZipFile, name: str, outer: Warc) -> tuple[IO[bytes], int | None]:
    """A member, and where it starts in the input if it is stored there as it is."""
    info = package.getinfo(name)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or info.flag_bits & 1:
        raise ValueError("it is encrypted, or neither stored nor deflated")  # zipfile does not bound the other methods
    if not 0 <= info.header_offset < size_of(outer.file):
        raise ValueError("it lies outside the file")
    if info.compress_type == zipfile.ZIP_DEFLATED:
        return package.open(info), None
    _, name_size, extra_size = _LOCAL_HEADER.unpack(read_at(outer.file, info.header_offset, _LOCAL_HEADER.size))
    start = info.header_offset + _LOCAL_HEADER.size + name_size + extra_size
    window = io.BufferedReader(_Window(outer.file, start, min(info.compress_size, size_of(outer.file) - start)))
    return window, None if outer.start is None else outer.start + start


def _salvage(outer: Warc, largest_copy: int) -> Iterator[Record]:
    """A ZIP's directory is at its end. Without it, the gzipped records can still be found."""
    found = scan(outer._replace(name=".gz"), largest_copy)
    yield from (record for record in found if record.entry.problem is None)
    yield problem("cut-short", "the ZIP has no valid directory at its end", size_of(outer.file), outer.member)


class _Window(io.RawIOBase):
    """A stretch of a file, as a file."""

    def __init__(self, file: IO[bytes], start: int, size: int) -> None:
        self._file, self._start, self._size = file, start, size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        wanted = min(len(view), self._size - self._position)
        data = read_at(self._file, self._start + self._position, wanted) if wanted > 0 else b""
        view[: len(data)] = data
        self._position += len(data)
        return len(data)
