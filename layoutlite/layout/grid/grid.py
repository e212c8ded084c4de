"""A grid with its items placed: all that is known before any track has a size."""

from layoutlite.boxes.tree import Box, GridContainer
from layoutlite.css.style import Style
from layoutlite.layout.grid.items import Fit, Item, fits
from layoutlite.layout.grid.lines import Span, resolve_span
from layoutlite.layout.grid.placement import place_items
from layoutlite.layout.grid.template import MAX_TRACKS, Template
from layoutlite.layout.grid.tracks import TrackPlan


class Grid:
    def __init__(self, box: GridContainer, children: list[Box], columns: Template, rows: Template) -> None:
        self.box = box
        self.columns = columns
        self.rows = rows
        self.items: list[Item] = []
        """In order-modified document order."""
        self.positioned: list[tuple[int, Box]] = []
        """Each absolutely positioned child, with its index among all the children in that order."""
        self.subgrids: list[tuple[Item, Grid]] = []
        self.aligns_baselines = False
        """Whether an item of its own or of a subgrid is aligned by a baseline."""
        self._column_plan: TrackPlan | None = None
        self._row_plan: TrackPlan | None = None
        self._collect_items(children)
        self._place_items()

    def column_plan(self) -> TrackPlan:
        if self._column_plan is None:
            self._column_plan = TrackPlan(self.columns, self._spans(False, 0, 1, []))
        return self._column_plan

    def row_plan(self) -> TrackPlan:
        if self._row_plan is None:
            self._row_plan = TrackPlan(self.rows, self._spans(True, 0, 1, []))
        return self._row_plan

    def _collect_items(self, children: list[Box]) -> None:
        fits_by_style: dict[Style, tuple[Fit, Fit]] = {}
        for index, child in enumerate(sorted(children, key=_order)):
            style = child.style
            if style.is_out_of_flow():
                self.positioned.append((index, child))
                continue
            both = fits_by_style.get(style)
            if both is None:
                both = fits_by_style[style] = fits(style, self.box.style)
                self.aligns_baselines = self.aligns_baselines or both[0].on_baseline or both[1].on_baseline
            column = resolve_span(self.columns, style.grid_column_start, style.grid_column_end)
            row = resolve_span(self.rows, style.grid_row_start, style.grid_row_end)
            self.items.append(Item(child, column, row, both[0], both[1]))

    def _place_items(self) -> None:
        flow = self.box.style.grid_auto_flow
        major, minor = [item.row for item in self.items], [item.column for item in self.items]
        major_template, minor_template = self.rows, self.columns
        if flow.startswith("column"):
            major, minor, major_template, minor_template = minor, major, minor_template, major_template
        _confine(minor, minor_template)
        if not major_template.is_subgridded:  # a subgrid has implicit tracks on this axis until its items are placed
            _confine(major, major_template)
        place_items(list(zip(major, minor, strict=True)), minor_template.count, flow.endswith("dense"))
        _confine(minor, minor_template)
        _confine(major, major_template)

    def _spans(self, rows: bool, origin: int, step: int, spans: list[Span]) -> list[Span]:
        """Add those of all the items that use these tracks, as lines of the grid that the tracks belong to."""
        for item in self.items:
            span = item.row if rows else item.column
            if origin or step < 0:
                start, end = origin + step * span.start, origin + step * span.end
                span = Span(min(start, end), max(start, end), True)
            spans.append(span)
        for item, subgrid in self.subgrids:
            span, template = (item.row, subgrid.rows) if rows else (item.column, subgrid.columns)
            if template.is_subgridded and template.is_reversed:
                subgrid._spans(rows, origin + step * span.end, -step, spans)
            elif template.is_subgridded:
                subgrid._spans(rows, origin + step * span.start, step, spans)
        return spans


def _order(box: Box) -> int:
    return 0 if box.style.is_out_of_flow() else box.style.order


def _confine(spans: list[Span], template: Template) -> None:
    """Keep spans within a subgrid, which has no implicit tracks (§9), or within the largest grid (§5.4)."""
    first, last = 0, template.count
    if not template.is_subgridded:
        for span in spans:
            if span.start < first:
                first = span.start
        last = first + MAX_TRACKS
    for span in spans:
        if span.start < first or span.end > last:
            span.confine(first, last)
