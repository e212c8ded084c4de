"""Laying out the items of a grid whose tracks have their sizes, and aligning each in its area (§11)."""

from layoutlite.layout.context import Context, Frame
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.grid.baselines import set_container_baselines, share_column_baselines
from layoutlite.layout.grid.grid import Grid
from layoutlite.layout.grid.items import Item
from layoutlite.layout.grid.positioned import GridFragment
from layoutlite.layout.grid.tracks import Axis


def arrange(context: Context, grid: Grid, frame: Frame, columns: Axis, rows: Axis, height: float) -> BoxFragment:
    """The container's fragment, around content of this height."""
    rtl = grid.box.style.direction == "rtl"
    if grid.aligns_baselines:
        share_column_baselines(context, grid.items, columns, rows, rtl)
    children = [_place(item, item.layout(context, columns, rows), frame, columns, rows, rtl) for item in grid.items]
    fragment = GridFragment(frame.fragment(grid.box, height, children), grid, columns, rows)
    if children:
        set_container_baselines(fragment, grid.items, children)
    for index, child in grid.positioned:
        children.insert(index, fragment.static_position(child))
    return fragment


def _place(item: Item, fragment: BoxFragment, frame: Frame, columns: Axis, rows: Axis, rtl: bool) -> Placed:
    margin, inset = fragment.edges.margin, frame.edges.inset
    outer_width, outer_height = fragment.width + margin.horizontal, fragment.height + margin.vertical
    x = columns.start(item.column.start) + item.across.offset(columns.size(item.column) - outer_width, item.shim_x)
    y = rows.start(item.row.start) + item.down.offset(rows.size(item.row) - outer_height, item.shim_y)
    if rtl:
        x = frame.inner_width - x - outer_width
    return Placed(inset.left + x + margin.left, inset.top + y + margin.top, fragment)
