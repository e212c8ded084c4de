"""A node as a reader sees it, with the cues that segmentation reads."""

from typing import Final

from layoutlite import Color, Node, Rect, Style
from vips.segmentation.traits import CONTROL, HEADING, LINK, LIST, RULE

FAR: Final = 1e12


class Tally:
    """How much content some nodes have, and the edges around it."""

    def __init__(self) -> None:
        self.left = self.top = FAR
        self.right = self.bottom = -FAR
        self.atoms = 0
        """Text nodes and replaced elements."""
        self.characters = 0
        """Without white space."""
        self.link_characters = 0
        self.headings = 0
        self.lists = 0
        self.image_area = 0.0
        self.held = 0
        """The traits of all that is in it."""

    @property
    def width(self) -> float:
        return max(self.right - self.left, 0.0)

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 0.0)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def link_share(self) -> float:
        return self.link_characters / self.characters if self.characters else 0.0

    @property
    def rect(self) -> Rect:
        return Rect(self.left, self.top, self.width, self.height) if self.left < FAR else Rect(0.0, 0.0, 0.0, 0.0)

    def cover(self, left: float, top: float, right: float, bottom: float) -> None:
        if left < self.left:
            self.left = left
        if top < self.top:
            self.top = top
        if right > self.right:
            self.right = right
        if bottom > self.bottom:
            self.bottom = bottom

    def cover_rect(self, rect: Rect) -> None:
        x, y, width, height = rect
        self.cover(x, y, x + width, y + height)

    def add(self, node: "VisualNode") -> None:
        self.cover(node.left, node.top, node.right, node.bottom)
        self.atoms += node.atoms
        self.characters += node.characters
        self.link_characters += node.link_characters
        self.headings += node.headings
        self.lists += node.lists
        self.image_area += node.image_area
        self.held |= node.held | node.traits


class VisualNode(Tally):
    """Its edges are around its own box and its content, which may lie outside that box."""

    def __init__(self, node: Node, style: Style, background: Color, index: int) -> None:
        super().__init__()
        self.node = node
        self.tag = node.tag
        self.style = style
        self.background = background
        """The colour behind its content, which may be an ancestor's."""
        self.index = index
        """Its rank in document order."""
        self.traits = 0
        """Its own, with those of the nodes that it merely wraps."""
        self.around: int | None = None
        """Those of its ancestors, once a cue has asked."""
        self.parent: VisualNode | None = None
        self.rank = 0
        """Its place among its parent's children."""
        self.parts: list[VisualNode] = NO_NODES
        """Its visible children, with the boxes that hold nothing."""
        self.children: list[VisualNode] = NO_NODES
        """Its valid children: those with content."""
        self.is_text = node.tag == "#text"
        self.is_replaced = False
        self.is_inline = self.is_text or style.display == "inline"
        self.is_virtual_text = self.is_text
        """Text, or an inline element of nothing but text."""
        self.is_lines = self.is_text
        """Whether it holds nothing but one run of text, as a paragraph does."""
        self.is_overlay = False
        """Whether it was taken out of the page's tree, to be the root of its own."""
        self.holds_overlay = False
        """Whether an overlay was taken out of it."""
        self.font_size = style.font_size
        """With `font_weight`, that of its child with the most text."""
        self.font_weight = style.font_weight
        self.has_one_font = True
        self.opens_with_heading = False
        self.first_font_size = 0.0
        """That of its first text."""

    @property
    def is_valid(self) -> bool:
        return self.atoms > 0

    @property
    def holds_rule(self) -> bool:
        return bool((self.held | self.traits) & RULE)

    @property
    def core(self) -> "VisualNode":
        """What is left of it without its wrappers."""
        node = self
        while len(node.children) == 1:
            node = node.children[0]
        return node

    def adopt(self, parts: "list[VisualNode]") -> None:
        count = 0
        for part in parts:
            part.parent = self
            if part.atoms:
                part.rank = count
                count += 1
                self.add(part)
            else:
                self.held |= (part.held | part.traits) & RULE
        self.parts = parts
        self.children = parts if count == len(parts) else [part for part in parts if part.atoms]
        if count:
            self._take_on_text()
            self._take_on_traits()

    def has_font_of(self, other: "VisualNode") -> bool:
        return self.font_size == other.font_size and self.font_weight == other.font_weight

    def _take_on_text(self) -> None:
        longest: VisualNode | None = None
        is_lines = True
        for child in self.children:
            is_lines = is_lines and child.is_virtual_text
            if child.characters:
                if longest is None:
                    longest, self.first_font_size = child, child.first_font_size
                self.has_one_font = self.has_one_font and child.has_one_font and child.has_font_of(longest)
                if child.characters > longest.characters:
                    longest = child
        if longest is not None:
            self.font_size, self.font_weight = longest.font_size, longest.font_weight
        self.is_virtual_text = is_lines and self.is_inline
        self.is_lines = is_lines or (len(self.children) == 1 and self.children[0].is_lines)

    def _take_on_traits(self) -> None:
        own, first = self.traits, self.children[0]
        if own & (LINK | CONTROL):
            self.link_characters = self.characters
        if own & HEADING:
            self.headings = 1
        if own & LIST:
            self.lists = max(self.lists, 1)
        self.opens_with_heading = bool(own & HEADING) or first.opens_with_heading
        if len(self.children) == 1:
            self.traits |= first.traits
            self.held = first.held | (self.held & RULE)


NO_NODES: Final[list[VisualNode]] = []
"""Shared by all leaves, and so never changed."""


def total(nodes: list[VisualNode]) -> Tally:
    if len(nodes) == 1:
        return nodes[0]
    tally = Tally()
    for node in nodes:
        tally.add(node)
    return tally


def outermost(nodes: list[VisualNode]) -> list[VisualNode]:
    """The fewest and highest nodes that hold the same content as these, and so no overlay, in document order."""
    found: dict[VisualNode, None] = {}
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        if node.holds_overlay:
            waiting += node.children
        else:
            found[node] = None
    held: dict[VisualNode, int] = {}
    waiting = list(found)
    while waiting:
        parent = waiting.pop().parent
        if parent is not None and not parent.holds_overlay:
            held[parent] = held.get(parent, 0) + 1
            if held[parent] == len(parent.children):
                found[parent] = None
                waiting.append(parent)
    return sorted([node for node in found if node.parent not in found], key=document_order)


def document_order(node: VisualNode) -> int:
    return node.index
