"""A fieldset: a legend set into the top border, over a box with the rest (HTML §15.3.12)."""

from layoutlite.boxes.tree import Box, Fieldset
from layoutlite.geometry import Rect, snap
from layoutlite.layout.alignment import auto_margin_anchor, inline_anchor
from layoutlite.layout.context import Constraints, Context, Frame, Widths
from layoutlite.layout.fragments import BoxFragment, Placed


class FieldsetFragment(BoxFragment):
    __slots__ = ("legend_depth",)

    legend_depth: float
    """How far the legend reaches below the top border."""

    def containing_area(self, positioned: Box) -> Rect:
        area = super().containing_area(positioned)
        return Rect(area.x, area.y + self.legend_depth, area.width, max(area.height - self.legend_depth, 0.0))


def layout_fieldset(context: Context, box: Fieldset, frame: Frame) -> BoxFragment:
    children: list[Placed] = []
    depth = 0.0
    if box.legend is not None:
        legend = context.layout(box.legend, Constraints(frame.inner_width, frame.percent_height, shrink=True))
        y = snap(max(frame.edges.border.top - legend.height, 0.0) / 2)
        children.append(Placed(_legend_x(box, frame, legend), y, legend))
        depth = max(y + legend.height + legend.edges.margin.bottom - frame.edges.border.top, 0.0)

    space = Constraints(frame.inner_width, None, width=frame.inner_width, definite=frame.percent_height is not None)
    content = context.layout(box.content, space)
    if "size" in box.style.contain:
        natural_height = box.style.contain_intrinsic_height or 0.0
        height = frame.used_inner_height(natural_height)
    else:
        natural_height = depth + content.height
        height = max(frame.used_inner_height(natural_height), depth)
    space.height = max(height - depth, 0.0)
    if frame.inner_height is not None or space.height < content.height:
        content = context.layout(box.content, space)

    inset = frame.edges.inset
    top = inset.top + depth
    children.append(Placed(inset.left, top, content))
    fragment = FieldsetFragment(box, frame.width, height + inset.vertical, frame.edges, children)
    fragment.legend_depth = depth
    fragment.natural_height = natural_height + inset.vertical
    fragment.shift_x, fragment.shift_y = frame.shift_x, frame.shift_y
    fragment.first_baseline = None if content.first_baseline is None else top + content.first_baseline
    fragment.last_baseline = None if content.last_baseline is None else top + content.last_baseline
    return fragment


def fieldset_widths(context: Context, box: Fieldset, inner_height: float | None) -> Widths:
    content = context.content_widths(box.content, inner_height)
    if box.legend is None:
        return content
    legend = context.contribution(box.legend, inner_height)
    return Widths(max(content.minimum, legend.minimum), max(content.maximum, legend.maximum))


def _legend_x(box: Fieldset, frame: Frame, legend: BoxFragment) -> float:
    style, margin = legend.box.style, legend.edges.margin
    free = frame.inner_width - legend.width - margin.horizontal
    anchor = auto_margin_anchor(style.margin_left, style.margin_right)
    if free < 0:
        anchor = 1.0 if box.style.direction == "rtl" else 0.0
    elif anchor is None:
        anchor = inline_anchor(style.justify_self, box.style, style)
    return frame.edges.inset.left + margin.left + snap(free * anchor)
