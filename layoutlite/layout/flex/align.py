"""Where lines and items go (§9.5, §9.6), and what follows from that: baselines and static positions."""

from layoutlite.boxes.tree import Box
from layoutlite.css.values import Alignment
from layoutlite.geometry import snap
from layoutlite.layout.alignment import aligned_offset, baseline_of, distribute, stretches
from layoutlite.layout.flex.container import Flexbox, content_anchor
from layoutlite.layout.flex.item import FlexItem
from layoutlite.layout.flex.lines import FlexLine
from layoutlite.layout.fragments import BoxFragment, Placed, StaticPosition


def align_lines(flexbox: Flexbox, lines: list[FlexLine], free: float) -> None:
    """§9.4.9 and §9.6.16, for a container that wraps."""
    alignment = flexbox.style.align_content
    if free > 0 and stretches(alignment):
        for index, line in enumerate(lines):
            line.cross += snap(free * (index + 1) / len(lines)) - snap(free * index / len(lines))
        free = 0.0
    anchor = content_anchor(alignment.position, flexbox.wraps_reversed)
    offset, between = _spread(alignment, free, len(lines), anchor)
    for line in lines[::-1] if flexbox.wraps_reversed else lines:
        line.offset = offset
        offset += line.cross + flexbox.cross_gap + between


def place_items(flexbox: Flexbox, line: FlexLine, main_size: float) -> list[Placed]:
    """Place a line's items, which keep their order in the result."""
    items = line.items[::-1] if flexbox.is_reversed else line.items
    free = main_size - flexbox.main_gap * (len(items) - 1)
    auto_margins = 0
    for item in items:
        free -= item.size + item.main_extra
        auto_margins += item.auto_before + item.auto_after
    main = between = auto_margin = 0.0
    if free > 0 and auto_margins:
        auto_margin = snap(free / auto_margins)
    elif free:
        main, between = _spread(flexbox.justification(), free, len(items), flexbox.main_anchor())

    placed: list[Placed] = []
    for item in items:
        main += item.main_before + (auto_margin if item.auto_before else 0.0)
        cross = line.offset + _cross_offset(item, line) + item.cross_before
        inline, block = (cross, main) if flexbox.is_column else (main, cross)
        placed.append(_place(flexbox, inline, block, item.fragment))
        main += item.size + item.main_inset + item.main_after + (auto_margin if item.auto_after else 0.0)
        main += flexbox.main_gap + between
    return placed[::-1] if flexbox.is_reversed else placed


def line_baseline(flexbox: Flexbox, line: FlexLine, placed: list[Placed], is_last: bool) -> float:
    """§8.5: that which the items of a row share, or else that of the line's first or last item."""
    if not flexbox.is_column:
        top = flexbox.frame.edges.inset.top + line.offset
        if line.end_group is not None and (is_last or line.start_group is None):
            return top + line.cross - line.end_group.descent
        if line.start_group is not None:
            return top + line.start_group.ascent
    index = -1 if is_last != flexbox.is_reversed else 0
    return placed[index].y + baseline_of(line.items[index].fragment, is_last)


def static_position(flexbox: Flexbox, box: Box, inner_height: float) -> Placed:
    """§4.1: an absolutely positioned child is aligned as if it were the only item."""
    alignment = flexbox.alignment(box.style)
    main, cross = flexbox.main_anchor(), flexbox.cross_anchor(alignment, box.style)
    if alignment.position.endswith("baseline"):
        cross = 0.0 if alignment.position == "baseline" else 1.0
    inline, block = (cross, main) if flexbox.is_column else (main, cross)
    frame = flexbox.frame
    anchor_x = 1.0 - inline if flexbox.style.direction == "rtl" else inline
    position = StaticPosition(box, frame.inner_width, inner_height, anchor_x, block)
    return Placed(frame.edges.inset.left, frame.edges.inset.top, position)


def _spread(alignment: Alignment, free: float, count: int, anchor: float) -> tuple[float, float]:
    if alignment.position == "space-between" and (free < 0 or count == 1):  # it falls back on `flex-start`
        return snap(free * anchor), 0.0
    return distribute(alignment, free, count, anchor)


def _cross_offset(item: FlexItem, line: FlexLine) -> float:
    """Of an item's margin box in its line (§9.6.13, §9.6.14)."""
    if item.shares_baseline():
        group = line.group_of(item)
        return (group.ascent if group is line.start_group else line.cross - group.descent) - item.ascent()
    free = line.cross - item.outer_cross()
    if not free:
        return 0.0
    if item.auto_cross_anchor is not None:
        return snap(max(free, 0.0) * item.auto_cross_anchor)
    return aligned_offset(free, item.flexbox.cross_anchor(item.alignment, item.style), item.alignment)


def _place(flexbox: Flexbox, inline: float, block: float, fragment: BoxFragment) -> Placed:
    frame = flexbox.frame
    if flexbox.style.direction == "rtl":
        inline = frame.inner_width - inline - fragment.width
    return Placed(frame.edges.inset.left + inline, frame.edges.inset.top + block, fragment)
