"""The flex layout algorithm (css-flexbox-1 §9)."""

from layoutlite.boxes.tree import FlexContainer
from layoutlite.layout.alignment import baseline_of
from layoutlite.layout.context import Context, Frame
from layoutlite.layout.flex.align import align_lines, line_baseline, place_items, static_position
from layoutlite.layout.flex.container import Flexbox
from layoutlite.layout.flex.lines import FlexLine, collect_lines, resolve_flexible_lengths
from layoutlite.layout.fragments import BoxFragment, Placed


def layout_flex(context: Context, box: FlexContainer, frame: Frame) -> BoxFragment:
    flexbox = Flexbox(context, box, frame, frame.inner_width)
    lines = collect_lines(flexbox)  # §9.2, §9.3
    longest = longest_line(lines)
    main_size = frame.used_inner_height(longest) if flexbox.is_column else frame.inner_width
    thickness = size_lines(flexbox, lines, main_size)  # §9.7, §9.4

    children: list[Placed] = []
    fragment = frame.fragment(box, longest if flexbox.is_column else thickness, children)
    inner_height = fragment.height - frame.edges.inset.vertical
    if lines:
        _fill_cross_size(flexbox, lines, thickness, frame.inner_width if flexbox.is_column else inner_height)
        placed = [place_items(flexbox, line, main_size) for line in lines]  # §9.5, §9.6
        first, last = (-1, 0) if flexbox.wraps_reversed else (0, -1)
        fragment.first_baseline = line_baseline(flexbox, lines[first], placed[first], False)
        fragment.last_baseline = line_baseline(flexbox, lines[last], placed[last], True)
        if box.style.is_scroll_container():  # its baselines stay within it
            fragment.first_baseline, fragment.last_baseline = baseline_of(fragment, False), baseline_of(fragment, True)
        for placed_items in placed:
            children.extend(placed_items)
    if len(children) < len(box.children):
        children += [static_position(flexbox, it, inner_height) for it in box.children if it.style.is_out_of_flow()]
    return fragment


def longest_line(lines: list[FlexLine]) -> float:
    longest = 0.0
    for line in lines:
        longest = max(longest, line.hypothetical)
    return longest


def size_lines(flexbox: Flexbox, lines: list[FlexLine], main_size: float) -> float:
    """Flex the items and lay them out. Returns the cross size that the lines and their gaps need."""
    thickness = flexbox.cross_gap * max(len(lines) - 1, 0)
    for line in lines:
        resolve_flexible_lengths(line, main_size)
        line.lay_out_items()
        thickness += line.cross
    return thickness


def _fill_cross_size(flexbox: Flexbox, lines: list[FlexLine], thickness: float, cross_size: float) -> None:
    """Fit the lines to the container, and stretch items to their lines (§9.4.8 to §9.4.11)."""
    if flexbox.wraps:
        align_lines(flexbox, lines, cross_size - thickness)
    else:
        lines[0].cross = cross_size
    for line in lines:
        for item in line.items:
            item.fit_to_line(line.cross)
