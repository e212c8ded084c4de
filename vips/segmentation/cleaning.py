"""The tree that the rounds work on: the nodes that a reader can see, with the overlays set aside."""

from bisect import bisect_left
from typing import Final

from layoutlite import Color, Node, Page, Style
from vips.segmentation import traits
from vips.segmentation.overlays import is_overlay, is_the_page
from vips.segmentation.traits import CONTROL, FILLED, IMAGE, PAINTED
from vips.segmentation.visual import Tally, VisualNode

WHITE: Final = Color(255.0, 255.0, 255.0)


class VisualPage:
    def __init__(self, page: Page, by_ink: bool) -> None:
        """With `by_ink`, a box that paints nothing is only as large as its content."""
        self.source = page
        self.overlays: list[VisualNode] = []
        self._by_ink = by_ink
        self._rules: list[tuple[float, float, float]] = []
        """The `hr` elements, each as its middle, left and right."""
        self._paints: dict[Style, int] = {}
        self._frames: set[Node] = set()
        """What would be overlays, if they were not the page itself."""
        self._nodes: list[VisualNode] = []
        """All that were made, in document order."""
        self.root = self._clean(page.root)
        self._frames = {overlay.node for overlay in self.overlays if is_the_page(overlay, self.root)}
        if self._frames:
            self.root = self._clean(page.root)
        self.content = Tally()
        """The root's content, without the backgrounds that stretch around it."""
        for child in self.root.core.children or [self.root.core]:
            self.content.add(child)

    def __del__(self) -> None:
        for node in self._nodes:
            node.parent = None

    def has_rule_between(self, above: Tally, below: Tally) -> bool:
        first, end = bisect_left(self._rules, (above.bottom,)), bisect_left(self._rules, (below.top,))
        left, right = min(above.left, below.left), max(above.right, below.right)
        return any(start <= right and left <= stop for _, start, stop in self._rules[first:end])

    def _clean(self, root: Node) -> VisualNode:
        self.overlays, self._rules = [], []
        visual = self._element(root, WHITE) or VisualNode(root, root.computed, WHITE, 0)
        self._rules.sort()
        return visual

    def _new(self, node: Node, style: Style, background: Color) -> VisualNode:
        visual = VisualNode(node, style, background, len(self._nodes) + 1)
        self._nodes.append(visual)
        return visual

    def _text(self, node: Node, parent: VisualNode) -> VisualNode | None:
        characters = len("".join(node.text.split()))
        rect = node.visible_rect if characters else None
        if rect is None:
            return None
        text = self._new(node, parent.style, parent.background)
        text.atoms, text.characters, text.first_font_size = 1, characters, text.font_size
        text.cover_rect(rect)
        return text

    def _element(self, node: Node, behind: Color) -> VisualNode | None:
        style = node.computed
        if style.display == "none":
            return None
        visual = self._new(node, style, behind)
        visual.traits = traits.of_markup(node.tag, node.attributes)
        is_replaced = node.is_replaced or node.tag == "img"  # one that is missing may be laid out as its alt text
        self._read_box(visual, is_replaced)
        if not is_replaced or node.tag == "iframe" or node.tag == "frame":
            visual.adopt(self._parts(visual))
        if is_replaced and not visual.atoms and visual.area:
            visual.is_replaced, visual.atoms = True, 1
            if not visual.traits & CONTROL:
                visual.traits |= IMAGE
                visual.image_area = visual.area
        if node.tag == "hr" and (rect := node.rect) is not None:
            self._rules.append((rect.center[1], rect.left, rect.right))
        return visual if visual.area or visual.parts or visual.holds_overlay else None

    def _read_box(self, visual: VisualNode, is_replaced: bool) -> None:
        style = visual.style
        paint = self._paints.get(style)
        if paint is None:
            paint = self._paints[style] = traits.of_paint(style)
        background = _over(style.background_color, visual.background)
        if background != visual.background:
            paint |= FILLED
        is_canvas = visual.tag == "html" or visual.tag == "body"
        rect = visual.node.visible_rect if paint or is_replaced or not self._by_ink else None
        if rect is not None:
            visual.background = background
            if not (is_canvas and self._by_ink):
                visual.traits |= paint
                visual.cover_rect(rect)

    def _parts(self, parent: VisualNode) -> list[VisualNode]:
        parts: list[VisualNode] = []
        for child in parent.node.children:
            part = self._text(child, parent) if child.tag == "#text" else self._element(child, parent.background)
            if part is None:
                continue
            if self._by_ink and self._is_overlay(part):
                self.overlays.append(part)
                part.is_overlay = parent.holds_overlay = True
                continue
            parent.holds_overlay = parent.holds_overlay or part.holds_overlay
            if self._by_ink and _is_idle_wrapper(part, parent):
                parts += part.parts
            else:
                parts.append(part)
        return parts

    def _is_overlay(self, node: VisualNode) -> bool:
        return not node.is_text and is_overlay(node, self.source.viewport) and node.node not in self._frames


def _is_idle_wrapper(node: VisualNode, parent: VisualNode) -> bool:
    """A `div` around blocks that has no name and no effect on them."""
    if node.tag != "div" or len(node.children) < 2 or node.traits & PAINTED or node.node.attributes:
        return False
    style = node.style
    if style.display != "block" or style.float_side != "none" or style.position != "static":
        return False
    spacing = (style.margin_top, style.margin_bottom, style.padding_top, style.padding_bottom)
    if parent.style.outer_display_of_children or any(length.px for length in spacing):
        return False
    return not any(child.is_inline for child in node.children)


def _over(color: Color, behind: Color) -> Color:
    alpha = color.alpha
    if alpha == 0:
        return behind
    red, green, blue = [
        float(round(front * alpha + back * (1 - alpha)))
        for front, back in ((color.red, behind.red), (color.green, behind.green), (color.blue, behind.blue))
    ]
    return Color(red, green, blue)
