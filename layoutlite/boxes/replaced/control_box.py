"""What all form controls have in common."""

import math
from typing import Final

from layoutlite.boxes.tree import Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import Color
from layoutlite.dom.tree import Element
from layoutlite.geometry import snap, snap_up
from layoutlite.text.case import transform_text

_BUTTON_FACE: Final = Color(239.0, 239.0, 239.0)


class Control(Replaced):
    __slots__ = ("anchor", "may_rise")

    def __init__(self, style: Style, element: Element, width: float, height: float, baseline: float | None) -> None:
        super().__init__(style, element, snap(width), snap(height), None)
        self.baseline = baseline
        self.is_control = self.fits_content = True
        self.compressible = style.width.has_percent
        self.anchor = 0.5
        """The share of any spare height that goes above the content."""
        self.may_rise = True
        """Whether content that is too tall overflows the top, too."""

    def content_shift(self, spare_height: float) -> float:
        return snap(spare_height * self.anchor) if self.may_rise or spare_height > 0 else 0.0


def baseline_in_line(style: Style, line_height: float) -> float:
    metrics = style.font.metrics()
    return metrics.ascent + math.floor((line_height - metrics.ascent - metrics.descent) / 2)


def one_line(style: Style, element: Element, width: float, line_height: float) -> Control:
    return Control(style, element, width, line_height, baseline_in_line(style, line_height))


def line_height_of(style: Style) -> float:
    line_height = style.line_height
    if line_height is None:
        return style.font.metrics().line_height
    return snap(line_height.value * style.font_size if line_height.is_factor else line_height.value)


def shown_width(text: str, style: Style) -> float:
    return snap_up(style.font.width(transform_text(text, style.text_transform, "")))


def has_native_look(style: Style) -> bool:
    """Whether the platform draws a button: an author's background or border turns that off (css-ui §7.2.1)."""
    return (
        style.appearance != "none"
        and style.background_color[:3] == _BUTTON_FACE[:3]
        and not style.background_image
        and style.border_top_style == style.border_bottom_style == "outset"
        and style.border_top_width == 2.0
        and not style.border_top_left_radius[0].resolve(100.0)
    )
