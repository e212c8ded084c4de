"""Block flow: blocks stacked with collapsing margins, around floats (CSS 2.1 §9.4.1, §10.6)."""

import math

from layoutlite.boxes.tree import BlockContainer, Box, InlineContainer
from layoutlite.css.compute import anonymous_style
from layoutlite.css.style import Style
from layoutlite.css.values import Alignment
from layoutlite.geometry import clamp, snap
from layoutlite.layout.alignment import (
    aligned_offset,
    auto_margin_anchor,
    block_anchor,
    inline_anchor,
    self_alignment,
    text_anchor,
)
from layoutlite.layout.context import Constraints, Context, Frame, Widths
from layoutlite.layout.edges import NO_BOX_EDGES, Edges
from layoutlite.layout.floats import Band
from layoutlite.layout.flow import Container, Flow
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.inline import layout_lines
from layoutlite.layout.sizing import fills_viewport, make_frame


def layout_root(context: Context, root: Box) -> Placed:
    """Lay out the root element's box in the initial containing block (§10.1)."""
    frame = Frame(NO_BOX_EDGES)
    frame.set_inner_width(context.viewport[0])
    frame.percent_height = context.viewport[1]
    initial = Stack(context, Flow(0.0), anonymous_style(root.style, "block"), frame, 0.0)
    initial.is_settled = True
    return initial.add_child(root)


def layout_block(context: Context, box: Box, frame: Frame) -> BoxFragment:
    """Lay out a block container as the root of a block formatting context (§10.6.7)."""
    style = box.style
    inset_top = frame.edges.inset.top
    flow = Flow(inset_top)
    if style.line_clamp:
        flow.lines_left = float(style.line_clamp)
    root = Stack(context, flow, style, frame, 0.0)
    root.is_settled = True
    root.fill(box)
    content_height = max(root.end_below_margins(box), flow.floats.clearance("both")) - inset_top
    fragment = root.finish(box, content_height, frame.edges.margin.vertical)
    if style.align_content.position == "normal":
        return fragment
    return _with_aligned_content(fragment, style.align_content)


def block_widths(context: Context, box: BlockContainer, inner_height: float | None) -> Widths:
    """The widest child, with floats side by side until something ends their row."""
    minimum = maximum = left_floats = right_floats = 0.0
    for child in box.children:
        style = child.style
        if style.is_out_of_flow():
            continue
        widths = context.contribution(child, inner_height)
        floats = style.float_side != "none"
        if style.clear != "none" and (floats or child.independent):
            left_floats = left_floats if style.clear == "right" else 0.0
            right_floats = right_floats if style.clear == "left" else 0.0
        row = widths.maximum
        if floats:
            if style.float_side == "right":
                right_floats += max(row, 0.0)
            else:
                left_floats += max(row, 0.0)
            row = left_floats + right_floats
        else:
            if child.independent and (left_floats or right_floats):  # its margins may lie under the floats
                margin = context.edges(style, 0.0).margin
                row += _beyond_margin(left_floats, margin.left) + _beyond_margin(right_floats, margin.right)
            left_floats = right_floats = 0.0
        minimum, maximum = max(minimum, widths.minimum), max(maximum, row)
    return Widths(minimum, max(minimum, maximum))


