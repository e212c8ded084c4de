"""Grid containers: the grid sizing algorithm (§12.1), and subgrids (§9), which take part in it."""

from typing import Final

from layoutlite.boxes.tree import GridContainer
from layoutlite.css.values import ALIGN_NORMAL, AUTO, NORMAL, ZERO, Length
from layoutlite.layout.alignment import block_anchor, start_anchor, stretches
from layoutlite.layout.context import Constraints, Context, Frame, Widths
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.grid.arrangement import arrange
from layoutlite.layout.grid.baselines import share_row_baselines
from layoutlite.layout.grid.contributions import ColumnContributor, RowContributor
from layoutlite.layout.grid.grid import Grid
from layoutlite.layout.grid.items import Fit, Item
from layoutlite.layout.grid.lines import Span
from layoutlite.layout.grid.room import Room, frame_height_room, style_height_room, style_width_room
from layoutlite.layout.grid.template import SubgridTemplate, Template, count_repetitions
from layoutlite.layout.grid.track_sizing import size_tracks
from layoutlite.layout.grid.tracks import Axis, InheritedTracks, Tracks
from layoutlite.layout.sizing import any_relative, make_frame

FILL: Final = Fit(ALIGN_NORMAL, 0.0, AUTO, ZERO, ZERO)


def layout_grid(context: Context, box: GridContainer, frame: Frame) -> BoxFragment:
    grid = _placed_grid(context, box, Room(frame.inner_width), frame_height_room(frame))  # §7, §8
    columns, rows, height = _size_grid(context, grid, frame, None)  # §12
    return arrange(context, grid, frame, columns, rows, height)  # §11


def grid_widths(context: Context, box: GridContainer, inner_height: float | None) -> Widths:
    """§5.2."""
    style = box.style
    contained = "size" in style.contain or "inline-size" in style.contain
    if contained and style.contain_intrinsic_width is not None:
        return Widths(style.contain_intrinsic_width, style.contain_intrinsic_width)
    across, down = style_width_room(context, box), style_height_room(context, box, inner_height)
    grid = _empty_grid(box, across, down) if contained else _placed_grid(context, box, across, down)
    minimum = _intrinsic_columns(context, grid, across, down, True).total()
    return Widths(minimum, max(_intrinsic_columns(context, grid, across, down, False).total(), minimum))


def _size_grid(context: Context, grid: Grid, frame: Frame, inherited: Axis | None) -> tuple[Axis, Axis, float]:
    """The columns, unless they are inherited, the rows, and the height that the rows first came to (§12.1)."""
    across, down = Room(frame.inner_width), frame_height_room(frame)
    contained_height = _contained_height(grid.box, across, down)
    if contained_height is not None:
        down = Room(frame.used_inner_height(contained_height))
    column_items: list[ColumnContributor] = []
    rows = _new_rows(grid, down)
    columns = inherited or _size_columns(context, grid, across, rows, column_items, False)
    row_items = _size_rows(context, grid, columns, rows, down)
    content_height = rows.total() if contained_height is None else contained_height
    waits_for_rows = down.size is None or (frame.grows_to_content and not frame.grows_past_maximum)  # as with a ratio
    final = Room(frame.used_inner_height(content_height)) if waits_for_rows else down
    _align_rows(grid, rows, final)
    outdated = any(item.is_outdated() for item in column_items)
    if outdated:
        columns = _size_columns(context, grid, across, rows, [], False)
    if outdated or (final.size != down.size and (rows.follows_room or grid.box.style.row_gap.has_percent)):
        rows = _new_rows(grid, final)
        row_items = _size_rows(context, grid, columns, rows, final)
        _align_rows(grid, rows, final)
    if grid.aligns_baselines:
        share_row_baselines(context, row_items, True)
    return columns, rows, content_height


def _intrinsic_columns(context: Context, grid: Grid, across: Room, down: Room, min_content: bool) -> Tracks:
    items: list[ColumnContributor] = []
    rows = _new_rows(grid, down)
    columns = _size_columns(context, grid, across, rows, items, min_content)
    if any(item.needs_rows() for item in items):
        _size_rows(context, grid, columns, rows, down)
        _align_rows(grid, rows, down)
        if any(item.is_outdated() for item in items):
            return _size_columns(context, grid, across, rows, [], min_content)
    return columns


def _size_columns(
    context: Context, grid: Grid, room: Room, rows: Axis | None, items: list[ColumnContributor], min_content: bool
) -> Tracks:
    """New columns, sized and aligned. The items that they were sized to are added to the list."""
    style = grid.box.style
    columns = Tracks(grid.column_plan(), _gap(style.column_gap, room), room.size)
    if columns.needs_items(room):
        _add_column_items(context, grid, columns, rows, items)
    size_tracks(columns, list(items), room, stretches(style.justify_content), min_content)
    columns.align(room.size, style.justify_content, start_anchor(style.justify_content, style, style))
    return columns


