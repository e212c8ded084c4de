"""The fragments of a table's sections, rows, cells and columns, once all their sizes are known."""

from layoutlite.boxes.table_parts import ColumnBox, Table
from layoutlite.boxes.tree import Box
from layoutlite.layout.edges import NO_BOX_EDGES
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.sizing import relative_shift
from layoutlite.layout.table.cells import CellLayout, aligned
from layoutlite.layout.table.heights import MeasuredSection
from layoutlite.layout.table.rows import MeasuredRow
from layoutlite.layout.table.tracks import Tracks
from layoutlite.layout.table.widths import Columns


class Placement:
    __slots__ = ("layout", "tracks", "direction", "width")

    def __init__(self, layout: CellLayout, tracks: Tracks, direction: str, width: float) -> None:
        self.layout = layout
        self.tracks = tracks
        self.direction = direction
        self.width = width
        """That of each row."""

    def add_grid(
        self,
        table: BoxFragment,
        box: Table,
        sections: list[MeasuredSection],
        columns: Columns,
        top: float,
        percent_height: float | None,
    ) -> float:
        """Add the columns and the sections to the table's fragment, and return where they end."""
        x = table.edges.inset.left + columns.spacing_x
        if self.direction == "rtl":
            x = table.width - table.edges.inset.right - columns.spacing_x - self.width
        y = top
        spacing = 0.0
        placed: list[Placed] = []
        for section in sections:
            fragment = self._section(section, percent_height)
            if fragment.first_baseline is not None and fragment.last_baseline is not None:  # It has rows.
                spacing = columns.spacing_y
                y += spacing
                table.last_baseline = y + fragment.last_baseline
                if table.first_baseline is None:
                    table.first_baseline = y + fragment.first_baseline
            placed.append(Placed(x, y, fragment))
            y += fragment.height
        for column in box.column_boxes:  # They are painted under the rows.
            table.children.append(self._column(column, x, top + spacing, y - top - spacing))
        table.children += placed
        return y + spacing

    def _section(self, measured: MeasuredSection, table_height: float | None) -> BoxFragment:
        rows = measured.rows
        hidden = _is_collapsed(measured.section.box)
        # Rows are tracks too: one that `visibility` collapses takes no room and no spacing.
        bands = Tracks([None if hidden or _is_collapsed(row.row.box) else row.height for row in rows], measured.spacing)
        height = bands.extent if rows else measured.height
        basis = height if measured.constrained else None
        children: list[Placed] = []
        first_baseline = last_baseline = None
        for index, row in enumerate(rows):
            fragment = self._row(row, bands, index, hidden or _is_collapsed(row.row.box), basis)
            children.append(Placed(0.0, bands.starts[index], fragment))
            last_baseline = bands.starts[index] + (fragment.first_baseline or 0.0)
            if first_baseline is None:
                first_baseline = last_baseline
        fragment = self._part(measured.section.box, height, children, table_height)
        fragment.first_baseline, fragment.last_baseline = first_baseline, last_baseline
        return fragment

    def _column(self, column: ColumnBox, rows_x: float, y: float, height: float) -> Placed:
        end = min(column.end, len(self.tracks.starts))
        if column.start >= end:
            return Placed(rows_x, y, BoxFragment(column.box, 0.0, 0.0, NO_BOX_EDGES, []))
        width = self.tracks.span(column.start, end)
        x = self._left(self.tracks.starts[column.start], width)
        children = [self._column(child, -x, 0.0, height) for child in column.children]
        return Placed(rows_x + x, y, BoxFragment(column.box, width, height if width else 0.0, NO_BOX_EDGES, children))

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


def _is_collapsed(part: Box) -> bool:
    return part.style.visibility == "collapse"