class Stack(Container):
    """A container that can hold blocks."""

    __slots__ = ("ends_with_clearance",)

    def __init__(self, context: Context, flow: Flow, style: Style, frame: Frame, x: float) -> None:
        super().__init__(context, flow, style, frame, x)
        self.ends_with_clearance = False
        """An empty child was cleared, so the margins after it stay inside (§8.3.1)."""

    def fill(self, box: Box) -> None:
        if self.context.quirks and _drops_quirky_margins(box):
            self.flow.margins.drops_quirky = True
        marker = None if box.marker is None else self.layout_float(box.marker)
        if marker is not None:
            self.flow.markers.append(marker)
        if isinstance(box, InlineContainer):
            layout_lines(self, box)
        elif isinstance(box, BlockContainer):
            self.children = [self.add_child(child) for child in box.children]
        if marker is not None:
            self._add_marker(marker)

    def add_child(self, box: Box) -> Placed:
        if box.style.is_out_of_flow():
            return self.add_static_position(box)
        return self.add_block(box) if box.style.float_side == "none" else self.add_float(box)

    def add_block(self, box: Box) -> Placed:
        if box.independent:
            return self._add_independent(box)
        frame = make_frame(self.context, box, self._constraints(box, self.frame.inner_width))
        x = self._aligned_x(box.style, frame.edges.margin, frame.width, self.left, self.right)
        child = Stack(self.context, self.flow, box.style, frame, x)
        child.open()
        child.fill(box)
        fragment = child.close(box, self)
        self.flow.margins.add(frame.edges.margin.bottom, box.style.margin_bottom_is_quirky)
        return self._place(fragment, x, child.top if self.is_settled else self.top)

    def open(self) -> None:
        """Let the top margin join those before it."""
        flow = self.flow
        side = self.side(self.style.clear)
        if flow.holds_waiting_float(side):
            self.edge_before = flow.settle()
            self.clearance = max(flow.floats.clearance(side), flow.y)
            self.must_clear = True
        else:
            self.edge_before = flow.next_edge()
            self.clearance = flow.floats.clearance(side)
            flow.margins.add(self.frame.edges.margin.top, self.style.margin_top_is_quirky)
        flow.unsettled.append(self)
        if self.frame.edges.inset.top:
            flow.y = flow.settle() + self.frame.edges.inset.top

    def close(self, box: Box, parent: "Stack") -> BoxFragment:
        """Find the height, leaving in the flow those margins of the content that collapse with the bottom one."""
        flow, frame = self.flow, self.frame
        inset = frame.edges.inset
        if not self.is_settled:
            if not inset.bottom and not frame.used_inner_height(0.0) and not fills_viewport(self.context, box):
                return self._collapse_through(box, parent)
            flow.settle()
        keeps_margins = bool(inset.bottom) or self.ends_with_clearance
        content_height = (self.end_below_margins(box) if keeps_margins else flow.y) - self.top - inset.top
        below = max(frame.edges.margin.bottom, 0.0 if keeps_margins else flow.margins.collapsed())
        fragment = self.finish(box, content_height, self.top - parent.top - parent.frame.edges.inset.top + below)
        grown = fragment.height != fragment.natural_height and not fills_viewport(self.context, box)
        if keeps_margins or frame.inner_height is not None or grown:
            flow.margins.clear()
        flow.y = self.top + fragment.height
        parent.ends_with_clearance = False
        return fragment

    def end_below_margins(self, box: Box) -> float:
        if self.context.quirks and _drops_quirky_margins(box):
            self.flow.margins.quirky = 0.0
        return self.flow.next_edge()

    def finish(self, box: Box, content_height: float, outer_margins: float) -> BoxFragment:
        frame = self.frame
        if self.flow.lines_left < 0.0 and self.top < self.flow.clamp_bottom:
            content_height = self.flow.clamp_bottom - self.top - frame.edges.inset.top
        if frame.percent_height is not None and fills_viewport(self.context, box):
            filling = frame.percent_height + frame.edges.margin.vertical - outer_margins
            frame.min_inner_height = clamp(filling, frame.min_inner_height, frame.max_inner_height)
        fragment = frame.fragment(box, max(content_height, 0.0), self.children)
        fragment.first_baseline = self.first_baseline
        fragment.last_baseline = self.last_baseline
        return fragment

    def _collapse_through(self, box: Box, parent: "Stack") -> BoxFragment:
        """An empty box lies where it would with a bottom border, and its margins go on collapsing (§8.3.1)."""
        flow = self.flow
        # Chromium parts the margins at an empty box that clears even floats that have ended above it.
        if self.clearance > (0.0 if parent.is_settled else flow.next_edge()) or self.must_clear:
            flow.settle()
            flow.margins.add(self.frame.edges.margin.top, False)
            flow.y -= flow.margins.collapsed()
            parent.ends_with_clearance = True
        elif parent.is_settled:
            flow.fix_tops()
        else:
            flow.stop_waiting(self)
        self.clearance = -math.inf
        return self.frame.fragment(box, 0.0, self.children)

    def _add_independent(self, box: Box) -> Placed:
        """A box with a formatting context of its own may not overlap floats (§9.5)."""
        flow, style = self.flow, box.style
        side = self.side(style.clear)
        margin = self.context.edges(style, self.frame.inner_width).margin
        if flow.waiting_floats and (flow.holds_waiting_float(side) or not self._fits_beside_waiting_floats(box)):
            flow.settle()  # the floats push it down, so its margin does not move them
        else:
            before = flow.next_edge()
            flow.margins.add(margin.top, style.margin_top_is_quirky)
            if flow.unsettled and not flow.waiting_floats and flow.floats.clearance(side) > flow.next_edge():
                flow.margins.clear()
                flow.y = before
            flow.settle()
        fragment, x, y = self._avoid_floats(box, margin, max(flow.y, flow.floats.clearance(side)))
        if flow.markers and fragment.first_baseline is not None:
            y += flow.make_room_for_markers(fragment.first_baseline)
        flow.y = y + fragment.height
        flow.margins.add(margin.bottom, style.margin_bottom_is_quirky)
        self.ends_with_clearance = False
        return self._place(fragment, x, y)

    def _fits_beside_waiting_floats(self, box: Box) -> bool:
        room = self.frame.inner_width
        for _, fragment, _ in self.flow.waiting_floats:
            room -= fragment.width + fragment.edges.margin.horizontal
        return self.context.layout(box, self._constraints(box, room)).width <= room

    def _avoid_floats(self, box: Box, margin: Edges, y: float) -> tuple[BoxFragment, float, float]:
        """Try each band from y down, widest first, until the box fits in one over its whole height."""
        band = self.floats.band(y, 0.0, self.left, self.right)
        while True:
            left = max(self.left, band.left - margin.left) if band.left > self.left else self.left
            right = min(self.right, band.right + margin.right) if band.right < self.right else self.right
            fragment = self.context.layout(box, self._constraints(box, right - left))
            x = self._aligned_x(box.style, margin, fragment.width, left, right)
            whole = self.floats.band(y, fragment.height, self.left, self.right)
            if whole.left > band.left or whole.right < band.right:
                band = whole
            elif band.is_narrowed() and self._overlaps_floats(band, x, fragment.width):
                y = band.bottom
                band = self.floats.band(y, 0.0, self.left, self.right)
            else:
                return fragment, x, y

    def _overlaps_floats(self, band: Band, x: float, width: float) -> bool:
        return (
            width > band.right - band.left
            or self.left < band.left > x
            or (band.right < self.right and x + width > band.right)
        )

    def _constraints(self, box: Box, available_width: float) -> Constraints:
        justified = self_alignment(box.style.justify_self, self.style.justify_items).position
        shrink = box.fits_content or (justified != "normal" and justified != "stretch" and not box.anonymous)
        return Constraints(
            self.frame.inner_width, self.frame.percent_height, available_width=available_width, shrink=shrink
        )

    def _aligned_x(self, style: Style, margin: Edges, width: float, left: float, right: float) -> float:
        """§10.3.3: automatic margins take the free space; failing that `justify-self`, or HTML's `align`."""
        free = right - left - width - margin.horizontal
        if not free:
            return left + margin.left
        start = 1.0 if self.style.direction == "rtl" else 0.0
        anchor = auto_margin_anchor(style.margin_left, style.margin_right)
        if anchor is None:
            alignment = self_alignment(style.justify_self, self.style.justify_items)
            if alignment.position != "normal":
                return (
                    left
                    + margin.left
                    + aligned_offset(free, inline_anchor(alignment, self.style, style), alignment, start)
                )
            is_legacy = self.style.text_align.startswith("-webkit")
            anchor = text_anchor(self.style.text_align, self.style.direction) if is_legacy else start
        return left + margin.left + snap(free * (anchor if free > 0 else start))

    def _place(self, fragment: BoxFragment, x: float, y: float) -> Placed:
        y -= self.top
        first, last = fragment.first_baseline, fragment.last_baseline
        style = fragment.box.style
        if style.display == "table":  # an inline block does not take its baseline from a table
            last = None
        elif style.display == "flex" or style.display == "grid":  # and from these it takes the first
            last = first
        elif style.is_scroll_container():
            first = None if first is None else clamp(first, 0.0, fragment.height)
            last = fragment.height + fragment.edges.margin.bottom
        self.note_baselines(None if first is None else y + first, None if last is None else y + last)
        return Placed(x - self.x, y, fragment)

    def _add_marker(self, marker: BoxFragment) -> None:
        """A marker stands outside, on the first baseline. An item without a line is as high as its marker."""
        flow, inset = self.flow, self.frame.edges.inset
        ascent = marker.first_baseline or 0.0
        if marker in flow.markers:
            flow.markers.remove(marker)
        if self.first_baseline is None:
            if not self.is_settled:
                flow.settle()
            flow.y = max(flow.y, self.top + inset.top + marker.height)
            self.note_baselines(inset.top + ascent, inset.top + ascent)
        x = self.frame.width if self.style.direction == "rtl" else -marker.width
        self.children.append(Placed(x, (self.first_baseline or 0.0) - ascent, marker))


def _drops_quirky_margins(box: Box) -> bool:
    return box.style.display == "table-cell" or (box.element is not None and box.element.tag == "body")


def _beyond_margin(floats_width: float, margin: float) -> float:
    return max(floats_width - margin, 0.0) if margin > 0 else floats_width


def _with_aligned_content(fragment: BoxFragment, alignment: Alignment) -> BoxFragment:
    """`align-content` moves the content of a block container as one, safely by default (css-align §5.1.1)."""
    free = fragment.height - fragment.natural_height
    if free < 0 and alignment.overflow != "unsafe":
        return fragment
    anchor = 0.5 if alignment.position in ("space-around", "space-evenly") else block_anchor(alignment)
    return fragment.stretched(fragment.height, snap(free * anchor))
