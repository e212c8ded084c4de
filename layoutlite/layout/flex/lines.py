"""Flex lines: which items they hold (§9.3), and how those share out the main size (§9.7)."""

import math

from layoutlite.geometry import MAX_LENGTH, clamp, snap
from layoutlite.layout.flex.column_item import ColumnItem
from layoutlite.layout.flex.container import Flexbox
from layoutlite.layout.flex.item import FlexItem
from layoutlite.layout.flex.row_item import RowItem


class BaselineGroup:
    """The items of a line that share a baseline, and so move as one."""

    __slots__ = ("ascent", "descent")

    def __init__(self) -> None:
        self.ascent = -math.inf
        self.descent = -math.inf


class FlexLine:
    __slots__ = ("items", "hypothetical", "cross", "offset", "start_group", "end_group")

    def __init__(self, items: list[FlexItem], hypothetical: float) -> None:
        self.items = items
        self.hypothetical = hypothetical
        """The main size that its items and gaps take before they flex."""
        self.cross = 0.0
        self.offset = 0.0
        """Along the cross axis, from the content edge."""
        self.start_group: BaselineGroup | None = None
        self.end_group: BaselineGroup | None = None

    def group_of(self, item: FlexItem) -> BaselineGroup:
        if item.flexbox.cross_anchor(item.alignment, item.style):
            self.end_group = self.end_group or BaselineGroup()
            return self.end_group
        self.start_group = self.start_group or BaselineGroup()
        return self.start_group

    def lay_out_items(self) -> None:
        """§9.4.7 and §9.4.8: the line is as thick as its items need."""
        for item in self.items:
            item.lay_out()
            outer = item.outer_cross()
            if item.shares_baseline():
                group, ascent = self.group_of(item), item.ascent()
                group.ascent = max(group.ascent, ascent)
                group.descent = max(group.descent, outer - ascent)
                outer = group.ascent + group.descent
            if outer > self.cross:
                self.cross = outer


def collect_lines(flexbox: Flexbox) -> list[FlexLine]:
    """§9.2 and §9.3."""
    limit = math.inf
    if flexbox.wraps:
        frame = flexbox.frame
        height = frame.max_inner_height if frame.inner_height is None else frame.inner_height
        limit = height if flexbox.is_column else frame.inner_width
    lines: list[FlexLine] = []
    for child in flexbox.in_flow_children():
        item = ColumnItem(flexbox, child) if flexbox.is_column else RowItem(flexbox, child)
        outer = item.size + item.main_extra
        if lines and lines[-1].hypothetical + flexbox.main_gap + outer <= limit:
            lines[-1].items.append(item)
            lines[-1].hypothetical += flexbox.main_gap + outer
        else:
            lines.append(FlexLine([item], outer))
    return lines


def resolve_flexible_lengths(line: FlexLine, main_size: float) -> None:
    """§9.7: turn the items' hypothetical main sizes into those that fill the line."""
    free = main_size - line.hypothetical
    if not free:
        return
    grows = free > 0
    flexible = [item for item in line.items if _can_flex(item, grows)]
    for item in flexible:
        free += item.size - item.base
        if item.owes_minimum and not grows:
            item.apply_automatic_minimum()
    initial_free = free
    while flexible:
        _distribute(flexible, _usable_space(flexible, free, initial_free, grows), grows)
        violation = 0.0
        for item in flexible:
            violation += clamp(item.size, item.minimum, item.maximum) - item.size
        unfrozen: list[FlexItem] = []
        for item in flexible:
            size = clamp(item.size, item.minimum, item.maximum)
            if not violation or (size - item.size) * violation > 0:
                item.size = size
                free -= size - item.base
            else:
                unfrozen.append(item)
        flexible = unfrozen


def _can_flex(item: FlexItem, grows: bool) -> bool:
    return item.grow > 0 and item.base <= item.size if grows else item.shrink > 0 and item.base >= item.size


def _usable_space(items: list[FlexItem], free: float, initial_free: float, grows: bool) -> float:
    """Factors that add up to less than one take only that share of the space."""
    factors = 0.0
    for item in items:
        factors += item.grow if grows else item.shrink
    if factors < 1 and abs(initial_free * factors) < abs(free):
        free = snap(initial_free * factors)
    return free if (free > 0) == grows else 0.0


def _distribute(items: list[FlexItem], space: float, grows: bool) -> None:
    """Each item, from the last, takes its rounded share of what is left, so that the shares add up exactly."""
    total = 0.0
    fractions: list[float] = []
    for item in items:
        weight = min(item.grow, MAX_LENGTH) if grows else min(item.shrink, MAX_LENGTH) * item.base
        total += weight
        fractions.append(weight / total if weight else 0.0)
    for index in range(len(items) - 1, -1, -1):
        share = snap(space * fractions[index] + math.copysign(1 / 128, space))
        items[index].size = items[index].base + share
        space -= share
