"""From sizing properties to sizes (CSS 2.1 §10, css-sizing), the same way for every layout mode.

Sizes here are of the content box.
"""

import math
from typing import Final

from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import BlockContainer, Box, InlineContainer, Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, MAX_CONTENT, MIN_CONTENT, NONE, STRETCH, Length
from layoutlite.geometry import clamp, snap
from layoutlite.layout.context import Constraints, Context, Frame, Widths
from layoutlite.layout.edges import BoxEdges, scrollbar_gutters

DEFAULT_OBJECT_WIDTH: Final = 300.0
DEFAULT_OBJECT_HEIGHT: Final = 150.0


def make_frame(context: Context, box: Box, space: Constraints) -> Frame:
    context.steps.take(1)
    style = box.style
    edges = context.edges(style, space.percent_width)
    frame = Frame(edges)
    if not space.measure:
        set_heights(frame, style, space.percent_height)
    if space.height is not None:
        frame.inner_height = max(space.height - edges.inset.vertical, 0.0)
        frame.height_is_imposed = True
        frame.grows_to_content = frame.grows_past_maximum = frame.shrinks_to_content = False
    if space.width is not None:
        frame.set_inner_width(max(space.width - edges.inset.horizontal, 0.0))
    else:
        room = space.available_width - edges.margin.horizontal - edges.inset.horizontal
        frame.set_inner_width(_used_width(context, box, frame, space.percent_width, room, space.shrink))
    if frame.inner_height is None:
        _set_height_from_ratio(frame, box, space.measure)
    if space.definite or space.height is None:
        frame.percent_height = _percent_height(context, box, frame, space.percent_height)
    if style.position == "relative":
        frame.shift_x, frame.shift_y = relative_shift(style, space.percent_width, space.percent_height, box.direction)
    return frame


def contribution(context: Context, box: Box, percent_height: float | None, height: float | None = None) -> Widths:
    """The margin-box widths that a box takes with no room at all, and with all the room (css-sizing §5.2).

    The height is one that its parent imposes on its border box.
    """
    context.steps.take(1)
    style = box.style
    edges = context.edges(style, 0.0)
    frame = Frame(edges)
    set_heights(frame, style, percent_height)
    if height is not None:
        frame.inner_height = max(height - edges.inset.vertical, 0.0)
    frame.percent_height = _percent_height(context, box, frame, percent_height)
    around = edges.margin.horizontal + edges.inset.horizontal
    if style.width is AUTO and style.min_width is AUTO and style.max_width is NONE and preferred_ratio(box) is None:
        return context.content_widths(box, frame.percent_height).plus(around)
    maximum = _used_width(context, box, frame, None, math.inf, True)
    if isinstance(box, Replaced) and box.compressible and (style.width.has_percent or style.max_width.has_percent):
        minimum = resolve_width(context, box, style.min_width, edges, 0.0, 0.0, frame.inner_height) or 0.0  # §5.2.2
    else:
        minimum = _used_width(context, box, frame, None, 0.0, True)
    return Widths(minimum + around, maximum + around)


def content_size(size: float, style: Style, inset: float) -> float:
    """The content size that a sizing property's value stands for, under `box-sizing`."""
    return max(size - inset if style.box_sizing == "border-box" else size, 0.0)


def resolve_width(
    context: Context,
    box: Box,
    length: Length,
    edges: BoxEdges,
    percent_width: float | None,
    room: float,
    inner_height: float | None,
) -> float | None:
    """A value of `width`, `min-width` or `max-width`, given the room for the content box; None if it sets none."""
    if not length.keyword:
        width = length.definite(percent_width)
        if width is not None and box.style.gutters is not None and box.style.box_sizing == "content-box":
            left, right = scrollbar_gutters(box.style)
            width -= left + right
        return None if width is None else content_size(width, box.style, edges.inset.horizontal)
    if length is AUTO or length is NONE:
        return None
    if length is STRETCH:
        return None if percent_width is None else max(room, 0.0)
    if inner_height is not None and preferred_ratio(box) is not None:
        return width_from_height(box, inner_height, edges)
    widths = context.content_widths(box, inner_height)
    if length is MIN_CONTENT:
        return widths.minimum
    return widths.maximum if length is MAX_CONTENT else widths.fit(room)