def _new_rows(grid: Grid, room: Room) -> Tracks:
    return Tracks(grid.row_plan(), _gap(grid.box.style.row_gap, room), room.size)


def _size_rows(context: Context, grid: Grid, columns: Axis, rows: Tracks, room: Room) -> list[RowContributor]:
    items: list[RowContributor] = []
    if rows.needs_items(room) or grid.aligns_baselines:
        _add_row_items(context, grid, columns, rows, items)
    if rows.needs_items(room) and grid.aligns_baselines:
        share_row_baselines(context, items, False)
    size_tracks(rows, list(items), room, stretches(grid.box.style.align_content), False)
    return items


def _align_rows(grid: Grid, rows: Tracks, room: Room) -> None:
    alignment = grid.box.style.align_content
    rows.align(room.size, alignment, block_anchor(alignment))


def _add_column_items(
    context: Context, grid: Grid, columns: Axis, rows: Axis | None, items: list[ColumnContributor]
) -> None:
    """The items of a subgrid take its place."""
    for item in grid.items:
        if isinstance(item, Subgrid) and item.grid.columns.is_subgridded:
            inner_columns = item.inherit_columns(context, columns, 0.0)
            inner_columns.reserve_margins()
            inner_rows = item.inherit_rows(context, rows, 0.0) if rows and item.grid.rows.is_subgridded else None
            _add_column_items(context, item.grid, inner_columns, inner_rows, items)
        else:
            items.append(ColumnContributor(context, item, columns, rows))


def _add_row_items(context: Context, grid: Grid, columns: Axis, rows: Axis, items: list[RowContributor]) -> None:
    for item in grid.items:
        if isinstance(item, Subgrid) and item.grid.rows.is_subgridded:
            inner_rows = item.inherit_rows(context, rows, 0.0)  # as in Chromium, percentage margins take no room
            inner_rows.reserve_margins()
            _add_row_items(context, item.grid, item.inner_columns(context, columns, inner_rows), inner_rows, items)
        else:
            items.append(RowContributor(context, item, columns, rows))


def _contained_height(box: GridContainer, across: Room, down: Room) -> float | None:
    """Under size containment, that of the rows without their items (css-contain §3.1)."""
    if "size" not in box.style.contain:
        return None
    if box.style.contain_intrinsic_height is not None:
        return box.style.contain_intrinsic_height
    rows = _new_rows(_empty_grid(box, across, down), down)
    size_tracks(rows, [], down, False, False)
    return rows.total()


def _gap(gap: Length, room: Room) -> float:
    return max(gap.resolve(room.size or 0.0), 0.0)


def _placed_grid(context: Context, box: GridContainer, across: Room, down: Room) -> Grid:
    """Placement depends on sizes only through automatic repeats, so it is mostly done once."""
    grid = context.prepared.get(box)
    if isinstance(grid, Grid) and (grid.columns.is_subgridded or grid.rows.is_subgridded):
        return grid
    columns, rows = _repetitions(box, False, across), _repetitions(box, True, down)
    if isinstance(grid, Grid) and grid.columns.repetitions == columns and grid.rows.repetitions == rows:
        return grid
    return _new_grid(context, box, Template(box.style, False, columns), Template(box.style, True, rows))


def _empty_grid(box: GridContainer, across: Room, down: Room) -> Grid:
    columns, rows = _repetitions(box, False, across), _repetitions(box, True, down)
    return Grid(box, [], Template(box.style, False, columns), Template(box.style, True, rows))


def _repetitions(box: GridContainer, rows: bool, room: Room) -> int:
    style = box.style
    if rows:
        return count_repetitions(style.grid_template_rows, _gap(style.row_gap, room), room)
    return count_repetitions(style.grid_template_columns, _gap(style.column_gap, room), room)


def _new_grid(context: Context, box: GridContainer, columns: Template, rows: Template) -> Grid:
    grid = context.prepared[box] = Grid(box, box.children, columns, rows)
    for index, item in enumerate(grid.items):
        child = item.box
        if not isinstance(child, GridContainer):
            continue
        if _is_subgrid(child):
            grid.items[index] = subgrid = Subgrid(context, child, item, grid)
            grid.subgrids.append((subgrid, subgrid.grid))
            grid.aligns_baselines = grid.aligns_baselines or subgrid.grid.aligns_baselines
        elif item.down.stretches or any_relative(child.style.height, child.style.min_height, child.style.max_height):
            grid.items[index] = NestedGrid(child, item.column, item.row, item.across, item.down)
    return grid


def _is_subgrid(box: GridContainer) -> bool:
    style = box.style
    if "layout" in style.contain or "paint" in style.contain or style.container_type != "normal":
        return False
    return style.grid_template_columns.subgrid or style.grid_template_rows.subgrid


