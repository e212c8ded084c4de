"""What the algorithm knows of a flex item, in terms of the main and the cross axis."""

import math

from layoutlite.boxes.tree import Box
from layoutlite.css.values import AUTO, Length
from layoutlite.geometry import clamp
from layoutlite.layout.alignment import auto_margin_anchor, stretches
from layoutlite.layout.flex.container import Flexbox
from layoutlite.layout.fragments import BoxFragment


class FlexItem:
    """Main sizes are of the content box. `RowItem` and `ColumnItem` turn them into widths and heights."""

    __slots__ = (
        "flexbox", "box", "style", "edges", "grow", "shrink", "alignment", "stretches", "auto_cross_anchor",
        "main_inset", "main_before", "main_after", "auto_before", "auto_after", "main_extra", "cross_before",
        "cross_margins", "base", "is_content_based", "minimum", "maximum", "owes_minimum", "size", "fragment",
    )  # fmt: skip

    fragment: BoxFragment

    def __init__(self, flexbox: Flexbox, box: Box) -> None:
        style = box.style
        edges = flexbox.context.edges(style, flexbox.width or 0.0)
        self.flexbox = flexbox
        self.box = box
        self.style = style
        self.edges = edges
        self.grow = style.box_flex if flexbox.is_legacy else style.flex_grow
        self.shrink = style.box_flex if flexbox.is_legacy else style.flex_shrink
        self.alignment = flexbox.alignment(style)

        margin = edges.margin
        ltr = flexbox.style.direction == "ltr"
        start, end = (style.margin_left, style.margin_right) if ltr else (style.margin_right, style.margin_left)
        before = margin.left if ltr else margin.right
        if flexbox.is_column:
            self.main_inset = edges.inset.vertical
            self.main_before, self.main_after = margin.top, margin.bottom
            self.auto_before, self.auto_after = style.margin_top is AUTO, style.margin_bottom is AUTO
            self.cross_before, self.cross_margins = before, margin.horizontal
            self.auto_cross_anchor = auto_margin_anchor(start, end)
        else:
            self.main_inset = edges.inset.horizontal
            self.main_before, self.main_after = before, margin.horizontal - before
            self.auto_before, self.auto_after = start is AUTO, end is AUTO
            self.cross_before, self.cross_margins = margin.top, margin.vertical
            self.auto_cross_anchor = auto_margin_anchor(style.margin_top, style.margin_bottom)
        self.main_extra = self.main_inset + self.main_before + self.main_after

        cross_size = style.width if flexbox.is_column else style.height
        self.stretches = cross_size.keyword == "stretch" or (
            cross_size is AUTO and self.auto_cross_anchor is None and stretches(self.alignment)
        )
        self.base = 0.0
        self.is_content_based = False
        """Whether the base size came from the content."""
        self.minimum = 0.0
        self.maximum = math.inf
        self.owes_minimum = False
        """The automatic minimum is yet to be found. It is at most the base size, so only shrinking needs it."""
        self.size = 0.0
        """The hypothetical main size, and then the flexed one."""

    def find_hypothetical_size(self, preferred: Length, minimum: Length) -> None:
        """§9.2.3, given the item's size and minimum size properties along the main axis."""
        basis = self.style.flex_basis
        if basis is AUTO:
            basis = preferred
        size = self.resolve_main(basis)
        self.is_content_based = size is None or basis.keyword.endswith("content")
        self.base = self.content_based_size() if size is None else size
        if minimum is AUTO and not self.flexbox.is_legacy and not self.style.is_scroll_container():
            if basis is preferred and (size is not None or self.style.aspect_ratio is None):
                self.owes_minimum = True
            else:
                self.apply_automatic_minimum()
        self.size = clamp(self.base, self.minimum, self.maximum)

    def apply_automatic_minimum(self) -> None:
        """§4.5."""
        self.owes_minimum = False
        limit = min(self.specified_size_suggestion(), self.maximum)
        if limit > self.minimum:
            self.minimum = max(self.minimum, min(limit, self.content_size_suggestion()))

    def outer_cross(self) -> float:
        return (self.fragment.width if self.flexbox.is_column else self.fragment.height) + self.cross_margins

    def shares_baseline(self) -> bool:
        return self.auto_cross_anchor is None and self.alignment.position.endswith("baseline")

    def resolve_main(self, length: Length) -> float | None:
        """A size along the main axis; None if it is left to the content."""
        raise NotImplementedError

    def content_based_size(self) -> float:
        raise NotImplementedError

    def specified_size_suggestion(self) -> float:
        """Infinite if there is none."""
        raise NotImplementedError

    def content_size_suggestion(self) -> float:
        raise NotImplementedError

    def lay_out(self) -> None:
        """Make the fragment, at the flexed main size and the hypothetical cross size (§9.4.7)."""
        raise NotImplementedError

    def fit_to_line(self, line_cross: float) -> None:
        """Give the fragment its used cross size (§9.4.11)."""
        raise NotImplementedError

    def ascent(self) -> float:
        """From the margin edge at the cross start to the baseline that it is aligned by."""
        raise NotImplementedError
