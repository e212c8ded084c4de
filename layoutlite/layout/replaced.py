"""Replaced boxes. Their frame has settled all but the height of content without a ratio."""

from layoutlite.boxes.replaced.control_box import Control
from layoutlite.boxes.tree import Replaced
from layoutlite.layout.context import Context, Frame, Widths
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.sizing import (
    DEFAULT_OBJECT_HEIGHT,
    height_from_width,
    natural_width,
    preferred_ratio,
    width_from_height,
)


def layout_replaced(box: Replaced, frame: Frame) -> BoxFragment:
    if preferred_ratio(box) is not None:
        content_height = height_from_width(box, frame.inner_width, frame.edges)
    else:
        content_height = DEFAULT_OBJECT_HEIGHT if box.height is None else box.height
    fragment = frame.fragment(box, content_height, [])
    if box.baseline is not None:
        shift = box.content_shift(fragment.height - fragment.natural_height) if isinstance(box, Control) else 0.0
        fragment.first_baseline = fragment.last_baseline = frame.edges.inset.top + shift + box.baseline
    return fragment


def replaced_widths(context: Context, box: Replaced, inner_height: float | None) -> Widths:
    edges = context.edges(box.style, 0.0)
    if inner_height is not None and preferred_ratio(box) is not None:
        width = width_from_height(box, inner_height, edges)
    else:
        width = natural_width(box, edges) or 0.0
    return Widths(width, width)
