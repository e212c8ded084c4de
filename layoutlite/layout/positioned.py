"""Absolutely positioned boxes (css-position §4), in page coordinates."""

from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import Box, Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, Alignment, Length
from layoutlite.geometry import Rect, clamp, snap
from layoutlite.layout.alignment import aligned_offset, auto_margin_anchor, block_anchor, inline_anchor, stretched_width
from layoutlite.layout.context import Constraints, Context
from layoutlite.layout.fragments import Placed, StaticPosition
from layoutlite.layout.sizing import make_frame, preferred_ratio


class Axis:
    """One axis of the inset-modified containing block (§3.5.1)."""

    def __init__(self, start: float, size: float, before: Length, after: Length, alignment: Alignment) -> None:
        self.outer_start = start
        self.outer_end = start + size
        self.start = start + before.resolve(size)
        self.end = start + size - after.resolve(size)
        self.is_static = before is AUTO and after is AUTO
        self.is_pinned = before is not AUTO and after is not AUTO
        self.alignment = alignment
        self.anchor = 1.0 if before is AUTO else 0.0

    def settle(self, static_start: float, static_size: float, static_anchor: float, pinned_anchor: float) -> None:
        """Decide which point the box hangs on."""
        if self.is_pinned:
            self.anchor = pinned_anchor
        elif self.is_static:
            self.anchor = static_anchor
            point = static_start + snap(static_size * static_anchor)
            if static_anchor == 0.5:
                half = min(point - self.start, self.end - point)
                self.start, self.end = point - half, point + half
            elif static_anchor:
                self.end = point
            else:
                self.start = point
        if self.end < self.start:
            self.start = self.end = self.start + snap((self.end - self.start) * self.anchor)

    def stretches(self, box: Box) -> bool:
        """Whether an automatic size fills the space between the insets (§4.1)."""
        position = self.alignment.position
        if position == "auto" or position == "normal":
            keeps_size = isinstance(box, Table) or (isinstance(box, Replaced) and not box.is_control)
            return self.is_pinned and not keeps_size
        return self.is_pinned and position == "stretch"

    def place(self, size: float, margin_anchor: float | None, start_anchor: float, centres_overflow: bool) -> float:
        """The start of a margin box of this size (§4.2, css-align §4.4)."""
        free = self.end - self.start - size
        if self.is_pinned and margin_anchor is not None:
            overflows = free < 0 and margin_anchor == 0.5 and not centres_overflow
            return self.start + snap(free * (start_anchor if overflows else margin_anchor))
        start = self.start + aligned_offset(free, self.anchor, self.alignment, start_anchor)
        if free >= 0 or not self.is_pinned or self.alignment.overflow or self.alignment.position in ("auto", "normal"):
            return start
        low, high = min(self.start, self.outer_start), max(self.end, self.outer_end) - size
        return min(max(start, low), high) if start_anchor else clamp(start, low, high)


def layout_positioned(
    context: Context, static: StaticPosition, x: float, y: float, area: Rect, container: Style
) -> Placed:
    """Lay out a box in its containing block, given the corner of its static position."""
    box, style = static.box, static.box.style
    across = Axis(area.x, area.width, style.left, style.right, style.justify_self)
    across.settle(x, static.width, static.anchor_x, inline_anchor(style.justify_self, container, style))
    down = Axis(area.y, area.height, style.top, style.bottom, style.align_self)
    down.settle(y, static.height, static.anchor_y, block_anchor(style.align_self))
    fragment = context.layout(box, _constraints(context, box, area, across, down))
    margin = fragment.edges.margin
    start_anchor = 1.0 if container.direction == "rtl" else 0.0
    auto_x = auto_margin_anchor(style.margin_left, style.margin_right)
    auto_y = auto_margin_anchor(style.margin_top, style.margin_bottom)
    left = across.place(fragment.width + margin.horizontal, auto_x, start_anchor, centres_overflow=False)
    top = down.place(fragment.height + margin.vertical, auto_y, 0.0, centres_overflow=True)
    return Placed(left + margin.left, top + margin.top, fragment)


def _constraints(context: Context, box: Box, area: Rect, across: Axis, down: Axis) -> Constraints:
    style = box.style
    space = Constraints(
        area.width, area.height, available_width=across.end - across.start, shrink=not across.stretches(box)
    )
    if isinstance(box, Replaced) and style.width is AUTO and not space.shrink:
        space.width = stretched_width(context, box, context.edges(style, area.width), area.width, space.available_width)
    ratio_decides = preferred_ratio(box) is not None and (style.width is not AUTO or not space.shrink)
    fills = style.height is AUTO and down.stretches(box) and (not ratio_decides or down.alignment.position == "stretch")
    if fills or style.height.keyword == "stretch":
        frame = make_frame(context, box, space)
        inset = frame.edges.inset.vertical
        room = down.end - down.start - frame.edges.margin.vertical - inset
        height = clamp(room, frame.min_inner_height, frame.max_inner_height)
        if frame.grows_past_maximum or frame.shrinks_to_content:
            frame.inner_height = height
            height = frame.used_inner_height(context.layout(box, space).natural_height - inset)
        space.height = height + inset
    return space
