"""Writing a PNG strip by strip, which Pillow cannot do."""

import struct
import zlib
from collections.abc import Iterable
from typing import IO

from PIL import Image


def write_strips(file: IO[bytes], size: tuple[int, int], strips: Iterable[Image.Image]) -> None:
    """The strips are RGB images of the whole width, from the top down."""
    file.write(b"\x89PNG\r\n\x1a\n")
    _write_chunk(file, b"IHDR", struct.pack(">II5B", *size, 8, 2, 0, 0, 0))
    compressor = zlib.compressobj(4)
    for strip in strips:
        rows = strip.tobytes("raw", "RGB", 3 * strip.width + 1)  # a zero ends each row, and names the next one's filter
        _write_chunk(file, b"IDAT", compressor.compress(b"\0" + rows[:-1]))
    _write_chunk(file, b"IDAT", compressor.flush())
    _write_chunk(file, b"IEND", b"")


def _write_chunk(file: IO[bytes], kind: bytes, data: bytes) -> None:
    file.write(struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)))
