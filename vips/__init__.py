"""Visual page segmentation and analysis on top of layoutlite."""

from typing import TYPE_CHECKING

from layoutlite.lazy import lazy_exports

if TYPE_CHECKING:
    from vips.block import Block, segment
    from vips.segmentation.separators import Separator
    from vips.segmentation.settings import Settings
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "block": "Block segment",
            "segmentation.separators": "Separator",
            "segmentation.settings": "Settings",
        },
    )

__all__ = [
    "Block",
    "Separator",
    "Settings",
    "segment",
]
