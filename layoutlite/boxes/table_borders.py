"""The collapsing border model (CSS 2.1 §17.6.2).

Each line of the grid goes to the strongest border that touches it. The table and its cells then get styles with half
of the widest border along each of their sides, so that layout need not know of collapsing.
"""

import math
from typing import Final

from layoutlite.boxes.table_parts import Table
from layoutlite.css.compute import copy_style
from layoutlite.css.style import Style
from layoutlite.css.values import TRANSPARENT, ZERO, Color

_STYLES_BY_STRENGTH: Final = ("none", "inset", "groove", "outset", "ridge", "dotted", "dashed", "solid", "double")


class Border:
    __slots__ = ("width", "style", "color", "strength")

    def __init__(self, width: float, style: str, color: Color) -> None:
        self.width = width
        self.style = style
        self.color = color
        self.strength = math.inf if style == "hidden" else width + _STYLES_BY_STRENGTH.index(style) / 16


NO_BORDER: Final = Border(0.0, "none", TRANSPARENT)

Borders = tuple[Border, Border, Border, Border]
"""Top, end, bottom and start, in the table's direction."""

NO_BORDERS: Final[Borders] = (NO_BORDER, NO_BORDER, NO_BORDER, NO_BORDER)


class Lines:
    """The horizontal or the vertical lines of a grid. They are kept sparsely, as a ragged table has few cells."""

    __slots__ = ("length", "_whole", "_segments")

    def __init__(self, length: int) -> None:
        self.length = length
        self._whole: dict[int, Border] = {}
        self._segments: dict[int, Border] = {}

    def claim(self, line: int, start: int, end: int, border: Border) -> None:
        """Of equal borders, the earlier stays."""
        if border.strength <= self._whole.get(line, NO_BORDER).strength:
            return
        if end - start == self.length:
            self._whole[line] = border
            return
        for key in range(line * self.length + start, line * self.length + end):
            if border.strength > self._segments.get(key, NO_BORDER).strength:
                self._segments[key] = border

    def widest(self, line: int, start: int, end: int) -> Border:
        whole = self._whole.get(line, NO_BORDER)
        widest = NO_BORDER
        for key in range(line * self.length + start, line * self.length + end):
            segment = self._segments.get(key, NO_BORDER)
            winner = whole if whole.strength > segment.strength else segment
            if winner.width > widest.width:
                widest = winner
        return widest


class BorderGrid:
    """The borders that hold the lines of a grid so far. An area is given by its lines: top, start, bottom, end."""

    __slots__ = ("rtl", "horizontal", "vertical", "reach", "_declared", "_halved")

    def __init__(self, rows: int, columns: int, rtl: bool) -> None:
        self.rtl = rtl
        self.horizontal = Lines(columns)
        self.vertical = Lines(rows)
        self.reach = 0
        """The number of columns up to the last one that has a border or a spanning cell."""
        self._declared: dict[Style, Borders] = {}
        self._halved: dict[tuple[Style, Borders], Style] = {}

    def claim(self, style: Style, top: int, start: int, bottom: int, end: int) -> None:
        """Offer a box's borders to the lines around its area."""
        borders = self._declared.get(style)
        if borders is None:
            borders = self._declared[style] = _declared_borders(style, self.rtl)
        if borders == NO_BORDERS or top >= bottom or start >= end:
            return
        self.reach = max(self.reach, start + 1 if borders[:3] == NO_BORDERS[:3] else end)
        self.horizontal.claim(top, start, end, borders[0])
        self.vertical.claim(end, top, bottom, borders[1])
        self.horizontal.claim(bottom, start, end, borders[2])
        self.vertical.claim(start, top, bottom, borders[3])

    def used_style(self, style: Style, top: int, start: int, bottom: int, end: int) -> Style:
        """The style with half of the widest border along each side of an area."""
        borders = (
            self.horizontal.widest(top, start, end),
            self._end_border(top, start, bottom, end),
            self.horizontal.widest(bottom, start, end),
            self.vertical.widest(start, top, bottom),
        )
        if borders == NO_BORDERS and self._declared[style] == NO_BORDERS:
            return style
        halved = self._halved.get((style, borders))
        if halved is None:
            halved = self._halved[style, borders] = _with_halves(style, borders, self.rtl)
        return halved

    def _end_border(self, top: int, start: int, bottom: int, end: int) -> Border:
        """Chromium stores no lines past the reach, and an area that ends there reads on into the rows below."""
        if start <= self.reach < end:
            rows_down, end = divmod(end, self.reach + 1)
            top, bottom = top + rows_down, min(bottom + rows_down, self.vertical.length)
        return self.vertical.widest(end, top, bottom)


