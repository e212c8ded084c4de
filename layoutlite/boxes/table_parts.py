"""The grid of a table: its sections, rows, cells and columns, each in its place (css-tables §3.3)."""

from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, MAX_CONTENT, Length
from layoutlite.dom.tree import Element


class Cell:
    __slots__ = ("box", "column", "end_column", "colspan", "rowspan")

    def __init__(self, box: Box, column: int, colspan: int, rowspan: int) -> None:
        self.box = box
        self.column = column
        self.end_column = column + colspan
        """The first column after it, or the end of the grid if its span reaches further."""
        self.colspan = colspan
        self.rowspan = rowspan
        """Within its section."""


class Row:
    __slots__ = ("box", "cells")

    def __init__(self, box: Box, cells: list[Cell]) -> None:
        self.box = box
        self.cells = cells


class Section:
    """A row group."""

    __slots__ = ("box", "rows", "is_body")

    def __init__(self, box: Box, rows: list[Row], is_body: bool) -> None:
        self.box = box
        self.rows = rows
        self.is_body = is_body
        """False for the first header group and the first footer group only."""


class ColumnBox:
    """A column or a column group, with the columns of the grid that it stands for."""

    __slots__ = ("box", "start", "end", "children")

    def __init__(self, box: Box, start: int, end: int, children: "list[ColumnBox]") -> None:
        self.box = box
        self.start = start
        self.end = end
        self.children = children


class DeclaredColumn:
    """What a column box and its group say about the width of a column."""

    __slots__ = ("style", "width", "percent")

    def __init__(self, style: Style, group: Style | None) -> None:
        self.style = style
        self.width = _column_width(style, None if group is None else _column_width(group, None))
        self.percent = percent_width(style) or None


class Table(Box):
    """A table with its captions, which its rectangle includes."""

    __slots__ = ("captions", "sections", "column_boxes", "declared_columns", "column_count", "fixed", "nested")

    def __init__(self, style: Style, element: Element | None) -> None:
        super().__init__(style, element)
        self.captions: list[Box] = []
        self.sections: list[Section] = []
        """From top to bottom."""
        self.column_boxes: list[ColumnBox] = []
        self.declared_columns: list[DeclaredColumn] = []
        """One for each of the first columns of the grid."""
        self.column_count = 0
        self.fixed = style.table_layout == "fixed" and style.width is not AUTO and style.width is not MAX_CONTENT
        self.nested = False
        """Whether one of its containing blocks is a table cell, a flex container or a grid container."""


def pixels(length: Length) -> float | None:
    """A plain length. Table parts take keywords, and math that mixes in a percentage, as `auto`."""
    return length.definite(None)


def percentage(length: Length) -> float | None:
    """A plain percentage."""
    return length.percent if length.has_percent and not length.px and type(length) is Length else None


def outer_size(length: Length, style: Style, inset: float) -> float | None:
    """The border-box size that a plain length stands for."""
    size = pixels(length)
    if size is None:
        return None
    return max(size, inset) if style.box_sizing == "border-box" else size + inset


def percent_width(style: Style) -> float | None:
    """The percentage of the table's width that a cell or a column asks for."""
    percent = percentage(style.width)
    if percent is None:
        return None
    limit = percentage(style.max_width)
    return percent if limit is None else min(percent, limit)


def _column_width(style: Style, default: float | None) -> float | None:
    width = pixels(style.width)
    if width is None:
        width = default
    return None if width is None else max(width, pixels(style.min_width) or 0.0)
