"""Grid items: the size that each takes in an area, and where it goes in it (§6, §11)."""

import math

from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import Box, Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, NONE, Alignment, Length
from layoutlite.geometry import clamp, snap
from layoutlite.layout.alignment import auto_margin_anchor, block_anchor, self_alignment, start_anchor, stretched_width
from layoutlite.layout.context import Constraints, Context
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.grid.dependence import widths_follow_height
from layoutlite.layout.grid.lines import Span
from layoutlite.layout.grid.tracks import Axis
from layoutlite.layout.heights import layout_at_height
from layoutlite.layout.sizing import make_frame, preferred_ratio, resolve_height


class Fit:
    """How an item sits in its area along one axis. Automatic margins override its alignment (§11.2)."""

    __slots__ = ("anchor", "safe", "stretches", "insists", "on_baseline")

    def __init__(self, alignment: Alignment, anchor: float, size: Length, before: Length, after: Length) -> None:
        margin_anchor = auto_margin_anchor(before, after)
        position = alignment.position if margin_anchor is None else ""
        self.anchor = anchor if margin_anchor is None else margin_anchor
        """The share of the free space that goes on the start side."""
        self.safe = margin_anchor is not None or alignment.overflow == "safe"
        self.insists = size is AUTO and position == "stretch"
        """It stretches even against its natural size or its ratio."""
        self.stretches = self.insists or (size is AUTO and position == "normal")
        self.on_baseline = position.endswith("baseline")
        """On the first baseline if the anchor is 0, and otherwise on the last."""

    def offset(self, free: float, shim: float) -> float:
        """Of the margin box, from the start of the area."""
        if self.safe and free < 0:
            return 0.0
        return snap((free - shim) * self.anchor) if self.anchor else shim


def fits(style: Style, container: Style) -> tuple[Fit, Fit]:
    """Across and down."""
    justify = self_alignment(style.justify_self, container.justify_items)
    align = self_alignment(style.align_self, container.align_items)
    left, right = style.margin_left, style.margin_right
    before, after = (right, left) if container.direction == "rtl" else (left, right)
    return (
        Fit(justify, start_anchor(justify, container, style), style.width, before, after),
        Fit(align, block_anchor(align), style.height, style.margin_top, style.margin_bottom),
    )


class Item:
    __slots__ = (
        "box", "column", "row", "across", "down", "shim_x", "shim_y",
        "_keeps_size", "_measured", "_measured_in",
    )  # fmt: skip

    def __init__(self, box: Box, column: Span, row: Span, across: Fit, down: Fit) -> None:
        self.box = box
        self.column = column
        self.row = row
        self.across = across
        self.down = down
        self.shim_x = 0.0
        self.shim_y = 0.0
        """The space between the edge that it is aligned to and its margin, which puts it on a shared baseline."""
        self._keeps_size = isinstance(box, Replaced) and not box.is_control
        self._measured: BoxFragment | None = None
        self._measured_in = 0.0

    def layout(self, context: Context, columns: Axis, rows: Axis | None) -> BoxFragment:
        """In its area, whose height is unknown without rows."""
        width = columns.size(self.column)
        if rows is None:
            self._measured_in = width
            self._measured = context.layout(self.box, self.constraints(context, width, None))
            return self._measured
        space = self.constraints(context, width, rows.size(self.row))
        if space.height is not None and self._measured is not None and self._measured_in == width and self._is_plain():
            return layout_at_height(context, self._measured, space)
        return context.layout(self.box, space)

    def measure(self, context: Context, columns: Axis) -> float:
        """Its height in an area that waits for it."""
        return self.layout(context, columns, None).height

    def follows_height(self, context: Context) -> bool:
        """Whether its widths may depend on the height of its area."""
        return widths_follow_height(context, self.box, self._stretches(self.down))

    def constraints(self, context: Context, width: float, height: float | None) -> Constraints:
        """§6.2."""
        box = self.box
        space = Constraints(width, height, shrink=not self._stretches(self.across))
        space.height = self.stretched_height(context, width, height)
        has_ratio = preferred_ratio(box) is not None
        if isinstance(box, Table) and (not has_ratio or box.style.height is AUTO):
            imposes_width = self.across.stretches
        else:
            imposes_width = self.across.insists and (has_ratio or self._keeps_size)
        if imposes_width:
            space.width = stretched_width(context, box, context.edges(box.style, width), width, width)
        if has_ratio and space.height is not None and not self.down.insists:
            # The ratio gives the height. The area's height only serves to find a width that nothing else gives.
            if space.shrink and box.style.width.keyword:
                space.width = make_frame(context, box, space).width
            space.height = None
        return space

    def stretched_height(self, context: Context, width: float, height: float | None) -> float | None:
        """The height of its border box, if it stretches in an area of this size."""
        if height is None or not self._stretches(self.down):
            return None
        style = self.box.style
        edges = context.edges(style, width)
        inset = edges.inset.vertical
        if style.min_height is AUTO and style.max_height is NONE:
            return max(height - edges.margin.vertical, inset)
        low = self._height_bound(context, style.min_height, width, height) or 0.0
        high = self._height_bound(context, style.max_height, width, height)
        return clamp(height - edges.margin.vertical - inset, low, math.inf if high is None else high) + inset

    def _height_bound(self, context: Context, bound: Length, width: float, height: float) -> float | None:
        style = self.box.style
        edges = context.edges(style, width)
        if bound.keyword.endswith("content"):
            return (
                context.layout(self.box, self.constraints(context, width, None)).natural_height - edges.inset.vertical
            )
        return resolve_height(bound, style, edges, height)

    def _stretches(self, fit: Fit) -> bool:
        return fit.insists if self._keeps_size else fit.stretches

    def _is_plain(self) -> bool:
        """Whether the height of its area changes neither its width nor its relative offset."""
        style = self.box.style
        if style.top.has_percent or style.bottom.has_percent:
            return False
        return preferred_ratio(self.box) is None