def collapse_borders(table: Table) -> None:
    rows = [row for section in table.sections for row in section.rows]
    grid = BorderGrid(len(rows), table.column_count, table.style.direction == "rtl")
    for top, row in enumerate(rows):
        for cell in row.cells:
            grid.claim(cell.box.style, top, cell.column, top + cell.rowspan, cell.end_column)
            if cell.rowspan > 1 or cell.colspan > 1:
                grid.reach = max(grid.reach, cell.end_column)
    _claim_for_tracks(grid, table, len(rows))
    grid.claim(table.style, 0, 0, len(rows), table.column_count)

    for top, row in enumerate(rows):
        for cell in row.cells:
            cell.box.style = grid.used_style(cell.box.style, top, cell.column, top + cell.rowspan, cell.end_column)
    table.style = _without_padding(grid.used_style(table.style, 0, 0, len(rows), table.column_count))


def _claim_for_tracks(grid: BorderGrid, table: Table, row_count: int) -> None:
    """Rows win over their groups, those over columns, and columns over their groups (§17.6.2.1)."""
    column_count = table.column_count
    bottom = 0
    for section in table.sections:
        for row in section.rows:
            grid.claim(row.box.style, bottom, 0, bottom + 1, column_count)
            bottom += 1
    top = 0
    for section in table.sections:
        grid.claim(section.box.style, top, 0, top + len(section.rows), column_count)
        top += len(section.rows)
    for outer in table.column_boxes:
        for column in outer.children or [outer]:
            if column.box.style.display == "table-column":
                for index in range(column.start, min(column.end, column_count)):
                    grid.claim(column.box.style, 0, index, row_count, index + 1)
    for outer in table.column_boxes:
        if outer.box.style.display == "table-column-group":
            grid.claim(outer.box.style, 0, outer.start, row_count, min(outer.end, column_count))


def _border(width: float, style: str, color: Color) -> Border:
    return NO_BORDER if style == "none" else Border(width, style, color)


def _declared_borders(style: Style, rtl: bool) -> Borders:
    top = _border(style.border_top_width, style.border_top_style, style.border_top_color)
    right = _border(style.border_right_width, style.border_right_style, style.border_right_color)
    bottom = _border(style.border_bottom_width, style.border_bottom_style, style.border_bottom_color)
    left = _border(style.border_left_width, style.border_left_style, style.border_left_color)
    return (top, left, bottom, right) if rtl else (top, right, bottom, left)


def _with_halves(style: Style, borders: Borders, rtl: bool) -> Style:
    top, right, bottom, left = borders
    if rtl:
        right, left = left, right
    used = copy_style(style)
    used.border_top_width, used.border_top_style, used.border_top_color = _half(top)
    used.border_right_width, used.border_right_style, used.border_right_color = _half(right)
    used.border_bottom_width, used.border_bottom_style, used.border_bottom_color = _half(bottom)
    used.border_left_width, used.border_left_style, used.border_left_color = _half(left)
    return used


def _half(border: Border) -> tuple[float, str, Color]:
    return border.width / 2, border.style, border.color


def _without_padding(style: Style) -> Style:
    used = copy_style(style)
    used.padding_top = used.padding_right = used.padding_bottom = used.padding_left = ZERO
    return used
