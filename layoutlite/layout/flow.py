"""A block formatting context while it is being filled: the cursor, collapsing margins and floats.

Coordinates are those of the context's root, except in a `Placed`, which is relative to its container.
"""

import math

from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.layout.alignment import block_anchor, inline_anchor, text_anchor
from layoutlite.layout.context import Constraints, Context, Frame
from layoutlite.layout.floats import Floats
from layoutlite.layout.fragments import BoxFragment, Line, Placed, StaticPosition


class Margins:
    """A set of adjoining margins (CSS 2.1 §8.3.1)."""

    __slots__ = ("positive", "negative", "quirky", "drops_quirky")

    def __init__(self) -> None:
        self.positive = 0.0
        self.negative = 0.0
        self.quirky = 0.0
        self.drops_quirky = False
        """At the top of the body or of a cell, in quirks mode."""

    def add(self, margin: float, is_quirky: bool) -> None:
        if is_quirky:
            if not self.drops_quirky:
                self.quirky = max(self.quirky, margin)
        elif margin > self.positive:
            self.positive = margin
        elif margin < self.negative:
            self.negative = margin

    def collapsed(self) -> float:
        return (self.positive if self.positive > self.quirky else self.quirky) + self.negative

    def clear(self) -> None:
        self.positive = self.negative = self.quirky = 0.0
        self.drops_quirky = False


class Flow:
    """A container's top is not known while margins may still collapse with it. It waits here, with its floats."""

    __slots__ = (
        "floats",
        "y",
        "margins",
        "unsettled",
        "waiting_floats",
        "waiting_sides",
        "markers",
        "lines_left",
        "clamp_bottom",
    )

    def __init__(self, y: float) -> None:
        self.floats = Floats()
        self.y = y
        """The edge that the margins start from."""
        self.margins = Margins()
        self.unsettled: list[Container] = []
        self.waiting_floats: list[tuple[Container, BoxFragment, Placed]] = []
        self.waiting_sides = "none"
        """Theirs, as a value of `clear`."""
        self.markers: list[BoxFragment] = []
        """The list markers that the next line must make room for."""
        self.lines_left = math.inf
        """Under `line-clamp`; negative once a line is cut off."""
        self.clamp_bottom = 0.0

    def next_edge(self) -> float:
        return self.y + self.margins.collapsed()

    def make_room_for_markers(self, baseline: float) -> float:
        """How far content with this first baseline moves down, so that the waiting markers can stand on it."""
        ascent = max([marker.first_baseline or 0.0 for marker in self.markers])
        self.markers.clear()
        return max(ascent - baseline, 0.0)

    def holds_waiting_float(self, side: str) -> bool:
        """Whether a float that waits to be placed is on a side that `clear` names."""
        sides = self.waiting_sides
        return side != "none" and sides != "none" and (side == sides or side == "both" or sides == "both")

    def add_waiting_float(self, container: "Container", fragment: BoxFragment) -> Placed:
        """Its place is filled in when its container settles."""
        placed, side = Placed(0.0, 0.0, fragment), container.side(fragment.box.style.float_side)
        self.waiting_floats.append((container, fragment, placed))
        self.waiting_sides = side if self.waiting_sides in ("none", side) else "both"
        return placed

    def stop_waiting(self, empty: "Container") -> None:
        """Forget a finished container, unless a float in it needs its top. A page can start with thousands."""
        has_float = bool(self.waiting_floats) and self.waiting_floats[-1][0] is empty
        if self.unsettled[-1] is empty and not has_float:
            self.unsettled.pop()

    def settle(self) -> float:
        """End the collapsing of margins, as content does, and return where that content starts."""
        self.y = self.fix_tops() if self.unsettled else self.next_edge()
        self.margins.clear()
        return self.y

    def fix_tops(self) -> float:
        """Give the waiting containers their top edges, and place their floats. Returns the innermost top."""
        top = self.next_edge()
        first = 0
        for index, container in enumerate(self.unsettled):
            if container.clearance > top or container.must_clear:  # §9.5.2: this parts its margins from those before
                for outer in self.unsettled[first:index]:
                    outer.top = top if first else container.edge_before
                top, first = container.clearance, index
            container.top = top
            container.is_settled = True
        self.unsettled.clear()
        for container, fragment, placed in self.waiting_floats:
            final = container.place_float(fragment, container.top)
            placed.x, placed.y = final.x, final.y
        self.waiting_floats.clear()
        self.waiting_sides = "none"
        return top


