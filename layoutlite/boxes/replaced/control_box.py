"""What all form controls have in common."""

from typing import Final, NamedTuple

from layoutlite.boxes.tree import Replaced
from layoutlite.css.strut import Strut, with_leading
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


class LabelLine(NamedTuple):
    baseline: float
    height: float


def label_line(style: Style, label: str = "", *, is_normal: bool = False) -> LabelLine:
    """One line of a control's text. Under `line-height: normal`, or `is_normal`, fallback fonts can make it taller."""
    if style.line_height is not None and not is_normal:
        strut = Strut(style)
        return LabelLine(strut.above, strut.above + strut.below)
    above = below = 0.0
    for metrics in [style.font.metrics(), *style.font.fallback_metrics(label)]:
        ascent = with_leading(metrics.ascent, metrics.ascent + metrics.descent, metrics.line_height)
        above, below = max(above, ascent), max(below, metrics.line_height - ascent)
    return LabelLine(above, above + below)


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
