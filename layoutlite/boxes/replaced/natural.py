"""The natural dimensions of images and of inline SVG (css-images §4.1, SVG §8.12)."""

import re
from typing import Final, NamedTuple
from xml.parsers import expat

from layoutlite.boxes.replaced.bitmaps import bitmap_size
from layoutlite.geometry import MAX_LENGTH, snap
from layoutlite.resources import Resource, media_type

SVG: Final = "image/svg+xml"

_NUMBER: Final = r"[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?"
_LENGTH: Final = re.compile(rf"\s*({_NUMBER})([a-z]*)\s*", re.ASCII | re.IGNORECASE)
_VIEW_BOX: Final = re.compile(r"\s*" + r"[\s,]*".join([f"(?>({_NUMBER}))"] * 4) + r"\s*", re.ASCII | re.IGNORECASE)
_PX_PER_UNIT: Final = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "cm": 96 / 2.54, "mm": 96 / 25.4}
_EM_PER_UNIT: Final = {"em": 1.0, "ex": 0.5, "ch": 0.5}
_DEFAULT_FONT_SIZE: Final = 16.0


class NaturalSize(NamedTuple):
    width: float | None
    height: float | None
    ratio: float | None

    def scaled(self, factor: float) -> "NaturalSize":
        if factor == 1.0:
            return self
        width, height = self.width, self.height
        return NaturalSize(width and snap(width * factor), height and snap(height * factor), self.ratio)


NO_SIZE: Final = NaturalSize(None, None, None)


def image_size(image: Resource) -> NaturalSize | None:
    """None for a broken image. Bitmaps are told by their content, but SVG must not claim another type."""
    size = bitmap_size(image.data)
    if size is not None:
        return NaturalSize(float(size[0]), float(size[1]), size[0] / size[1])
    attributes = _svg_root_attributes(image.data) if media_type(image.content_type) in (SVG, "") else None
    if attributes is None:
        return None
    natural = svg_size(attributes, _DEFAULT_FONT_SIZE)
    stretches = attributes.get("preserveAspectRatio", "").lstrip().startswith("none")
    # Chromium ignores a single dimension and the view box of an image that stretches.
    return NO_SIZE if stretches and (natural.width is None or natural.height is None) else natural


def svg_size(attributes: dict[str, str], font_size: float) -> NaturalSize:
    width = _absolute_length(attributes.get("width", ""), font_size)
    height = _absolute_length(attributes.get("height", ""), font_size)
    ratio = _ratio(width or 0.0, height or 0.0)
    if ratio is None and (view_box := _VIEW_BOX.fullmatch(attributes.get("viewBox", ""))):
        ratio = _ratio(float(view_box[3]), float(view_box[4]))
    return NaturalSize(width and snap(width), height and snap(height), ratio)


def _ratio(width: float, height: float) -> float | None:
    return width / height if width > 0 and height > 0 and 1 / MAX_LENGTH < width / height < MAX_LENGTH else None


def _absolute_length(value: str, font_size: float) -> float | None:
    length = _LENGTH.fullmatch(value)
    if length is None:
        return None
    number, unit = max(float(length[1]), 0.0), length[2].lower()
    if unit in _EM_PER_UNIT:
        return number * _EM_PER_UNIT[unit] * font_size
    if unit == "rem":
        return number * _DEFAULT_FONT_SIZE
    return number * _PX_PER_UNIT[unit] if unit in _PX_PER_UNIT else None


def _svg_root_attributes(data: bytes) -> dict[str, str] | None:
    """None unless it is well-formed SVG. Expat reads no external entities, and limits the growth of internal ones."""
    parser = expat.ParserCreate(namespace_separator=" ")
    roots: list[dict[str, str]] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        parser.StartElementHandler = None
        if name == "http://www.w3.org/2000/svg svg":
            roots.append(attributes)

    parser.StartElementHandler = start
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):  # the last two for an encoding that it lacks
        return None
    finally:
        parser.StartElementHandler = None  # the two refer to each other
    return roots[0] if roots else None
