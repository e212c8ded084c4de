"""The measures of a table's columns, from its column boxes and its cells (css-tables §3.8.3)."""

from layoutlite.boxes.table_parts import Cell, Row, Table
from layoutlite.layout.context import Context
from layoutlite.layout.table.distribution import distribute_automatic
from layoutlite.layout.table.measures import Measure, measure_cell, measure_column
from layoutlite.layout.table.shares import shares


def measure_columns(context: Context, table: Table, spacing: float) -> list[Measure]:
    declared = table.declared_columns
    columns = [
        measure_column(declared[index] if index < len(declared) else None, table.fixed)
        for index in range(table.column_count)
    ]
    rows = [row for section in table.sections for row in section.rows]
    if table.fixed:
        _add_first_row(context, columns, rows[0].cells if rows else [], spacing)
        _scale_percentages(columns)
    else:
        _add_rows(context, columns, rows, spacing)
        _cut_percentages(columns)
    return columns


def _add_first_row(context: Context, columns: list[Measure], cells: list[Cell], spacing: float) -> None:
    """Fixed layout: a column's own width comes first, then that of its cell in the first row."""
    for cell in cells:
        measure = measure_cell(context, cell.box, True)
        if cell.colspan > 1:
            _spread_evenly(measure, columns[cell.column : cell.end_column], spacing)
        elif not columns[cell.column].constrained:
            columns[cell.column].add_cells(measure)
    for column in columns:
        column.vacant = False


def _spread_evenly(cell: Measure, columns: list[Measure], spacing: float) -> None:
    widths = shares(max(cell.maximum - spacing * (len(columns) - 1), 0.0), [0.0] * len(columns))
    for column, width in zip(columns, widths, strict=True):
        if not column.constrained:
            column.maximum, column.constrained = width, cell.constrained
        if column.percent is None and not column.constrained and cell.percent is not None:
            column.percent = cell.percent / len(columns)


def _add_rows(context: Context, columns: list[Measure], rows: list[Row], spacing: float) -> None:
    """Automatic layout: the cells of single columns, then the spanning cells from the narrowest to the widest."""
    joined: list[Measure | None] = [None] * len(columns)
    spanning: list[Cell] = []
    for row in rows:
        for cell in row.cells:
            if cell.colspan > 1:
                spanning.append(cell)
                columns[cell.column].vacant = False
                continue
            measure = measure_cell(context, cell.box, False)
            above = joined[cell.column]
            if above is None:
                joined[cell.column] = measure
            else:
                above.add_cell(measure)
    for column, cells in zip(columns, joined, strict=True):
        if cells is not None:
            column.add_cells(cells)
    spanning.sort(key=_spreading_order)
    for cell in spanning:
        spanned = [column for column in columns[cell.column : cell.end_column] if not column.vacant]
        _spread(measure_cell(context, cell.box, False), spanned, spacing)


def _spreading_order(cell: Cell) -> tuple[int, int]:
    return cell.colspan, cell.column


def _spread(cell: Measure, columns: list[Measure], spacing: float) -> None:
    """Widen columns for a cell that spans them, as if it were a table of its own."""
    if cell.percent is not None:
        _spread_percentage(cell.percent, columns)
    inner_spacing = spacing * (len(columns) - 1)
    minimums = distribute_automatic(columns, max(cell.minimum - inner_spacing, 0.0), True)
    for column, width in zip(columns, minimums, strict=True):
        column.minimum = max(column.minimum, width)
    maximums = distribute_automatic(columns, max(cell.maximum - inner_spacing, 0.0), cell.constrained)
    for column, width in zip(columns, maximums, strict=True):
        column.maximum = max(column.maximum, column.minimum, width)


def _spread_percentage(percent: float, columns: list[Measure]) -> None:
    """What the columns' own percentages leave goes to the others, in proportion to their max-content widths."""
    others = [column for column in columns if column.percent is None]
    surplus = percent - _total_percentage(columns)
    if surplus > 0:
        total = sum(column.maximum for column in others)
        for column in others:
            column.percent = surplus * column.maximum / total if total else surplus / len(others)


def _total_percentage(columns: list[Measure]) -> float:
    total = 0.0
    for column in columns:
        total += column.percent or 0.0
    return total


def _cut_percentages(columns: list[Measure]) -> None:
    left = 100.0
    for column in columns:
        if column.percent is not None:
            column.percent = min(column.percent, left)
            left -= column.percent


def _scale_percentages(columns: list[Measure]) -> None:
    total = _total_percentage(columns)
    if total > 100:
        for column in columns:
            if column.percent is not None:
                column.percent *= 100 / total
