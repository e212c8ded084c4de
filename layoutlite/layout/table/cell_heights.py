"""The height of a cell, and the percentage heights inside it (css-tables §3.10.2)."""

from layoutlite.boxes.table_parts import outer_size, pixels
from layoutlite.boxes.tree import Atomic, Block, Box, Floating, InlineContainer, ParentBox, Replaced
from layoutlite.css.style import Style
from layoutlite.layout.context import Context
from layoutlite.layout.sizing import any_relative


def specified_height(context: Context, style: Style, percent_width: float) -> float | None:
    """The border-box height that a cell asks for in pixels."""
    height = pixels(style.height)
    if height is None:
        return None
    inset = context.edges(style, percent_width).inset.vertical
    return max(height, inset) if context.quirks else outer_size(style.height, style, inset)  # Quirks Mode §3.13


def percent_basis(context: Context, cell: Box, percent_width: float, rows_height: float | None) -> float | None:
    """The border-box height that percentages in a cell refer to, if any do and it or its table has a height.

    That is the height of its rows, and until those are sized a percentage counts as `auto`. But replaced content
    always refers to the cell's own height, and a scrolling box counts as 0 while rows are measured.
    """
    boxes = dependents(cell)
    if not boxes:
        return None
    style = cell.style
    own = outer_size(style.height, style, context.edges(style, percent_width).inset.vertical)
    if own is not None and all(isinstance(box, Replaced) for box in boxes):
        return own
    if rows_height is None and all(box.style.overflow_y in ("auto", "scroll") for box in boxes):
        return 0.0
    return rows_height


def dependents(cell: Box) -> list[Box]:
    """The boxes whose heights or offsets are percentages of a cell's height. Only anonymous boxes pass it on."""
    found: list[Box] = []
    for box in _in_flow_children(cell):
        if box.anonymous:
            found += dependents(box)
        elif _refers_to_height(box.style):
            found.append(box)
    return found


def _refers_to_height(style: Style) -> bool:
    if style.position == "relative" and (style.top.has_percent or style.bottom.has_percent):
        return True
    return any_relative(style.height, style.min_height, style.max_height)


def _in_flow_children(box: Box) -> list[Box]:
    if isinstance(box, InlineContainer):
        return [item.box for item in box.items if isinstance(item, (Atomic, Block, Floating))]
    return [child for child in box.children if not child.style.is_out_of_flow()] if isinstance(box, ParentBox) else []
