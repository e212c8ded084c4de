"""The fragments of a table's sections, rows, cells and columns, once all their sizes are known."""

from layoutlite.boxes.table_parts import ColumnBox, Table, pixels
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
    __slots__ = ("box", "layout", "tracks", "spacing_x", "spacing_y", "width")

    def __init__(self, box: Table, layout: CellLayout, columns: Columns, tracks: Tracks, inner_width: float) -> None:
        self.box = box
        self.layout = layout
        self.tracks = tracks
        self.spacing_x = columns.spacing_x if box.column_count else 0.0
        self.spacing_y = columns.spacing_y if box.column_count else 0.0
        self.width = max(tracks.extent, inner_width - 2 * self.spacing_x)
        """That of each row."""

    def add_grid(
        self, table: BoxFragment, sections: list[MeasuredSection], top: float, percent_height: float | None
    ) -> float:
        """Add the columns and the sections to the table's fragment, and return their height."""
        x = table.edges.inset.left + self.spacing_x
        if self.box.style.direction == "rtl":
            x = table.width - table.edges.inset.right - self.spacing_x - self.width
        y = top
        placed: list[Placed] = []
        for section in sections:
            fragment = self._section(section, percent_height)
            if fragment.first_baseline is not None and fragment.last_baseline is not None:  # It has rows.
                y += self.spacing_y
                table.last_baseline = y + fragment.last_baseline
                if table.first_baseline is None:
                    table.first_baseline = y + fragment.first_baseline
            placed.append(Placed(x, y, fragment))
            y += fragment.height
        spacing = self.spacing_y if sections else 0.0
        for column in self.box.column_boxes:  # They are painted under the rows.
            table.children.append(self._column(column, x, top + spacing, max(y - top - spacing, 0.0)))
        table.children += placed
        return y + spacing - top

    def _section(self, measured: MeasuredSection, table_height: float | None) -> BoxFragment:
        rows = measured.rows
        bands = Tracks([None if row.collapsed else row.height for row in rows], self.spacing_y)
        height = bands.extent if rows else measured.height
        basis = pixels(measured.section.box.style.height)
        children: list[Placed] = []
        first_baseline = last_baseline = None
        for index, row in enumerate(rows):
            fragment = self._row(row, bands, index, basis)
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

    def _row(self, row: MeasuredRow, bands: Tracks, index: int, basis: float | None) -> BoxFragment:
        heights = [0.0 if row.collapsed else bands.span(index, index + cell.cell.rowspan) for cell in row.cells]
        for cell, height in zip(row.cells, heights, strict=True):
            self.layout.settle(cell, self.tracks.span(cell.cell.column, cell.cell.end_column), height, self.width)
        baseline = row.baseline()
        children = [
            Placed(self._left(self.tracks.starts[cell.cell.column], cell.width), 0.0, aligned(cell, height, baseline))
            for cell, height in zip(row.cells, heights, strict=True)
        ]
        fragment = self._part(row.row.box, 0.0 if row.collapsed else row.height, children, basis)
        fragment.first_baseline = fragment.last_baseline = 0.0 if row.collapsed else baseline
        return fragment

    def _left(self, start: float, width: float) -> float:
        return self.width - start - width if self.box.style.direction == "rtl" else start

    def _part(self, box: Box, height: float, children: list[Placed], percent_height: float | None) -> BoxFragment:
        fragment = BoxFragment(box, self.width, height, NO_BOX_EDGES, children)
        if box.style.position == "relative":
            fragment.shift_x, fragment.shift_y = relative_shift(box.style, self.width, percent_height, box.direction)
        return fragment