class NestedGrid(Item):
    """An item that is a grid, and whose height will follow from its area's. To measure it, its tracks are enough."""

    __slots__ = ("_heights",)

    def __init__(self, box: GridContainer, column: Span, row: Span, across: Fit, down: Fit) -> None:
        super().__init__(box, column, row, across, down)
        self._heights: dict[float, float] = {}

    def measure(self, context: Context, columns: Axis) -> float:
        box, width = self.box, columns.size(self.column)
        assert isinstance(box, GridContainer)
        if width not in self._heights:
            frame = make_frame(context, box, self.constraints(context, width, None))
            grid = _placed_grid(context, box, Room(frame.inner_width), frame_height_room(frame))
            self._heights[width] = frame.fragment(box, _size_grid(context, grid, frame, None)[2], []).height
        return self._heights[width]


class Subgrid(Item):
    """An item that shares its parent's columns, its rows or both. It fills its area in an axis that it shares."""

    __slots__ = ("grid", "_rtl_parent", "_heights", "_fragments")

    def __init__(self, context: Context, box: GridContainer, item: Item, parent: Grid) -> None:
        style, column, row = box.style, item.column, item.row
        across, down = item.across, item.down
        columns: Template
        rows: Template
        if style.grid_template_columns.subgrid:
            reverse = style.direction != parent.box.style.direction
            columns, across = SubgridTemplate(style, False, parent.columns, column.start, column.end, reverse), FILL
        else:
            columns = Template(style, False, _repetitions(box, False, style_width_room(context, box)))
        if style.grid_template_rows.subgrid:
            rows, down = SubgridTemplate(style, True, parent.rows, row.start, row.end, False), FILL
        else:
            rows = Template(style, True, _repetitions(box, True, style_height_room(context, box, None)))
        super().__init__(box, column, row, across, down)
        self.grid = _new_grid(context, box, columns, rows)
        self._rtl_parent = parent.box.style.direction == "rtl"
        self._heights: dict[tuple[float, ...], float] = {}
        self._fragments: dict[tuple[float | None, tuple[float, ...]], BoxFragment] = {}

    def layout(self, context: Context, columns: Axis, rows: Axis | None) -> BoxFragment:
        width, height = columns.size(self.column), None if rows is None else rows.size(self.row)
        frame = make_frame(context, self.box, self.constraints(context, width, height))
        if rows is not None and self.grid.rows.is_subgridded:
            inner_rows = self.inherit_rows(context, rows, width)
            inner_columns = self.inner_columns(context, columns, inner_rows)
            return arrange(context, self.grid, frame, inner_columns, inner_rows, frame.inner_height or 0.0)
        key = height, columns.signature(self.column)
        if key not in self._fragments:
            sized = _size_grid(context, self.grid, frame, self.inherit_columns(context, columns, width))
            self._fragments[key] = arrange(context, self.grid, frame, sized[0], sized[1], sized[2])
        return self._fragments[key]

    def measure(self, context: Context, columns: Axis) -> float:
        key = columns.signature(self.column)
        if key not in self._heights:
            width = columns.size(self.column)
            frame = make_frame(context, self.box, self.constraints(context, width, None))
            content_height = _size_grid(context, self.grid, frame, self.inherit_columns(context, columns, width))[2]
            self._heights[key] = frame.fragment(self.box, content_height, []).height
        return self._heights[key]

    def constraints(self, context: Context, width: float, height: float | None) -> Constraints:
        space = super().constraints(context, width, height)
        margin = context.edges(self.box.style, width).margin
        if self.grid.columns.is_subgridded:
            space.width = width - margin.horizontal
        if self.grid.rows.is_subgridded and height is not None:
            space.height = height - margin.vertical
        return space

    def inherit_columns(self, context: Context, columns: Axis, width: float) -> InheritedTracks:
        style = self.box.style
        edges = context.edges(style, width)
        left, right = edges.margin.left + edges.inset.left, edges.margin.right + edges.inset.right
        before, after = (right, left) if self._rtl_parent else (left, right)
        gap = None if style.column_gap is NORMAL else style.column_gap.resolve(max(width - left - right, 0.0))
        return InheritedTracks(columns, self.column, self.grid.columns.is_reversed, before, after, gap)

    def inherit_rows(self, context: Context, rows: Axis, width: float) -> InheritedTracks:
        style = self.box.style
        edges = context.edges(style, width)
        before, after = edges.margin.top + edges.inset.top, edges.margin.bottom + edges.inset.bottom
        gap = None if style.row_gap is NORMAL else style.row_gap.resolve(rows.known_size(self.row) or 0.0)
        return InheritedTracks(rows, self.row, False, before, after, gap)

    def inner_columns(self, context: Context, columns: Axis, inner_rows: Axis) -> Axis:
        """Its columns, inherited or its own, once its parent's have sizes."""
        width = columns.size(self.column)
        if self.grid.columns.is_subgridded:
            return self.inherit_columns(context, columns, width)
        frame = make_frame(context, self.box, self.constraints(context, width, None))
        return _size_columns(context, self.grid, Room(frame.inner_width), inner_rows, [], False)
