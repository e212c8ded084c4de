"""The heights that a font and a line height give to text (CSS 2.1 §10.8.1)."""

import math

from layoutlite.css.style import Style
from layoutlite.css.values import LineHeight
from layoutlite.geometry import snap


class Strut:
    """`ascent` and `height` are of the content area; `above` and `below` reach from the baseline, with the leading."""

    __slots__ = ("ascent", "height", "above", "below")

    def __init__(self, style: Style) -> None:
        metrics = style.font.metrics()
        used = metrics.line_height if style.line_height is None else line_height(style)
        self.ascent = metrics.ascent
        self.height = metrics.ascent + metrics.descent
        self.above = with_leading(self.ascent, self.height, used)
        self.below = used - self.above


def with_leading(ascent: float, height: float, used_line_height: float) -> float:
    """The ascent with its half of the leading, which Chromium rounds down to a whole pixel."""
    return ascent + math.floor((used_line_height - height) / 2)


def line_height(style: Style) -> float:
    return resolve_line_height(style.line_height, style)


def resolve_line_height(specified: LineHeight | None, style: Style) -> float:
    """What a value of `line-height` comes to with the font of this style."""
    if specified is None:
        return style.font.metrics().line_height
    return (
        snap(snap_nearest(style.font_size) * specified.value) if specified.is_factor else snap_nearest(specified.value)
    )


def snap_nearest(length: float) -> float:
    return snap(length + 1 / 128)
