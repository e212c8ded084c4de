"""The repair of incomplete tables (css-tables §2.2), and the forming of their grid (HTML §4.9.12)."""

from typing import Final

from layoutlite.boxes.table_borders import collapse_borders
from layoutlite.boxes.table_parts import Cell, ColumnBox, DeclaredColumn, Row, Section
from layoutlite.boxes.table_parts import Table as Table
from layoutlite.boxes.tree import BlockContainer, Box, ParentBox
from layoutlite.css.compute import anonymous_style
from layoutlite.css.style import Style
from layoutlite.dom.attributes import non_negative_integer
from layoutlite.dom.tree import Element

MAX_COLSPAN: Final = 1000
MAX_ROWSPAN: Final = 65534
MAX_SPANNED_COLUMNS: Final = 65536
"""Past this column a span counts as 1, so that a few bytes cannot ask for millions of columns."""
MAX_SPANNED_SLOTS: Final = 4_000_000
"""Once the row spans of a row group cover this many slots, others count as 1. A few bytes could ask for billions."""

_SECTIONS: Final = ("table-row-group", "table-header-group", "table-footer-group")
_COLUMNS: Final = ("table-column", "table-column-group")
_TABLE_CHILDREN: Final = (*_SECTIONS, *_COLUMNS, "table-caption")


def build_table(style: Style, element: Element | None, children: list[Box]) -> Table:
    """Make a table of its children, adding the anonymous groups, rows and cells that they lack.

    A row group, row, column group or column comes as a plain `ParentBox` with that display, and a cell or caption as
    an independent container. Anything else is a block-level, floating or absolutely positioned box; loose inline
    content has been wrapped in anonymous `InlineContainer`s. Table parts outside a table come here too, each run
    of them with an anonymous table style and no element.
    """
    table = Table(style, element)
    groups: list[Box] = []
    for child in _wrap_strays(children, _TABLE_CHILDREN, style):
        display = child.style.display
        if display == "table-caption":
            table.captions.append(child)
        elif display in _COLUMNS:
            table.column_boxes.append(_declare_columns(table, child, None))
        else:
            groups.append(child)
    table.sections = _form_sections(groups)
    _trim_columns(table)
    if style.border_collapse == "collapse":
        collapse_borders(table)
    return table


def _children(box: Box) -> list[Box]:
    return box.children if isinstance(box, ParentBox) else []


def _wrap_strays(children: list[Box], proper: tuple[str, ...], parent: Style) -> list[Box]:
    """Wrap each run of children that have none of the proper displays in an anonymous box with the first of them."""
    wrapped: list[Box] = []
    strays: list[Box] = []
    for child in children:
        if child.style.display not in proper:
            strays.append(child)
            continue
        if strays:
            wrapped.append(_anonymous_part(anonymous_style(parent, proper[0]), strays))
            strays = []
        wrapped.append(child)
    if strays:
        wrapped.append(_anonymous_part(anonymous_style(parent, proper[0]), strays))
    return wrapped


def _anonymous_part(style: Style, children: list[Box]) -> Box:
    if style.display != "table-cell":
        return ParentBox(style, None, children)
    content: list[Box] = []
    parts: list[Box] = []
    for child in children:
        if child.style.display.startswith("table-"):
            parts.append(child)
            continue
        if parts:
            content.append(_table_in_cell(style, parts))
            parts = []
        content.append(child)
    if parts:
        content.append(_table_in_cell(style, parts))
    return BlockContainer(style, None, content)


def _table_in_cell(cell: Style, parts: list[Box]) -> Table:
    table = build_table(anonymous_style(cell, "table"), None, parts)
    table.nested = True
    return table


def _form_sections(groups: list[Box]) -> list[Section]:
    """The first header group goes to the top and the first footer group to the bottom (CSS 2.1 §17.2)."""
    header: list[Section] = []
    bodies: list[Section] = []
    footer: list[Section] = []
    for group in groups:
        display = group.style.display
        if display == "table-header-group" and not header:
            header.append(Section(group, _form_rows(group), False))
        elif display == "table-footer-group" and not footer:
            footer.append(Section(group, _form_rows(group), False))
        else:
            bodies.append(Section(group, _form_rows(group), True))
    return header + bodies + footer


def _form_rows(group: Box) -> list[Row]:
    """Give each cell the next slot of its row that no cell from above reaches into."""
    boxes = _wrap_strays(_children(group), ("table-row",), group.style)
    rows: list[Row] = []
    first_free_row: dict[int, int] = {}
    slots_left = MAX_SPANNED_SLOTS
    for index, row in enumerate(boxes):
        cells: list[Cell] = []
        column = 0
        for box in _wrap_strays(_children(row), ("table-cell",), row.style):
            while first_free_row.get(column, 0) > index:
                column += 1
            cell = _form_cell(box, column, len(boxes) - index)
            if cell.rowspan * cell.colspan > slots_left:
                cell.rowspan = 1
            if cell.rowspan > 1:
                slots_left -= cell.rowspan * cell.colspan
                for spanned in range(column, cell.end_column):
                    first_free_row[spanned] = max(first_free_row.get(spanned, 0), index + cell.rowspan)
            cells.append(cell)
            column = cell.end_column
        rows.append(Row(row, cells))
    return rows


def _form_cell(box: Box, column: int, rows_left: int) -> Cell:
    element = box.element
    if element is None or not element.attributes or (element.tag != "td" and element.tag != "th"):
        return Cell(box, column, 1, 1)
    rowspan = _span(element, "rowspan", MAX_ROWSPAN) or MAX_ROWSPAN
    return Cell(box, column, _column_span(element, "colspan", column), min(rowspan, rows_left))


def _span(element: Element, attribute: str, limit: int) -> int:
    value = element.attributes.get(attribute)
    span = None if value is None else non_negative_integer(value)
    return 1 if span is None else min(span, limit)


def _column_span(element: Element, attribute: str, column: int) -> int:
    return max(_span(element, attribute, MAX_COLSPAN), 1) if column < MAX_SPANNED_COLUMNS else 1


def _declare_columns(table: Table, box: Box, group: Style | None) -> ColumnBox:
    declared = table.declared_columns
    start = len(declared)
    children: list[ColumnBox] = []
    if box.style.display == "table-column-group":
        inherited = None if table.fixed else box.style
        columns = [child for child in _children(box) if child.style.display == "table-column"]
        children = [_declare_columns(table, column, inherited) for column in columns]
    if not children:
        element = box.element
        span = _column_span(element, "span", start) if element and element.tag in ("col", "colgroup") else 1
        declared.extend([DeclaredColumn(box.style, group)] * span)
    return ColumnBox(box, start, len(declared), children)


def _trim_columns(table: Table) -> None:
    """Under automatic layout, the grid ends with the last column that has a width or in which a cell starts."""
    declared = table.declared_columns
    count = len(declared)
    while count and not (table.fixed or declared[count - 1].width or declared[count - 1].percent):
        count -= 1
    last_cells = [row.cells[-1] for section in table.sections for row in section.rows if row.cells]
    for cell in last_cells:
        count = max(count, cell.end_column if table.fixed else cell.column + 1)
    for cell in last_cells:
        cell.end_column = min(cell.end_column, count)
    del declared[count:]
    table.column_count = count
