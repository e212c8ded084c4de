"""The fragment tree, which is the result of layout.

A fragment knows its size but not its place, so a cached one can serve anywhere. It is not changed once returned.
"""

from layoutlite.boxes.tree import Box, TextItem
from layoutlite.geometry import Rect
from layoutlite.layout.edges import BoxEdges


class Fragment:
    __slots__ = ("width", "height")

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height


class Placed:
    """A fragment's top left corner, from that of its parent's border box, before any relative offset."""

    __slots__ = ("x", "y", "fragment")

    def __init__(self, x: float, y: float, fragment: Fragment) -> None:
        self.x = x
        self.y = y
        self.fragment = fragment


class BoxFragment(Fragment):
    """The border box of a box, or of its part on one line or in one column."""

    __slots__ = ("box", "edges", "children", "natural_height", "first_baseline", "last_baseline", "shift_x", "shift_y")

    def __init__(self, box: Box, width: float, height: float, edges: BoxEdges, children: list[Placed]) -> None:
        self.width = width
        self.height = height
        self.box = box
        self.edges = edges
        self.children = children
        self.natural_height = height
        """The border-box height that its content asks for, whatever its height properties say."""
        self.first_baseline: float | None = None
        """From the top border edge; None if it has no line."""
        self.last_baseline: float | None = None
        self.shift_x = 0.0
        """The offset of `position: relative`."""
        self.shift_y = 0.0

    def stretched(self, height: float, content_shift: float) -> "BoxFragment":
        """A copy of another height, with its content moved down, as a table cell's is."""
        children = self.children
        if content_shift:
            children = [Placed(child.x, child.y + content_shift, child.fragment) for child in children]
        copy = BoxFragment(self.box, self.width, height, self.edges, children)
        copy.natural_height = self.natural_height
        copy.first_baseline = None if self.first_baseline is None else self.first_baseline + content_shift
        copy.last_baseline = None if self.last_baseline is None else self.last_baseline + content_shift
        copy.shift_x, copy.shift_y = self.shift_x, self.shift_y
        return copy

    def containing_area(self, positioned: Box) -> Rect:
        """The containing block that it gives an absolutely positioned descendant: by default its padding box."""
        return self.edges.border.inside(Rect(0.0, 0.0, self.width, self.height))


class Wrapper(BoxFragment):
    """Holds what an inline box moves, fades or contains without covering it, such as a float. It has no rectangle."""

    __slots__ = ()


class Line(Fragment):
    __slots__ = ("children", "baseline")

    def __init__(self, width: float, height: float, baseline: float, children: list[Placed]) -> None:
        self.width = width
        self.height = height
        self.baseline = baseline
        self.children = children


class TextFragment(Fragment):
    """The part of a text on one line, in one direction. It reaches from its font's ascent to its descent."""

    __slots__ = ("item", "text", "rtl")

    def __init__(self, width: float, height: float, item: TextItem, text: str, rtl: bool) -> None:
        self.width = width
        self.height = height
        self.item = item
        self.text = text
        """As it is shown, collapsed and transformed, in logical order."""
        self.rtl = rtl


class StaticPosition(Fragment):
    """Stands for an absolutely positioned box, which is laid out once the tree is whole (css-position §3.5.3).

    It is the rectangle that the box would have been aligned in. An anchor is the share of the free space that goes
    before the box: 0 for the left or top edge, 0.5 for the centre, 1 for the right or bottom edge.
    """

    __slots__ = ("box", "anchor_x", "anchor_y")

    def __init__(self, box: Box, width: float, height: float, anchor_x: float, anchor_y: float) -> None:
        self.width = width
        self.height = height
        self.box = box
        self.anchor_x = anchor_x
        self.anchor_y = anchor_y
