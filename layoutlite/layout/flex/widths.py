"""The intrinsic widths of a flex container, as Chromium finds them in place of css-flexbox-1 §9.9."""

from layoutlite.boxes.tree import FlexContainer
from layoutlite.css.values import AUTO
from layoutlite.layout.context import Context, Frame, Widths
from layoutlite.layout.flex.container import Flexbox
from layoutlite.layout.flex.layout import longest_line, size_lines
from layoutlite.layout.flex.lines import collect_lines
from layoutlite.layout.flex.row_item import RowItem
from layoutlite.layout.sizing import contribution, set_heights


def flex_widths(context: Context, box: FlexContainer, inner_height: float | None) -> Widths:
    frame = Frame(context.edges(box.style, 0.0))
    set_heights(frame, box.style, None)
    if inner_height is not None:
        frame.inner_height = frame.percent_height = inner_height
    flexbox = Flexbox(context, box, frame, None)
    return _column_widths(flexbox) if flexbox.is_column else _row_widths(flexbox)


def _row_widths(flexbox: Flexbox) -> Widths:
    children = flexbox.in_flow_children()
    minimum = maximum = flexbox.main_gap * max(len(children) - 1, 0)
    widest = 0.0
    for child in children:
        if child.style.flex_basis is AUTO and flexbox.line_cross is None:  # the base size is the contribution
            widths = flexbox.context.contribution(child, flexbox.percent_height)
            minimum += widths.minimum
            maximum += widths.maximum
        else:
            item = RowItem(flexbox, child)
            widths = _contribution(item)
            minimum += _reachable_width(item, widths.minimum)
            maximum += _reachable_width(item, widths.maximum)
        widest = max(widest, widths.minimum)
    minimum = widest if flexbox.wraps else max(minimum, 0.0)
    return Widths(minimum, max(minimum, maximum))


def _contribution(item: RowItem) -> Widths:
    """An item that stretches to a definite height is measured at that height."""
    flexbox, height = item.flexbox, item.heights.inner_height
    if not item.stretches or height is None:
        return flexbox.context.contribution(item.box, flexbox.percent_height)
    return contribution(flexbox.context, item.box, flexbox.percent_height, height + item.edges.inset.vertical)


def _reachable_width(item: RowItem, contribution: float) -> float:
    """An item that cannot flex from a definite base size towards its contribution stays where it is."""
    base = item.base + item.main_extra
    is_stuck = (base < contribution and not item.grow) or (base > contribution and not item.shrink)
    return item.size + item.main_extra if is_stuck and not item.is_content_based else contribution


def _column_widths(flexbox: Flexbox) -> Widths:
    minimum = maximum = 0.0
    for child in flexbox.in_flow_children():
        widths = flexbox.context.contribution(child, flexbox.percent_height)
        minimum, maximum = max(minimum, widths.minimum), max(maximum, widths.maximum)
    if flexbox.wraps:  # §9.9.2: lay it out, with each item at its max-content width
        lines = collect_lines(flexbox)
        if len(lines) > 1:
            maximum = size_lines(flexbox, lines, flexbox.frame.used_inner_height(longest_line(lines)))
    return Widths(minimum, max(minimum, maximum))
