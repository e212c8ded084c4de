"""CSS layout without a browser: every node of a page gets its rectangle and computed style."""

from typing import TYPE_CHECKING

from layoutlite.diagnostics import Diagnostic
from layoutlite.errors import InputError, LayoutliteError, LimitError, MissingExtraError, MissingResourceError
from layoutlite.lazy import lazy_exports
from layoutlite.limits import Limits
from layoutlite.version import VERSION

if TYPE_CHECKING:
    from layoutlite.archives import Capture, open_archive
    from layoutlite.css.style import Style
    from layoutlite.css.values import Color
    from layoutlite.geometry import Rect
    from layoutlite.node import Explanation, Node
    from layoutlite.page import Options, Page, render, render_file
    from layoutlite.paint.picture import Picture
    from layoutlite.reading import Gap, Run, join_runs, read_runs, read_text
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "archives": "Capture open_archive",
            "css.style": "Style",
            "css.values": "Color",
            "geometry": "Rect",
            "node": "Explanation Node",
            "page": "Options Page render render_file",
            "paint.picture": "Picture",
            "reading": "Gap Run join_runs read_runs read_text",
        },
    )

__version__ = VERSION
__all__ = [
    "Capture",
    "Color",
    "Diagnostic",
    "Explanation",
    "Gap",
    "InputError",
    "LayoutliteError",
    "LimitError",
    "Limits",
    "MissingExtraError",
    "MissingResourceError",
    "Node",
    "Options",
    "Page",
    "Picture",
    "Rect",
    "Run",
    "Style",
    "join_runs",
    "open_archive",
    "read_runs",
    "read_text",
    "render",
    "render_file",
]
