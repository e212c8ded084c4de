"""An item of a column, whose main size is its height."""

import math

from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import Box, Replaced
from layoutlite.css.values import AUTO, NONE, Length
from layoutlite.layout.alignment import stretched_width
from layoutlite.layout.context import Constraints
from layoutlite.layout.flex.container import Flexbox
from layoutlite.layout.flex.item import FlexItem
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.heights import layout_at_height, uses_definite_height
from layoutlite.layout.sizing import height_from_width, preferred_ratio, resolve_height, width_bounds


class ColumnItem(FlexItem):
    __slots__ = ("width", "measured")

    def __init__(self, flexbox: Flexbox, box: Box) -> None:
        super().__init__(flexbox, box)
        style = box.style
        self.width: float | None = None
        """Of the border box, if the container imposes it."""
        self.measured: BoxFragment | None = None
        if flexbox.width is None:  # §9.9.2
            self.width = flexbox.context.contribution(box, flexbox.percent_height).maximum - self.cross_margins
        elif self.stretches and flexbox.line_cross is not None:
            self.width = self._stretched_width(flexbox.line_cross)
        if style.max_height is not NONE:
            maximum = self.resolve_main(style.max_height)
            self.maximum = math.inf if maximum is None else maximum
        if style.min_height is not AUTO:
            self.minimum = self._min_height()
        if isinstance(box, Table):
            self.minimum = max(self.minimum, self._measure().natural_height - self.main_inset)
        self.find_hypothetical_size(style.height, style.min_height)

    def resolve_main(self, length: Length) -> float | None:
        if length.keyword.endswith("content"):
            return self.content_based_size()
        height = resolve_height(length, self.style, self.edges, self.flexbox.percent_height)
        if height is not None and isinstance(self.box, Table):  # its own heights leave out its captions
            return height + _captions_height(self._measure())
        return height

    def content_based_size(self) -> float:
        fragment, inset = self._measure(), self.edges.inset
        if not self._has_own_ratio():
            return fragment.height - inset.vertical
        return height_from_width(self.box, fragment.width - inset.horizontal, self.edges)

    def specified_size_suggestion(self) -> float:
        height = self.resolve_main(self.style.height)
        return math.inf if height is None else height

    def content_size_suggestion(self) -> float:
        height = self._measure().height - self.main_inset
        if not self._has_own_ratio():
            return height
        flexbox = self.flexbox
        room = flexbox.frame.inner_width - self.cross_margins - self.edges.inset.horizontal
        low, high = width_bounds(flexbox.context, self.box, self.edges, flexbox.width, room, None)
        return min(height, height_from_width(self.box, max(low, high), self.edges))

    def lay_out(self) -> None:
        context, measured, space = self.flexbox.context, self.measured, self._flexed_constraints()
        if measured is None or not self._has_width_of(measured, space):
            self.fragment = context.layout(self.box, space)
        else:
            self.fragment = layout_at_height(context, measured, space)

    def fit_to_line(self, line_cross: float) -> None:
        flexbox = self.flexbox
        if not flexbox.wraps:
            return
        if self.stretches:
            self.width = self._stretched_width(line_cross)
            if self.width != self.fragment.width:
                self.lay_out()
        elif line_cross > flexbox.frame.inner_width:  # another item has made more room to fit the content in
            space = self._flexed_constraints()
            space.available_width = line_cross
            self.fragment = flexbox.context.layout(self.box, space)

    def ascent(self) -> float:
        """Across a column there are no baselines, so the left border edge stands for one."""
        return self.cross_before + (self.fragment.width if self.flexbox.style.direction == "rtl" else 0.0)

    def _has_own_ratio(self) -> bool:
        """One that its content knows nothing of."""
        return self.style.aspect_ratio is not None and not isinstance(self.box, Replaced)

    def _min_height(self) -> float:
        length = self.style.min_height
        minimum = self.resolve_main(length)
        return (resolve_height(length, self.style, self.edges, 0.0) or 0.0) if minimum is None else minimum

    def _measure(self) -> BoxFragment:
        if self.measured is None:
            space = self._constraints()
            space.measure = True
            self.measured = self.flexbox.context.layout(self.box, space)
        return self.measured

    def _has_width_of(self, measured: BoxFragment, space: Constraints) -> bool:
        """Whether its width stays as it was measured, once it has a height."""
        if self.width is not None:
            return self.width == measured.width
        if preferred_ratio(self.box) is not None:
            return False
        return not space.definite or not uses_definite_height(self.flexbox.context, self.box)

    def _stretched_width(self, line_cross: float) -> float:
        return stretched_width(self.flexbox.context, self.box, self.edges, self.flexbox.width, line_cross)

    def _constraints(self) -> Constraints:
        return Constraints(self.flexbox.frame.inner_width, self.flexbox.percent_height, shrink=True, width=self.width)

    def _flexed_constraints(self) -> Constraints:
        space = self._constraints()
        space.height = self.size + self.main_inset
        has_definite_base = not self.is_content_based or self._has_own_ratio()
        space.definite = has_definite_base or self.flexbox.percent_height is not None  # §9.8
        return space


def _captions_height(table: BoxFragment) -> float:
    height = 0.0
    for child in table.children:
        caption = child.fragment
        if isinstance(caption, BoxFragment) and caption.box.style.display == "table-caption":
            height += caption.height + caption.edges.margin.vertical
    return height
