"""Flexible boxes (css-flexbox-1), and the older `-webkit-box`."""

from layoutlite.layout.flex.layout import layout_flex
from layoutlite.layout.flex.widths import flex_widths

__all__ = ["flex_widths", "layout_flex"]
