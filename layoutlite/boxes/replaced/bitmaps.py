"""The sizes of bitmap images, from their headers.

Pillow would decode icons to tell their size, warn of odd metadata, and know only the formats that it was built with.
"""

import re
import struct
from typing import Final

Size = tuple[int, int]

_MAX_PIXELS: Final = 2**29 - 1
"""Chromium takes a larger image for a broken one."""
_JPEG_MARKER: Final = re.compile(rb"\xff([^\x00\xff\x01\xd0-\xd8])")
_JPEG_FRAME_MARKERS: Final = b"\xc0\xc1\xc2"
_EXIF_ORIENTATION: Final = 0x0112
_AVIF_SIZE: Final = re.compile(rb"\0\0\0\x14ispe\0{4}(.{8})", re.DOTALL)
_AVIF_QUARTER_TURN: Final = re.compile(rb"\0\0\0\x09irot[\x01\x03]")


def bitmap_size(data: bytes) -> Size | None:
    """The size at which a browser shows it; None if it shows nothing."""
    try:
        width, height = _read_size(data)
    except struct.error:  # cut short
        return None
    return (width, height) if width > 0 and 0 < width * height <= _MAX_PIXELS else None


def _read_size(data: bytes) -> Size:
    if data.startswith(b"\xff\xd8\xff"):
        return _jpeg_size(data)
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return _pair(">II", data, 16)
    if data.startswith((b"GIF87a", b"GIF89a")):
        return _pair("<HH", data, 6)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp_size(data)
    if data[4:8] == b"ftyp" and (b"avif" in data[8:64] or b"avis" in data[8:64]):
        return _avif_size(data)
    if data.startswith(b"BM"):
        width, height = _pair("<HH" if _number("<I", data, 14) == 12 else "<ii", data, 18)
        return width, abs(height)
    if data.startswith((b"\0\0\x01\0", b"\0\0\x02\0")):
        return _icon_size(data)
    return 0, 0


def _number(layout: str, data: bytes, offset: int) -> int:
    return int(struct.unpack_from(layout, data, offset)[0])


def _pair(layout: str, data: bytes, offset: int) -> Size:
    first, second = struct.unpack_from(layout, data, offset)
    return first, second


def _jpeg_size(data: bytes) -> Size:
    position, turned = 2, False
    while marker := _JPEG_MARKER.search(data, position):
        position = marker.end()
        if marker[1] in _JPEG_FRAME_MARKERS:
            height, width = _pair(">HH", data, position + 3)
            return (height, width) if turned else (width, height)
        end = position + _number(">H", data, position)
        if marker[1] == b"\xe1" and data.startswith(b"Exif\0", position + 2):
            turned = turned or _is_turned(data[position + 8 : end])
        position = end
    return 0, 0


def _is_turned(exif: bytes) -> bool:
    """Whether the orientation in the first directory swaps width and height."""
    order = "<" if exif.startswith(b"II") else ">"
    try:
        directory = _number(order + "I", exif, 4)
        for index in range(_number(order + "H", exif, directory)):
            tag, value = _pair(order + "H6xH", exif, directory + 2 + 12 * index)
            if tag == _EXIF_ORIENTATION:
                return 5 <= value <= 8
    except struct.error:  # broken metadata does not break the image
        pass
    return False


def _webp_size(data: bytes) -> Size:
    chunk = data[12:16]
    if chunk == b"VP8X":
        return (_number("<I", data, 23) >> 8) + 1, (_number("<I", data, 26) >> 8) + 1
    if chunk == b"VP8L":
        bits = _number("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = _pair("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _avif_size(data: bytes) -> Size:
    """The largest item is the picture. Any others are its tiles or thumbnails."""
    metadata = data.partition(b"mdat")[0]
    width, height = max([_pair(">II", size, 0) for size in _AVIF_SIZE.findall(metadata)], key=_area, default=(0, 0))
    return (height, width) if _AVIF_QUARTER_TURN.search(metadata) else (width, height)


def _icon_size(data: bytes) -> Size:
    entries = [_pair("BB", data, 6 + 16 * index) for index in range(_number("<H", data, 4))]
    return max([(width or 256, height or 256) for width, height in entries], key=_area, default=(0, 0))


def _area(size: Size) -> int:
    return size[0] * size[1]
