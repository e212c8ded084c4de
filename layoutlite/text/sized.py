"""A face at a size: font units become pixels, with Chromium's roundings."""

import math
import struct
from typing import Final

import uharfbuzz as hb

from layoutlite.text.shaper import LATIN, Shaper
from layoutlite.text.specs import FontFaceRule

MAX_FONT_SIZE: Final = 10_000.0
_LARGEST_BITMAP_SIZE: Final = 256.0
"""Above it, Skia measures at a standard size and scales the result."""


def _single(value: float) -> float:
    """In single precision, which decides on which side of a rounding a value falls."""
    result: float = struct.unpack("f", struct.pack("f", value))[0]
    return result


def _round(value: float) -> float:
    return float(math.floor(value + 0.5))


def effective_size(size: float) -> float:
    """Chromium keeps two decimals of a font size."""
    return _single(math.floor(_single(_single(min(size, MAX_FONT_SIZE)) * 100.0)) / 100.0)


def advance_scale(size: float, units_per_em: int) -> float:
    """Pixels per font unit: the size in 26.6 fixed point, divided by the em in 16.16."""
    if size > _LARGEST_BITMAP_SIZE:
        return advance_scale(64.0, units_per_em) * size / 64.0
    return _round(int(size * 64.0) * 65536 / units_per_em) / (65536 * 64)


class Metrics:
    """The measures of one face at one size, in px, rounded as Chromium rounds them."""

    __slots__ = ("_shaper", "_size", "_unit", "ascent", "descent", "line_height")

    def __init__(self, shaper: Shaper, size: float, rule: FontFaceRule | None = None) -> None:
        face = shaper.face
        self._shaper = shaper
        self._size = size
        self._unit = _single(size / face.units_per_em)
        ascent = face.ascent + self._variation(hb.OTMetricsTag.HORIZONTAL_ASCENDER)
        descent = face.descent - self._variation(hb.OTMetricsTag.HORIZONTAL_DESCENDER)
        gap = face.line_gap + self._variation(hb.OTMetricsTag.HORIZONTAL_LINE_GAP)
        self.ascent: float = self._line_measure(ascent, rule.ascent_override if rule else None)
        self.descent: float = self._line_measure(descent, rule.descent_override if rule else None)
        line_gap = self._line_measure(gap, rule.line_gap_override if rule else None)
        self.line_height: float = self.ascent + self.descent + line_gap
        """What `line-height: normal` comes to."""

    @property
    def x_height(self) -> float:
        return self._height(self._shaper.face.x_height, hb.OTMetricsTag.X_HEIGHT, "x") or self._size / 2.0

    @property
    def cap_height(self) -> float:
        return self._height(self._shaper.face.cap_height, hb.OTMetricsTag.CAP_HEIGHT, "H") or self.ascent

    @property
    def zero_width(self) -> float:
        """The `ch` unit."""
        return self._width("0") if self._shaper.covers("0") else self._size / 2.0

    @property
    def average_width(self) -> float:
        """With `max_width`, what the `size` of a text field is counted in."""
        return self._shaper.face.average_width * self._unit or self._width("x")

    @property
    def max_width(self) -> float:
        return _round(self._shaper.face.max_width * self._unit)

    def _variation(self, tag: int) -> float:
        return float(self._shaper.harfbuzz.get_metric_variation(tag)) if self._shaper.face.axes else 0.0

    def _line_measure(self, units: float, override: float | None) -> float:
        return _round(_single(units * self._unit if override is None else _single(min(override, 1e6)) * self._size))

    def _height(self, declared: int, tag: int, letter: str) -> float:
        if declared:
            return (declared + self._variation(tag)) * self._unit
        font = self._shaper.harfbuzz
        glyph = font.get_nominal_glyph(ord(letter))
        if not glyph:
            return self._shaper.face.ascent * self._unit
        extents = font.get_glyph_extents(glyph)
        return _round(extents.y_bearing * self._unit * 64.0) / 64.0 if extents else 0.0

    def _width(self, character: str) -> float:
        shaper = self._shaper
        return shaper.advance(character, LATIN) * advance_scale(self._size, shaper.face.units_per_em)


class SizedFace:
    """What a run of text is measured and painted with."""

    __slots__ = ("_metrics", "_rule", "scale", "shaper", "size")

    def __init__(self, shaper: Shaper, size: float, rule: FontFaceRule | None) -> None:
        self.shaper = shaper
        self.size = effective_size(size * rule.size_adjust if rule else size)
        self.scale = advance_scale(self.size, shaper.face.units_per_em)
        """Pixels per font unit."""
        self._rule = rule
        self._metrics: Metrics | None = None

    def metrics(self) -> Metrics:
        if self._metrics is None:
            self._metrics = Metrics(self.shaper, self.size, self._rule)
        return self._metrics
