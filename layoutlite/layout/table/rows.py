"""The least heights of rows and sections (css-tables §3.10.1)."""

import math

from layoutlite.boxes.table_parts import Row, Section, percentage, pixels
from layoutlite.layout.table.cells import CellLayout, MeasuredCell
from layoutlite.layout.table.tracks import Tracks


class MeasuredRow:
    __slots__ = ("row", "cells", "height", "percent", "constrained", "starts_span", "collapsed")

    def __init__(self, row: Row, cells: list[MeasuredCell], section: Section) -> None:
        self.row = row
        self.collapsed = row.box.style.visibility == "collapse" or section.box.style.visibility == "collapse"
        self.cells = cells
        length = row.box.style.height
        specified = pixels(length)
        self.height = specified or 0.0
        self.percent = percentage(length)
        self.constrained = specified is not None or self.percent is not None
        """Whether it, or a cell that is in no other row, has a height."""
        self.starts_span = False
        for cell in cells:
            if cell.cell.rowspan > 1:
                self.starts_span = True
            else:
                self._fit(cell)
        ascent, descent = self._around_baseline()
        self.height = max(self.height, ascent + descent)

    def baseline(self) -> float:
        """That of its baseline-aligned cells, else the lowest content edge of a cell (CSS 2.1 §17.5.3)."""
        ascent = self._around_baseline()[0]
        if ascent != -math.inf:
            return ascent
        below = self.height
        for cell in self.cells:
            below = min(below, cell.fragment.edges.inset.bottom)
        return self.height - below

    def _fit(self, cell: MeasuredCell) -> None:
        if cell.height > self.height:
            self.height = cell.height
        if cell.specified_height is not None:
            self.height = max(self.height, cell.specified_height)
            self.constrained = True
            return
        percent = percentage(cell.cell.box.style.height)
        if percent is not None:
            self.percent = max(self.percent or 0.0, percent)
            self.constrained = True

    def _around_baseline(self) -> tuple[float, float]:
        """How far the baseline-aligned cells reach above their baseline and below it."""
        ascent = descent = -math.inf
        for cell in self.cells:
            if cell.anchor is None and cell.fragment.children:
                baseline = cell.baseline()
                ascent = max(ascent, baseline)
                descent = max(descent, cell.height - baseline if cell.cell.rowspan == 1 else 0.0)
        return ascent, descent


def measure_rows(layout: CellLayout, section: Section, tracks: Tracks) -> list[MeasuredRow]:
    """The rows of a section, before any spanning cell has made them taller."""
    rows: list[MeasuredRow] = []
    percent_left = 100.0
    for row in section.rows:
        cells = [layout.measure(cell, tracks.span(cell.column, cell.end_column)) for cell in row.cells]
        measured = MeasuredRow(row, cells, section)
        if measured.percent is not None:
            measured.percent = min(measured.percent, percent_left)
            percent_left -= measured.percent
        rows.append(measured)
    return rows
