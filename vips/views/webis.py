"""Blocks as the JSON of the Webis segmentation benchmark."""

from collections.abc import Mapping
from math import ceil, floor

from layoutlite import Page, Rect
from vips.block import Block


def as_webis(page: Page, segmentations: Mapping[str, Block], page_id: str | None = None) -> dict[str, object]:
    """A segment for each leaf of each named tree. The id is the page's URL or title, unless one is given."""
    canvas = page.revealed().rect
    return {
        "id": (page.url or page.title) if page_id is None else page_id,
        "width": ceil(canvas.right),
        "height": ceil(canvas.bottom),
        "segmentations": {
            name: [[[_ring(rect)]] for leaf in root.leaves() if (rect := leaf.rect.intersection(canvas))]
            for name, root in segmentations.items()
        },
    }


def _ring(rect: Rect) -> list[list[int]]:
    """Rounded outwards to whole pixels, so that a segment holds all of its nodes."""
    left, top, right, bottom = floor(rect.left), floor(rect.top), ceil(rect.right), ceil(rect.bottom)
    return [[left, top], [left, bottom], [right, bottom], [right, top], [left, top]]
