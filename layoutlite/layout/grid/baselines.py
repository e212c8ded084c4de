"""Baseline alignment of items (§11.6, css-align §9), and the baselines of the container."""

from layoutlite.css.values import Length
from layoutlite.layout.alignment import baseline_of
from layoutlite.layout.context import Context
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.grid.contributions import RowContributor
from layoutlite.layout.grid.items import Item
from layoutlite.layout.grid.tracks import Axis, TrackSet
from layoutlite.layout.sizing import any_relative, make_frame


class SharedBaselines:
    """Groups of items that share a baseline, each known by its line and the side of the line that it is on."""

    def __init__(self) -> None:
        self._members: list[tuple[Item, tuple[int, float], float]] = []
        self._deepest: dict[tuple[int, float], float] = {}

    def add(self, item: Item, line: int, anchor: float, depth: float) -> None:
        """The depth is from the line to the item's baseline."""
        group = line, anchor
        self._members.append((item, group, depth))
        self._deepest[group] = max(self._deepest.get(group, depth), depth)

    def shims(self) -> list[tuple[Item, float]]:
        return [(item, self._deepest[group] - depth) for item, group, depth in self._members]


def share_row_baselines(context: Context, contributors: list[RowContributor], rows_are_sized: bool) -> None:
    """Set the vertical shims."""
    shared = SharedBaselines()
    for each in contributors:
        item = each.item
        if not item.down.on_baseline:
            continue
        fragment = item.layout(context, each.columns, each.rows if rows_are_sized else None)
        style, margin = item.box.style, fragment.edges.margin
        if fragment.first_baseline is None and _is_cyclic(each.sets, style.height, style.min_height, style.max_height):
            item.shim_y = 0.0
        elif item.down.anchor:
            depth = each.after + margin.bottom + fragment.height - baseline_of(fragment, True)
            shared.add(item, each.rows.root_line(item.row.end), 1.0, depth)
        else:
            depth = each.before + margin.top + baseline_of(fragment, False)
            shared.add(item, each.rows.root_line(item.row.start), 0.0, depth)
    for item, shim in shared.shims():
        item.shim_y = shim


def share_column_baselines(context: Context, items: list[Item], columns: Axis, rows: Axis, rtl: bool) -> None:
    """Set the horizontal shims. Across the lines of text, the baseline of a box is its left border edge."""
    shared = SharedBaselines()
    for item in items:
        style, span, anchor = item.box.style, item.column, item.across.anchor
        if not item.across.on_baseline:
            continue
        if not _is_cyclic(columns.sets_of(span), style.width, style.min_width, style.max_width):
            frame = make_frame(context, item.box, item.constraints(context, columns.size(span), rows.size(item.row)))
            margin = frame.edges.margin
            depth = margin.left if rtl == bool(anchor) else margin.right + frame.width
            shared.add(item, span.end if anchor else span.start, anchor, depth)
    for item, shim in shared.shims():
        item.shim_x = shim


def set_container_baselines(container: BoxFragment, items: list[Item], placed: list[Placed]) -> None:
    """Those shared in its first and last rows that have items, or else those of its first and last items (§11.6)."""
    first = last = 0
    first_row, last_row = _first_rank(items[0]), _last_rank(items[0])
    for index in range(1, len(items)):
        item = items[index]
        if item.row.start <= first_row[0] and (rank := _first_rank(item)) < first_row:
            first, first_row = index, rank
        if item.row.end >= last_row[0] and (rank := _last_rank(item)) >= last_row:
            last, last_row = index, rank
    container.first_baseline = _placed_baseline(items[first], placed[first], 0.0)
    container.last_baseline = _placed_baseline(items[last], placed[last], 1.0)


def _first_rank(item: Item) -> tuple[int, int, int]:
    return item.row.start, -_precedence(item, 0.0), item.column.start


def _last_rank(item: Item) -> tuple[int, int, int]:
    return item.row.end, _precedence(item, 1.0), item.column.end


def _precedence(item: Item, side: float) -> int:
    """Highest for a baseline shared on this side of the item's outer row, then for one on the row's other side."""
    if not item.down.on_baseline:
        return 0
    return 2 if item.down.anchor == side else int(item.row.end - item.row.start == 1)


def _placed_baseline(item: Item, placed: Placed, side: float) -> float:
    fragment = placed.fragment
    assert isinstance(fragment, BoxFragment)
    uses_last = item.down.anchor if _precedence(item, side) else side
    return placed.y + baseline_of(fragment, bool(uses_last))


def _is_cyclic(sets: list[TrackSet], size: Length, minimum: Length, maximum: Length) -> bool:
    """Whether an item's size depends on tracks whose size depends on it (§11.4)."""
    return any_relative(size, minimum, maximum) and any(
        each.minimum is not None or each.maximum is not None or each.flex is not None for each in sets
    )
