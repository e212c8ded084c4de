"""Laying out a cell: once to learn the height of its content, and again in the height of its rows (§3.10)."""

from typing import Final

from layoutlite.boxes.table_parts import Cell
from layoutlite.css.style import Style
from layoutlite.geometry import snap
from layoutlite.layout.alignment import aligned_offset, block_anchor
from layoutlite.layout.context import Constraints, Context
from layoutlite.layout.fragments import BoxFragment, StaticPosition
from layoutlite.layout.table.cell_heights import percent_basis, specified_height

_ANCHORS: Final = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


class MeasuredCell:
    __slots__ = ("cell", "fragment", "width", "height", "anchor", "specified_height")

    def __init__(self, cell: Cell, fragment: BoxFragment, width: float, specified: float | None) -> None:
        self.cell = cell
        self.fragment = fragment
        self.width = width
        """That of its columns, which can be less than its borders and padding."""
        self.height = fragment.natural_height
        self.anchor = _anchor(cell.box.style)
        """The share of the free space that goes above its content; None to align its baseline."""
        self.specified_height = specified

    def baseline(self) -> float:
        """That of its first line or row, else the bottom of its content (CSS 2.1 §17.5.3)."""
        fragment = self.fragment
        if fragment.first_baseline is None:
            return fragment.natural_height - fragment.edges.inset.bottom
        return fragment.first_baseline


class CellLayout:
    """Lays out the cells of one table."""

    __slots__ = ("context", "table_width", "table_has_height")

    def __init__(self, context: Context, table_width: float, table_has_height: bool) -> None:
        self.context = context
        self.table_width = table_width
        """What percentage padding refers to while rows are measured; afterwards it is the width of the row."""
        self.table_has_height = table_has_height

    def measure(self, cell: Cell, width: float) -> MeasuredCell:
        box = cell.box
        specified = specified_height(self.context, box.style, self.table_width)
        has_height = specified is not None or self.table_has_height
        basis = percent_basis(self.context, box, self.table_width, None) if has_height else None
        space = Constraints(self.table_width, None, width=width, height=basis, measure=True)
        return MeasuredCell(cell, self.context.layout(box, space), width, specified)

    def settle(self, measured: MeasuredCell, width: float, height: float, row_width: float) -> None:
        """Lay the content out again if it depends on the final sizes, as percentage heights do (§3.10.2)."""
        box = measured.cell.box
        definite = measured.specified_height is not None or (self.table_has_height and height > measured.height)
        basis = percent_basis(self.context, box, row_width, height) if definite else None
        if basis is not None or width != measured.width or measured.fragment.edges.has_percent:
            space = Constraints(row_width, None, width=width, height=basis, measure=True)
            measured.fragment = self.context.layout(box, space)
            measured.width = width


def aligned(measured: MeasuredCell, height: float, row_baseline: float) -> BoxFragment:
    """The cell's fragment in its final size, with its content aligned (CSS 2.1 §17.5.3)."""
    fragment = measured.fragment
    alignment = measured.cell.box.style.align_content
    free = height - fragment.natural_height
    if measured.anchor is None:
        shift = row_baseline - measured.baseline() if _has_content_in_flow(fragment) else 0.0
    elif alignment.position == "normal":
        shift = snap(free * measured.anchor) if free > 0 else 0.0
    else:  # Block flow has aligned the content in the height that it was given.
        done = aligned_offset(fragment.height - fragment.natural_height, measured.anchor, alignment)
        shift = aligned_offset(free, measured.anchor, alignment) - done
    if not shift and height == fragment.height and measured.width == fragment.width:
        return fragment
    final = fragment.stretched(height, shift)
    final.width = measured.width
    return final


def _anchor(style: Style) -> float | None:
    alignment = style.align_content
    if alignment.position == "normal":
        return _ANCHORS.get(style.vertical_align) if isinstance(style.vertical_align, str) else None
    if alignment.position == "space-around" or alignment.position == "space-evenly":
        return 0.5
    return None if alignment.position == "baseline" else block_anchor(alignment)


def _has_content_in_flow(fragment: BoxFragment) -> bool:
    return any(not isinstance(child.fragment, StaticPosition) for child in fragment.children)
