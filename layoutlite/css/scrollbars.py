"""The room that `scrollbar-gutter` reserves (CSS Overflow §5.2). Scrollbars themselves take none."""

import math
from typing import Final

from layoutlite.css.style import Style

SCROLLBAR: Final = "-webkit-scrollbar"
"""The pseudo-element that can set the width of a scrollbar."""

_THICKNESS: Final = {"auto": 15.0, "thin": 10.0, "none": 0.0}


def gutters(style: Style, scrollbar: Style | None, is_on_left: bool) -> tuple[float, float]:
    """On the left and on the right, for a style with a stable gutter and that of its `SCROLLBAR`."""
    thickness = _THICKNESS[style.scrollbar_width]
    if scrollbar is not None and style.scrollbar_width == "auto":
        width = 0.0 if scrollbar.display == "none" else scrollbar.width.definite(None)
        thickness = thickness if width is None else float(math.floor(width))
    if "both-edges" in style.scrollbar_gutter:
        return thickness, thickness
    return (thickness, 0.0) if is_on_left else (0.0, thickness)
