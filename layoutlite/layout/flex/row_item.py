"""An item of a row, whose main size is its width."""

import math

from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import Box, Replaced
from layoutlite.css.values import AUTO, CONTENT, FIT_CONTENT, MAX_CONTENT, MIN_CONTENT, NONE, Length
from layoutlite.geometry import clamp
from layoutlite.layout.alignment import baseline_of
from layoutlite.layout.context import Constraints, Frame, Widths
from layoutlite.layout.flex.container import Flexbox
from layoutlite.layout.flex.item import FlexItem
from layoutlite.layout.heights import layout_at_height
from layoutlite.layout.sizing import (
    preferred_ratio,
    ratio_width,
    resolve_width,
    set_heights,
    width_bounds,
    width_from_height,
)


class RowItem(FlexItem):
    __slots__ = ("heights", "room")

    def __init__(self, flexbox: Flexbox, box: Box) -> None:
        super().__init__(flexbox, box)
        style = box.style
        self.heights = Frame(self.edges)
        """Its height and the bounds on it, as far as they are known before layout."""
        set_heights(self.heights, style, flexbox.percent_height)
        if self.stretches and flexbox.line_cross is not None:
            self.heights.inner_height = self._stretched_height(flexbox.line_cross)
        self.room = math.inf if flexbox.width is None else flexbox.width - self.main_extra
        if style.min_width is not AUTO or style.max_width is not NONE or isinstance(box, Table):
            self.minimum, self.maximum = width_bounds(
                flexbox.context, box, self.edges, flexbox.width, self.room, self.heights.inner_height
            )
        self.find_hypothetical_size(style.width, style.min_width)

    def resolve_main(self, length: Length) -> float | None:
        if length is AUTO or length is CONTENT:
            return None
        if length is MIN_CONTENT or length is MAX_CONTENT:
            widths = self.content_widths()
            return widths.minimum if length is MIN_CONTENT else widths.maximum
        if length is FIT_CONTENT:
            return self.content_widths().fit(self.room)
        flexbox = self.flexbox
        return resolve_width(
            flexbox.context, self.box, length, self.edges, flexbox.width, self.room, self.heights.inner_height
        )

    def content_widths(self) -> Widths:
        """With a preferred ratio, they follow from the height or its bounds."""
        context, box = self.flexbox.context, self.box
        if preferred_ratio(box) is None:
            return context.content_widths(box, self.heights.inner_height)
        if self.heights.inner_height is not None:
            width = width_from_height(box, self.heights.inner_height, self.edges)
            return Widths(width, width)
        room = self.room if isinstance(box, Replaced) else math.inf
        return Widths(
            ratio_width(context, box, self.heights, None, 0.0, True),
            ratio_width(context, box, self.heights, None, room, True),
        )

    def content_based_size(self) -> float:
        widths = self.content_widths()
        return widths.fit(self.room) if self.flexbox.is_legacy else widths.maximum

    def specified_size_suggestion(self) -> float:
        box, length = self.box, self.style.width
        is_compressible = isinstance(box, Replaced) and box.is_control and box.compressible  # css-sizing §5.2.2
        if is_compressible and length.has_percent:
            width = resolve_width(self.flexbox.context, box, length, self.edges, 0.0, 0.0, None)
        else:
            width = self.resolve_main(length)
        return math.inf if width is None else width

    def content_size_suggestion(self) -> float:
        width = self.content_widths().minimum
        height = self.heights.inner_height
        if height is None or self.style.aspect_ratio is None or isinstance(self.box, Replaced):
            return width
        return max(width, self.flexbox.context.content_widths(self.box, height).minimum)

    def lay_out(self) -> None:
        line_cross = self.flexbox.line_cross
        space = self._constraints(line_cross if self.stretches else None)
        self.fragment = self.flexbox.context.layout(self.box, space)

    def fit_to_line(self, line_cross: float) -> None:
        if self.stretches and line_cross != self.flexbox.line_cross:
            self.fragment = layout_at_height(self.flexbox.context, self.fragment, self._constraints(line_cross))

    def ascent(self) -> float:
        return self.cross_before + baseline_of(self.fragment, self.alignment.position == "last baseline")

    def _stretched_height(self, line_cross: float) -> float:
        height = line_cross - self.cross_margins - self.edges.inset.vertical
        return clamp(height, self.heights.min_inner_height, self.heights.max_inner_height)

    def _constraints(self, line_cross: float | None) -> Constraints:
        flexbox = self.flexbox
        space = Constraints(flexbox.frame.inner_width, flexbox.percent_height, width=self.size + self.main_inset)
        if line_cross is not None:
            height = self._stretched_height(line_cross) + self.edges.inset.vertical
            if self.heights.grows_to_content or self.heights.shrinks_to_content:
                content = flexbox.context.layout(self.box, space).natural_height
                height = max(height, content) if self.heights.grows_to_content else min(height, content)
            space.height = height
            space.definite = not self.box.anonymous or flexbox.percent_height is not None
        return space