def resolve_height(length: Length, style: Style, edges: BoxEdges, percent_height: float | None) -> float | None:
    """A value of `height`, `min-height` or `max-height`; None if it sets none, or leaves it to the content."""
    if length is STRETCH and percent_height is not None:
        return max(percent_height - edges.margin.vertical - edges.inset.vertical, 0.0)
    height = length.definite(percent_height)
    return None if height is None else content_size(height, style, edges.inset.vertical)


def any_relative(size: Length, minimum: Length, maximum: Length) -> bool:
    """Whether one of the sizing properties of an axis refers to the containing block."""
    if size.has_percent or minimum.has_percent or maximum.has_percent:
        return True
    return size is STRETCH or minimum is STRETCH or maximum is STRETCH


def preferred_ratio(box: Box) -> float | None:
    """Width over height, from `aspect-ratio` or from replaced content (css-sizing-4 §5.1)."""
    style = box.style
    if isinstance(box, Replaced) and box.ratio is not None and (style.aspect_ratio_auto or style.aspect_ratio is None):
        return box.ratio
    return style.aspect_ratio


def width_from_height(box: Box, inner_height: float, edges: BoxEdges) -> float:
    """Through the preferred ratio, which the box must have."""
    return _transfer(box, inner_height, preferred_ratio(box) or 1.0, edges.inset.vertical, edges.inset.horizontal)


def height_from_width(box: Box, inner_width: float, edges: BoxEdges) -> float:
    """Through the preferred ratio, which the box must have."""
    return _transfer(box, inner_width, 1 / (preferred_ratio(box) or 1.0), edges.inset.horizontal, edges.inset.vertical)


def natural_width(box: Replaced, edges: BoxEdges) -> float | None:
    """The width of unconstrained replaced content; None if it has a ratio and nothing else (css-images §4.3.1)."""
    if box.width is not None:
        return box.width
    if preferred_ratio(box) is None:
        return DEFAULT_OBJECT_WIDTH
    return None if box.height is None else width_from_height(box, box.height, edges)


def relative_shift(
    style: Style, percent_width: float, percent_height: float | None, direction: str
) -> tuple[float, float]:
    """The offset of a relatively positioned box in a containing block of this size and direction (§9.4.3)."""
    if style.position != "relative":
        return 0.0, 0.0
    if style.right is not AUTO and (style.left is AUTO or direction == "rtl"):
        shift_x = -style.right.resolve(percent_width)
    else:
        shift_x = style.left.resolve(percent_width)
    top = style.top.definite(percent_height)
    return shift_x, -(style.bottom.definite(percent_height) or 0.0) if top is None else top


def fills_viewport(context: Context, box: Box) -> bool:
    """The quirk by which `html` and `body` are at least as high as the viewport (Quirks Mode §3.6, §3.7)."""
    if not context.quirks or box.element is None or (box.element.tag != "html" and box.element.tag != "body"):
        return False
    style = box.style
    in_flow = style.float_side == "none" and not style.is_out_of_flow() and not style.display.startswith("inline")
    return style.height is AUTO and (in_flow or box.element.parent is None)


def _transfer(box: Box, size: float, factor: float, inset: float, other_inset: float) -> float:
    if size == math.inf:
        return size
    size += 1e-9  # so that a ratio's rounding error does not cost a whole step of the grid
    if box.style.box_sizing == "border-box" and not box.style.aspect_ratio_auto:
        return max(snap((size + inset) * factor) - other_inset, 0.0)
    return snap(size * factor)


def set_heights(frame: Frame, style: Style, percent_height: float | None) -> None:
    edges = frame.edges
    if style.min_height is not AUTO:
        basis = 0.0 if percent_height is None and style.min_height.has_percent else percent_height
        frame.min_inner_height = resolve_height(style.min_height, style, edges, basis) or 0.0
        frame.grows_to_content = frame.grows_past_maximum = style.min_height.keyword.endswith("content")
    if style.max_height is not NONE:
        maximum = resolve_height(style.max_height, style, edges, percent_height)
        frame.max_inner_height = math.inf if maximum is None else max(maximum, frame.min_inner_height)
        frame.shrinks_to_content = style.max_height.keyword.endswith("content")
    if style.height is not AUTO:
        height = resolve_height(style.height, style, edges, percent_height)
        if height is not None:
            frame.inner_height = clamp(height, frame.min_inner_height, frame.max_inner_height)


