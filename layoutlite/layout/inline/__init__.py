"""Inline formatting (CSS 2.1 §9.4.2, css-inline, css-text), after Chromium's LayoutNG.

A paragraph is prepared once, whatever its width: `collapse` turns its items into `runs`, `reorder` gives them bidi
levels, and `segment` finds where lines may break and measures the words. `intrinsic` reads its widths from those.

`lines` then lays it out, line by line: `breaker` takes the pieces that fit, `vertical` finds their baselines, `reorder`
puts them in visual order, `horizontal` aligns them, and `assemble` makes the fragments.
"""

from layoutlite.layout.inline.intrinsic import inline_widths
from layoutlite.layout.inline.lines import layout_lines

__all__ = ["inline_widths", "layout_lines"]
