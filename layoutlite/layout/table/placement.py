"""The fragments of a table's sections, rows, cells and columns, once all their sizes are known."""

from layoutlite.boxes.table_parts import ColumnBox
from layoutlite.boxes.tree import Box
from layoutlite.layout.edges import NO_BOX_EDGES
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.sizing import relative_shift
from layoutlite.layout.table.cells import CellLayout, aligned
from layoutlite.layout.table.heights import MeasuredSection
from layoutlite.layout.table.rows import MeasuredRow
from layoutlite.layout.table.widths import Tracks


class Placement:
    __slots__ = ("layout", "tracks", "direction", "width")

    def __init__(self, layout: CellLayout, tracks: Tracks, direction: str, width: float) -> None:
        self.layout = layout
        self.tracks = tracks
        self.direction = direction
        self.width = width
        """That of each row."""

    def section(self, measured: MeasuredSection, table_height: float | None) -> BoxFragment:
        rows = measured.rows
        hidden = is_collapsed(measured.section.box)
        # Rows are tracks too: one that `visibility` collapses takes no room and no spacing.
        bands = Tracks([None if hidden or is_collapsed(row.row.box) else row.height for row in rows], measured.spacing)
        height = bands.width if rows else measured.height
        basis = height if measured.constrained else None
        children: list[Placed] = []
        first_baseline = last_baseline = None
        for index, row in enumerate(rows):
            fragment = self._row(row, bands, index, hidden or is_collapsed(row.row.box), basis)
            children.append(Placed(0.0, bands.starts[index], fragment))
            last_baseline = bands.starts[index] + (fragment.first_baseline or 0.0)
            if first_baseline is None:
                first_baseline = last_baseline
        fragment = self._part(measured.section.box, height, children, table_height)
        fragment.first_baseline, fragment.last_baseline = first_baseline, last_baseline
        return fragment

    def column(self, column: ColumnBox, height: float, origin: float) -> Placed:
        """A column or a group, placed from the left edge of the rows less the origin."""
        tracks = self.tracks
        end = min(column.end, len(tracks.starts))
        start, width = (
            (tracks.starts[column.start], tracks.span(column.start, end)) if column.start < end else (0.0, 0.0)
        )
        x = self._left(start, width)
        children = [self.column(child, height, x) for child in column.children]
        return Placed(x - origin, 0.0, BoxFragment(column.box, width, height if width else 0.0, NO_BOX_EDGES, children))

    def _row(self, row: MeasuredRow, bands: Tracks, index: int, hidden: bool, basis: float | None) -> BoxFragment:
        heights = [0.0 if hidden else bands.span(index, index + cell.cell.rowspan) for cell in row.cells]
        for cell, height in zip(row.cells, heights, strict=True):
            self.layout.resolve_percentages(cell, height)
        baseline = row.baseline()
        children: list[Placed] = []
        for cell, height in zip(row.cells, heights, strict=True):
            column = cell.cell.column
            width = self.tracks.span(column, cell.cell.end_column)
            if width != cell.fragment.width:  # Some of its columns have collapsed.
                cell = self.layout.measure(cell.cell, width)
            children.append(Placed(self._left(self.tracks.starts[column], width), 0.0, aligned(cell, height, baseline)))
        fragment = self._part(row.row.box, 0.0 if hidden else row.height, children, basis)
        fragment.first_baseline = fragment.last_baseline = baseline
        return fragment

    def _left(self, start: float, width: float) -> float:
        return self.width - start - width if self.direction == "rtl" else start

    def _part(self, box: Box, height: float, children: list[Placed], percent_height: float | None) -> BoxFragment:
        fragment = BoxFragment(box, self.width, height, NO_BOX_EDGES, children)
        if box.style.position == "relative":
            fragment.shift_x, fragment.shift_y = relative_shift(box.style, self.width, percent_height, self.direction)
        return fragment


def is_collapsed(part: Box) -> bool:
    return part.style.visibility == "collapse"
