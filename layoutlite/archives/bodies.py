"""Undoing the codings of an HTTP body. Archives often claim one that the body lacks, so each is only tried."""

import io
import re
import sys
import zlib
from collections.abc import Callable
from typing import Final, Literal

import brotli

from layoutlite.limits import Limits
from layoutlite.resources import decompress

Limit = Literal["html_bytes", "resource_bytes"]
Decoder = Callable[[bytes, int], tuple[bytes, bool]]
"""Gives about so many bytes at most, and whether the data was one whole stream; nothing, if it is invalid."""

_CHUNK_HEAD: Final = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\r\n]*)?\r?\n")
_BINARY: Final = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_MOST_CODINGS: Final = 5


def decode_body(data: bytes, codings: str, limits: Limits, limit: Limit) -> bytes:
    """A body that was cut short gives as much as it has."""
    for coding in reversed(re.findall(r"[\w-]+", codings)[-_MOST_CODINGS:]):
        if coding == "chunked":
            data = _unchunk(data)
        elif coding in ("gzip", "x-gzip"):
            data = decompress(data, limits, limit)
        for decoder in _DECODERS.get(coding, ()):
            decoded, is_whole = decoder(data, getattr(limits, limit) + 1)
            if is_whole or (decoded and _BINARY.search(data, 0, 1024)):
                limits.check(limit, len(decoded))
                data = decoded
                break
    return data


def _unchunk(data: bytes) -> bytes:
    """RFC 9112 §7.1. What does not go on as chunks is taken as it is."""
    body, position = bytearray(), 0
    while head := _CHUNK_HEAD.match(data, position):
        size = int(head[1], 16)
        if size == 0:
            return bytes(body)
        position = min(head.end() + size, len(data))
        body += data[head.end() : position]
    return bytes(body) + data[position:]


def _inflater(window_bits: int) -> Decoder:
    def inflate(data: bytes, most: int) -> tuple[bytes, bool]:
        inflater = zlib.decompressobj(window_bits)
        try:
            return inflater.decompress(data, most), inflater.eof and not inflater.unused_data.strip()
        except zlib.error:
            return b"", False

    return inflate


def _unbrotli(data: bytes, most: int) -> tuple[bytes, bool]:
    decompressor = brotli.Decompressor()
    try:
        return decompressor.process(data, output_buffer_limit=most), decompressor.is_finished()
    except brotli.error:
        return b"", False


def _unzstd(data: bytes, most: int) -> tuple[bytes, bool]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    body = bytearray()
    try:
        with zstd.ZstdFile(io.BytesIO(data)) as frames:
            while len(body) < most and (piece := frames.read1(1 << 16)):
                body += piece
    except (zstd.ZstdError, EOFError):
        return bytes(body), False
    return bytes(body), True


_DECODERS: Final[dict[str, tuple[Decoder, ...]]] = {
    "deflate": (_inflater(zlib.MAX_WBITS), _inflater(-zlib.MAX_WBITS)),
    "br": (_unbrotli,),
    "zstd": (_unzstd,),
}
