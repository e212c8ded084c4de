"""Decoding bitmap images."""

import io
import struct
from typing import Final

from PIL import Image, ImageOps

from layoutlite.boxes.replaced.bitmaps import bitmap_size
from layoutlite.limits import Limits

_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "ICO", "CUR")
"""Those that a browser shows. Pillow reads others too, and some of them by starting a program."""
_BROKEN: Final = (
    *(OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, RuntimeError, struct.error),
    Image.DecompressionBombError,
)
"""What Pillow's decoders raise for damaged data."""


def decode_bitmap(data: bytes, limits: Limits) -> Image.Image | None:
    """The first frame, upright, as RGB or RGBA; None if it is broken."""
    size = bitmap_size(data)
    if size is None:
        return None
    limits.check("image_pixels", size[0] * size[1])
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        limits.check("image_pixels", image.width * image.height)  # a frame may be larger than the header says
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey
            image = image.point(lambda level: level / 257)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        return image if image.mode == mode else image.convert(mode)
    except _BROKEN:
        return None
