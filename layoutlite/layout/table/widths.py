"""The widths of a table and of its columns (css-tables §3.9)."""

import math
from typing import Final

from layoutlite.boxes.table_parts import Table
from layoutlite.css.values import MAX_CONTENT
from layoutlite.geometry import clamp, snap
from layoutlite.layout.context import Context, Widths
from layoutlite.layout.table.captions import captions_width
from layoutlite.layout.table.columns import measure_columns
from layoutlite.layout.table.distribution import distribute_automatic, distribute_fixed
from layoutlite.layout.table.measures import Measure

MAX_TABLE_WIDTH: Final = 1_000_000.0
"""What Chromium lets a table ask for when no width could satisfy its percentages."""


class TableWidths(Widths):
    """Percentage columns widen a nested table into the room that it is given, but do not make it ask for more."""

    __slots__ = ("preferred",)

    def __init__(self, minimum: float, maximum: float, preferred: float) -> None:
        super().__init__(minimum, maximum)
        self.preferred = preferred

    def fit(self, available: float) -> float:
        return self.maximum if available == math.inf else clamp(available, self.minimum, self.preferred)


class Columns:
    """A table's columns as far as they are the same at any width."""

    __slots__ = ("measures", "occupied", "spacing_x", "spacing_y", "total_spacing", "has_collapsed")

    def __init__(self, context: Context, table: Table) -> None:
        spaced = table.style.border_collapse != "collapse"
        self.spacing_x = snap(table.style.border_spacing_x) if spaced else 0.0
        self.spacing_y = snap(table.style.border_spacing_y) if spaced else 0.0
        self.measures = measure_columns(context, table, self.spacing_x)
        self.occupied = [column for column in self.measures if not column.vacant]
        self.total_spacing = self.spacing_x * (max(len(self.occupied), 1) + 1)
        self.has_collapsed = any(column.collapsed for column in self.occupied)


def columns_of(context: Context, table: Table) -> Columns:
    columns = context.prepared.get(table)
    if not isinstance(columns, Columns):
        columns = context.prepared[table] = Columns(context, table)
    return columns


def table_widths(context: Context, box: Table, inner_height: float | None) -> Widths:
    """§3.9.1."""
    columns = columns_of(context, box)
    minimum = maximum = columns.total_spacing
    for column in columns.measures:
        minimum += column.maximum if box.fixed and column.constrained and column.percent is None else column.minimum
        maximum += max(column.minimum, column.maximum)
    minimum = max(minimum, captions_width(context, box))
    maximum = max(minimum, maximum)
    if box.fixed and box.style.width.has_percent:
        return Widths(minimum, max(minimum, MAX_TABLE_WIDTH))
    if box.style.width is MAX_CONTENT:
        return Widths(minimum, maximum)
    preferred = max(maximum, _width_for_percentages(columns.occupied) + columns.total_spacing)
    return TableWidths(minimum, maximum if box.nested else preferred, preferred)


def column_widths(table: Table, columns: Columns, inner_width: float) -> list[float | None]:
    """The width of each column; None for a vacant one."""
    if not columns.occupied:
        return []
    assignable = max(inner_width - columns.total_spacing, 0.0)
    if table.fixed:
        widths = distribute_fixed(columns.occupied, assignable)
    else:
        widths = distribute_automatic(columns.occupied, assignable, True)
    widths.reverse()
    return [None if column.vacant else widths.pop() for column in columns.measures]


def _width_for_percentages(columns: list[Measure]) -> float:
    """The width at which every column has both its percentage and its max-content width."""
    width = percent = others = 0.0
    for column in columns:
        if column.percent:
            percent += column.percent
            width = max(width, snap(100 / column.percent * (column.maximum - column.percent_inset)))
        else:
            others += column.maximum
    if not percent or not others:
        return width
    return max(width, MAX_TABLE_WIDTH if percent >= 100 else snap(100 / (100 - percent) * others))