def _set_height_from_ratio(frame: Frame, box: Box, measure: bool) -> None:
    if preferred_ratio(box) is None:
        return
    width = frame.inner_width
    if isinstance(box, Table):  # Chromium takes its borders and padding off twice
        width -= frame.edges.inset.horizontal
    height = height_from_width(box, width, frame.edges)
    frame.inner_height = clamp(height, frame.min_inner_height, frame.max_inner_height)
    style = box.style
    is_automatic = measure or (style.min_height is AUTO and not style.height.has_percent)
    if is_automatic and not style.is_scroll_container() and not isinstance(box, Replaced):
        frame.grows_to_content = True  # css-sizing-4 §5.3


def _percent_height(context: Context, box: Box, frame: Frame, outer: float | None) -> float | None:
    if frame.inner_height is not None:
        return frame.inner_height
    if not (box.anonymous or context.quirks) or outer is None or not isinstance(box, (BlockContainer, InlineContainer)):
        return None
    if fills_viewport(context, box):
        return max(outer - frame.edges.margin.vertical - frame.edges.inset.vertical, 0.0)
    # Percentages look through anonymous blocks, and in quirks mode through any block (Quirks Mode §3.5).
    return None if box.style.is_out_of_flow() or box.style.display == "table-cell" else outer


def _used_width(
    context: Context, box: Box, frame: Frame, percent_width: float | None, room: float, shrink: bool
) -> float:
    """§10.3 and §10.4, for a box whose frame holds its heights."""
    style, edges, height = box.style, frame.edges, frame.inner_height
    low, high = width_bounds(context, box, edges, percent_width, room, height)
    width = resolve_width(context, box, style.width, edges, percent_width, room, height)
    shrink = shrink or isinstance(box, Table)
    if preferred_ratio(box) is not None and (width is None or style.width.keyword):
        width = ratio_width(context, box, frame, width, room, shrink)
    elif width is None:
        shrink = shrink or (isinstance(box, Replaced) and not box.is_control)
        width = context.content_widths(box, height).fit(room) if shrink else room
    return clamp(width, low, high)


def width_bounds(
    context: Context, box: Box, edges: BoxEdges, percent_width: float | None, room: float, height: float | None
) -> tuple[float, float]:
    """What `min-width` and `max-width` allow. A table is never narrower than its content."""
    style = box.style
    low, high = 0.0, math.inf
    if style.min_width is not AUTO:
        basis = 0.0 if percent_width is None and style.min_width.has_percent else percent_width
        low = resolve_width(context, box, style.min_width, edges, basis, room, height) or 0.0
    if style.max_width is not NONE:
        maximum = resolve_width(context, box, style.max_width, edges, percent_width, room, height)
        high = math.inf if maximum is None else maximum
    if isinstance(box, Table):
        low = max(low, context.content_widths(box, height).minimum)
    return low, high


def ratio_width(
    context: Context, box: Box, frame: Frame, keyword_width: float | None, room: float, shrink: bool
) -> float:
    """The automatic or content-based width of a box that has a preferred ratio (css-sizing-4 §5.2 to §5.4)."""
    style, edges, height = box.style, frame.edges, frame.inner_height
    if style.width is STRETCH and keyword_width is not None:
        return keyword_width
    if height is not None:
        width = width_from_height(box, height, edges)
        if style.min_width is AUTO and not style.is_scroll_container() and not isinstance(box, Replaced):
            content = context.content_widths(box, height).minimum
            if frame.height_is_imposed and style.height is AUTO:
                content = min(content, width_from_height(box, frame.max_inner_height, edges))
            return max(width, content)
        return width
    if isinstance(box, Replaced):
        natural = natural_width(box, edges)
        width = natural if natural is not None else _fill_width(style, room)
    elif keyword_width is not None:
        width = keyword_width
    else:
        width = context.content_widths(box, None).fit(room) if shrink else room
    low = width_from_height(box, frame.min_inner_height, edges)
    return clamp(width, low, width_from_height(box, frame.max_inner_height, edges))


def _fill_width(style: Style, room: float) -> float:
    """Content with only a ratio fills the room, and asks for none unless its width is a percentage."""
    if room == math.inf:
        return DEFAULT_OBJECT_WIDTH if style.width.has_percent else 0.0
    return max(room, 0.0)