class Container:
    """A block container in a flow, while it is being filled with blocks or with lines."""

    __slots__ = (
        "context", "flow", "floats", "style", "frame", "x", "left", "right", "top", "is_settled", "clearance",
        "must_clear", "edge_before", "children", "first_baseline", "last_baseline",
    )  # fmt: skip

    def __init__(self, context: Context, flow: Flow, style: Style, frame: Frame, x: float) -> None:
        self.context = context
        self.flow = flow
        self.floats = flow.floats
        self.style = style
        self.frame = frame
        self.x = x
        self.left = x + frame.edges.inset.left
        self.right = self.left + frame.inner_width
        self.top = 0.0
        """The top border edge, once it is settled."""
        self.is_settled = False
        self.clearance = -math.inf
        """The height that `clear` keeps its top from being above."""
        self.must_clear = False
        """The floats that it clears would move down with its margins, so those never get it past them."""
        self.edge_before = 0.0
        """Where the margins before its own come to."""
        self.children: list[Placed] = []
        self.first_baseline: float | None = None
        self.last_baseline: float | None = None

    def settle(self) -> float:
        """End the collapsing of margins, and return where the next line starts."""
        return self.flow.settle()

    def add_block(self, box: Box) -> Placed:
        """Lay out an in-flow block-level box at the cursor."""
        raise NotImplementedError

    def add_line(self, line: Line, x: float, y: float) -> Placed:
        """Put a line here, and the cursor below it."""
        flow = self.flow
        if flow.markers:
            y += flow.make_room_for_markers(line.baseline)
        flow.y = y + line.height
        flow.lines_left -= 1.0
        if flow.lines_left >= 0.0:
            flow.clamp_bottom = flow.y
            self.note_baselines(y - self.top + line.baseline, y - self.top + line.baseline)
        return Placed(x - self.x, y - self.top, line)

    def note_baselines(self, first: float | None, last: float | None) -> None:
        if self.first_baseline is None:
            self.first_baseline = first
        if last is not None:
            self.last_baseline = last

    def clear(self, style: Style) -> None:
        """Move the cursor below the floats that a `br` clears."""
        self.flow.y = max(self.flow.y, self.floats.clearance(self.side(style.clear)))

    def side(self, keyword: str) -> str:
        """The physical side that a value of `float` or `clear` means here."""
        if keyword.startswith("inline"):
            return "left" if (keyword == "inline-start") == (self.style.direction == "ltr") else "right"
        return keyword

    def layout_float(self, box: Box) -> BoxFragment:
        return self.context.layout(box, Constraints(self.frame.inner_width, self.frame.percent_height, shrink=True))

    def place_float(self, fragment: BoxFragment, y: float) -> Placed:
        """Place a float no higher than y, in a container that is settled."""
        style, margin = fragment.box.style, fragment.edges.margin
        if style.clear != "none":
            y = max(y, self.floats.clearance(self.side(style.clear)))
        width, height = fragment.width + margin.horizontal, fragment.height + margin.vertical
        x, y = self.floats.add(self.side(style.float_side), width, height, y, self.left, self.right)
        return Placed(x + margin.left - self.x, y + margin.top - self.top, fragment)

    def add_float(self, box: Box) -> Placed:
        """Place a float that is on no line."""
        fragment = self.layout_float(box)
        if self.is_settled:
            return self.place_float(fragment, self.flow.next_edge())
        return self.flow.add_waiting_float(self, fragment)

    def add_static_position(self, box: Box, is_indented: bool = True) -> Placed:
        """Mark where an absolutely positioned box that is on no line would have been."""
        style = box.style
        edge = max([self.flow.next_edge(), *[outer.clearance for outer in self.flow.unsettled]])
        left, right = self.left, self.right
        anchor = inline_anchor(style.justify_self, self.style, style)
        if style.was_inline:
            band = self.floats.band(edge, 0.0, left, right)
            indent = self.style.text_indent.resolve(self.frame.inner_width) if is_indented else 0.0
            left, right = (
                (band.left + indent, band.right) if self.style.direction == "ltr" else (band.left, band.right - indent)
            )
            left = right = left + (right - left) * text_anchor(self.style.text_align, self.style.direction)
        position = StaticPosition(box, right - left, 0.0, anchor, block_anchor(style.align_self))
        return Placed(left - self.x, edge - self.top if self.is_settled else 0.0, position)
