"""Reading forward through a file, plain or gzipped, with a way back and a way past damage."""

import copy
import re
import zlib
from typing import IO, Final, Self

from layoutlite.archives.entries import Cause
from layoutlite.archives.storage import read_at, size_of

_CHUNK: Final = 1 << 16
_INPUT_CHUNK: Final = 1 << 14
_OVERLAP: Final = 1 << 13
"""The longest match that a search finds across two chunks."""
_MEMBER: Final = re.compile(rb"\x1f\x8b\x08[\0-\x1f].{4}[\0\2\4][\0-\x0d\xff]", re.DOTALL)
"""RFC 1952 §2.3, strictly enough that compressed data does not match by chance."""


class DamageError(Exception):
    """A record cannot be read."""

    def __init__(self, message: str, cause: Cause = "damaged-record") -> None:
        super().__init__(message)
        self.cause: Cause = cause


class Stream:
    """A position in a plain file. Several may share the file."""

    def __init__(self, file: IO[bytes], offset: int, size: int | None = None) -> None:
        self._file = file
        self._size = size_of(file) if size is None else size
        self._next = min(offset, self._size)
        """The first byte of the file that has not been taken from it."""
        self._buffer = b""
        self._used = 0
        self.work = 0
        """The bytes that were read or inflated to get here."""

    def address(self) -> tuple[int, bool]:
        """The offset that names this position, and whether a new stream can start at it."""
        return self._next - self._left(), True

    def fork(self) -> Self:
        return copy.copy(self)

    def at_end(self) -> bool:
        return not self._left() and self._next >= self._size

    def remaining(self) -> int | None:
        """How much is left to read, if that is known."""
        return self._size - self._next + self._left()

    def peek(self, size: int) -> bytes:
        """What comes next, up to the end of a gzip member."""
        while self._left() < size and self._extend():
            pass
        return self._buffer[self._used : self._used + size]

    def read(self, size: int) -> bytes:
        pieces = []
        while size > 0 and self._fill():
            pieces.append(self._buffer[self._used : self._used + size])
            self._used += len(pieces[-1])
            size -= len(pieces[-1])
        return b"".join(pieces)

    def read_through(self, end: re.Pattern[bytes], most: int) -> bytes:
        """Up to and including a pattern of at most four bytes; without it, if it does not come within `most` bytes."""
        data = b""
        while len(data) < most and self._fill():
            known = len(data)
            data += self._buffer[self._used : self._used + min(2048, most - known)]
            if match := end.search(data, max(0, known - 3)):
                self._used += match.end() - known
                return data[: match.end()]
            self._used += len(data) - known
        return data

    def skip(self, size: int) -> bool:
        """Whether there was that much."""
        if size <= self._left():
            self._used += size
            return True
        target = self._next + size - self._left()
        self._next, self._buffer, self._used = min(target, self._size), b"", 0
        return target <= self._size

    def skip_blanks(self) -> None:
        """Pass line ends and padding, up to the end of a gzip member."""
        while ahead := self.peek(256):
            rest = ahead.lstrip(b"\r\n\0")
            self._used += len(ahead) - len(rest)
            if rest:
                return

    def find(self, pattern: re.Pattern[bytes]) -> None:
        """Go to the next match, or to the end of the file or of a gzip member."""
        while not (match := pattern.search(self._buffer, self._used)):
            self._used = max(self._used, len(self._buffer) - _OVERLAP)
            if not self._extend():
                self._used = len(self._buffer)
                return
        self._used = match.start()

    def enter(self) -> None:
        """Begin the next gzip member, if one has just ended."""

    def recover(self) -> None:
        """Leave a gzip member that has raised DamageError."""

    def _left(self) -> int:
        return len(self._buffer) - self._used

    def _fill(self) -> bool:
        while not self._left() and not self._extend():
            if self.at_end():
                return False
            self.enter()
        return True

    def _extend(self) -> bool:
        more = self._more()
        if more:
            self._buffer, self._used = self._buffer[self._used :] + more, 0
            self.work += len(more)
        return bool(more)

    def _more(self) -> bytes:
        return self._take(_INPUT_CHUNK)

    def _take(self, size: int) -> bytes:
        data = read_at(self._file, self._next, size)
        self._next = self._next + len(data) if data else max(self._next, self._size)
        return data


class GzipStream(Stream):
    """A position in what the members of a gzip file inflate to."""

    def __init__(self, file: IO[bytes], offset: int, size: int | None = None) -> None:
        super().__init__(file, offset, size)
        self._inflater: zlib._Decompress | None = None
        self._input = b""
        self._member = offset
        self._inflated = 0
        self._inflated_before_member = 0

    def address(self) -> tuple[int, bool]:
        position = self._inflated - self._left()
        if self._inflater is None and not self._left():
            return self._next - len(self._input), True
        return (self._member, True) if position == self._inflated_before_member else (position, False)

    def fork(self) -> Self:
        twin = super().fork()
        twin._inflater = self._inflater and self._inflater.copy()
        return twin

    def at_end(self) -> bool:
        return super().at_end() and self._inflater is None and not self._input

    def remaining(self) -> None:
        return None

    def skip(self, size: int) -> bool:
        while size > 0 and self._fill():
            step = min(size, self._left())
            self._used += step
            size -= step
        return size <= 0

    def enter(self) -> None:
        if self._inflater is not None or self._left():
            return
        self._input = self._input.lstrip(b"\0\r\n")
        while not self._input and (data := self._take(_INPUT_CHUNK)):
            self._input = data.lstrip(b"\0\r\n")
        if self._input:
            self._member, self._inflated_before_member = self._next - len(self._input), self._inflated
            self._inflater = zlib.decompressobj(wbits=31)

    def recover(self) -> None:
        """A damaged member may have run into those after it, so the search goes back, but not without bound."""
        raw = Stream(self._file, max(self._member + 1, self._next - (1 << 20)), self._size)
        raw.find(_MEMBER)
        self._next = raw.address()[0]
        self._inflater, self._input, self._buffer, self._used = None, b"", b"", 0

    def _more(self) -> bytes:
        """Once a member has raised, it does so until it is left."""
        while (inflater := self._inflater) is not None:
            given = self._input or self._take(_INPUT_CHUNK)
            try:
                data = inflater.decompress(given, _CHUNK)
            except zlib.error as error:
                self._input = given
                raise DamageError("its gzip data is corrupt") from error
            self._input = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            if inflater.eof:
                self._inflater = None
            elif not data and not given:
                raise DamageError("the file ends within this record", "cut-short")
            if data:
                self._inflated += len(data)
                return data
        return b""
