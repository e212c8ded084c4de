"""Absolutely positioned boxes in a grid (§10)."""

from layoutlite.boxes.tree import Box
from layoutlite.css.values import GridLine
from layoutlite.geometry import Rect
from layoutlite.layout.alignment import block_anchor, inline_anchor, self_alignment
from layoutlite.layout.fragments import BoxFragment, Placed, StaticPosition
from layoutlite.layout.grid.grid import Grid
from layoutlite.layout.grid.lines import is_line, resolve_span
from layoutlite.layout.grid.template import Template
from layoutlite.layout.grid.tracks import Axis


class GridFragment(BoxFragment):
    """Keeps its lines, so that any positioned descendant can be given its grid area."""

    __slots__ = ("grid", "columns", "rows")

    def __init__(self, plain: BoxFragment, grid: Grid, columns: Axis, rows: Axis) -> None:
        super().__init__(plain.box, plain.width, plain.height, plain.edges, plain.children)
        self.natural_height = plain.natural_height
        self.shift_x, self.shift_y = plain.shift_x, plain.shift_y
        self.grid = grid
        self.columns = columns
        self.rows = rows

    def containing_area(self, positioned: Box) -> Rect:
        """§10.1."""
        style, padding = positioned.style, self.edges.padding
        whole = super().containing_area(positioned)
        rtl = self.box.style.direction == "rtl"
        start, end = style.grid_column_start, style.grid_column_end
        x, width = _extent(
            self.grid.columns, self.columns, start, end, padding.right if rtl else padding.left, whole.width
        )
        start, end = style.grid_row_start, style.grid_row_end
        y, height = _extent(self.grid.rows, self.rows, start, end, padding.top, whole.height)
        return Rect(whole.right - x - width if rtl else whole.x + x, whole.y + y, width, height)

    def static_position(self, child: Box) -> Placed:
        """In its grid area if this is its containing block, and otherwise in the content box (§10.2)."""
        container, style = self.box.style, child.style
        if container.contains_fixed or (container.position != "static" and style.position == "absolute"):
            area = self.containing_area(child)
        else:
            area = self.edges.inset.inside(Rect(0.0, 0.0, self.width, self.height))
        anchor_x = inline_anchor(self_alignment(style.justify_self, container.justify_items), container, style)
        anchor_y = block_anchor(self_alignment(style.align_self, container.align_items))
        return Placed(area.x, area.y, StaticPosition(child, area.width, area.height, anchor_x, anchor_y))


def _extent(
    template: Template, axis: Axis, start: GridLine, end: GridLine, padding: float, size: float
) -> tuple[float, float]:
    """Offset and size in the padding box, whose edges stand for `auto` and for lines that do not exist."""
    span = resolve_span(template, start, end)
    low, high = 0.0, size
    if span.definite:
        if (start.span or is_line(start)) and axis.has_line(span.start):
            low = padding + axis.start(span.start)
        if (end.span or is_line(end)) and axis.has_line(span.end):
            high = padding + axis.end(span.end)
    return low, max(high - low, 0.0)
