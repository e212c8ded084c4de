"""The page as a reader sees it: the tree of visible nodes, with the cues that segmentation reads."""

from bisect import bisect_left
from typing import Final

from layoutlite import Color, Node, Page, Rect, Style

WHITE: Final = Color(255.0, 255.0, 255.0)
FRAMES: Final = frozenset({"iframe", "frame"})


class VisualNode:
    __slots__ = (
        "node", "tag", "style", "background", "index", "parent", "parts", "children", "rect", "is_text", "is_replaced",
        "is_inline", "is_virtual_text", "holds_rule", "characters", "font_size", "font_weight", "has_one_font",
    )  # fmt: skip

    def __init__(self, node: Node, style: Style, background: Color, rect: Rect, index: int) -> None:
        self.node = node
        self.tag = node.tag
        self.style = style
        self.background = background
        """The colour behind its content, which may be an ancestor's."""
        self.index = index
        """Its rank in document order."""
        self.parent: VisualNode | None = None
        self.parts: list[VisualNode] = []
        """Its visible children, with the boxes that hold nothing."""
        self.children: list[VisualNode] = []
        """Its valid children: those with content."""
        self.rect = rect
        """What is visible of it and of its content, which may lie outside its box."""
        self.is_text = node.tag == "#text"
        self.is_replaced = False
        self.is_inline = self.is_text or style.display == "inline"
        self.is_virtual_text = self.is_text
        """Text, or an inline element of nothing but text."""
        self.holds_rule = node.tag == "hr"
        self.characters = 0
        """Without white space."""
        self.font_size = style.font_size
        """With `font_weight`, that of its child with the most text."""
        self.font_weight = style.font_weight
        self.has_one_font = True

    @property
    def is_valid(self) -> bool:
        return self.is_text or self.is_replaced or bool(self.children)

    def adopt(self, parts: "list[VisualNode]") -> None:
        self.parts = parts
        children = self.children = [part for part in parts if part.is_valid]
        for part in parts:
            part.parent = self
            self.holds_rule = self.holds_rule or part.holds_rule
        texts = [child for child in children if child.characters]
        if texts:
            longest = max(texts, key=lambda child: child.characters)
            self.characters = sum([child.characters for child in texts])
            self.font_size, self.font_weight = longest.font_size, longest.font_weight
            self.has_one_font = all(child.has_one_font and child.has_font_of(longest) for child in texts)
        self.is_virtual_text = self.is_inline and bool(children) and all(child.is_virtual_text for child in children)

    def has_font_of(self, other: "VisualNode") -> bool:
        return self.font_size == other.font_size and self.font_weight == other.font_weight


class VisualPage:
    def __init__(self, page: Page) -> None:
        self._rules: list[tuple[float, float]] = []
        """The centres of the `hr` elements, as y and x."""
        self._count = 0
        root = self._element(page.root, WHITE)
        self.root = root or VisualNode(page.root, page.root.computed, WHITE, Rect(0.0, 0.0, 0.0, 0.0), 0)
        self._rules.sort()

    def has_rule_in(self, band: Rect) -> bool:
        first, end = bisect_left(self._rules, (band.y, 0.0)), bisect_left(self._rules, (band.bottom, 0.0))
        return any(band.x <= x <= band.right for _, x in self._rules[first:end])

    def _make(self, node: Node, style: Style, background: Color, rect: Rect) -> VisualNode:
        self._count += 1
        return VisualNode(node, style, background, rect, self._count)

    def _text(self, node: Node, style: Style, background: Color) -> VisualNode | None:
        characters = len("".join(node.text.split()))
        rect = node.visible_rect if characters else None
        if rect is None:
            return None
        text = self._make(node, style, background, rect)
        text.characters = characters
        return text

    def _element(self, node: Node, behind: Color) -> VisualNode | None:
        style = node.computed
        if style.display == "none":
            return None
        rect = node.visible_rect
        background = _over(style.background_color, behind) if rect is not None else behind
        visual = self._make(node, style, background, rect or Rect(0.0, 0.0, 0.0, 0.0))
        parts = []
        if not node.is_replaced or node.tag in FRAMES:
            for child in node.children:
                part = (
                    self._text(child, style, background) if child.tag == "#text" else self._element(child, background)
                )
                if part is not None:
                    parts.append(part)
        if node.is_replaced and not any(part.is_valid for part in parts):
            visual.is_replaced = True
            return None if rect is None else visual
        if node.tag == "hr" and (rect := rect or node.rect) is not None:
            self._rules.append((rect.center[1], rect.center[0]))
        if rect is None and not parts:
            return None
        visual.adopt(parts)
        visual.rect = Rect.around([part.rect for part in visual.children or parts] + ([] if rect is None else [rect]))
        return visual


def outermost(nodes: list[VisualNode]) -> list[VisualNode]:
    """The fewest and highest nodes that hold the same content as these, in document order."""
    found = dict.fromkeys(nodes)
    held: dict[VisualNode, int] = {}
    waiting = list(nodes)
    while waiting:
        parent = waiting.pop().parent
        if parent is not None:
            held[parent] = held.get(parent, 0) + 1
            if held[parent] == len(parent.children):
                found[parent] = None
                waiting.append(parent)
    return sorted([node for node in found if node.parent not in found], key=lambda node: node.index)


def _over(color: Color, behind: Color) -> Color:
    if color.alpha == 0:
        return behind
    red, green, blue = [
        round(color[channel] * color.alpha + behind[channel] * (1 - color.alpha)) for channel in (0, 1, 2)
    ]
    return Color(red, green, blue)
