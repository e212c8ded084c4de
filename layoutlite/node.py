"""The nodes of a rendered page, as users see them."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple
from weakref import ref

from mypy_extensions import mypyc_attr

from layoutlite.css.cascade import Winner
from layoutlite.css.style import Style
from layoutlite.dom.tree import DomNode, Element, Text
from layoutlite.dom.xpath import XPaths
from layoutlite.geometry import Rect
from layoutlite.layout.areas import Area
from layoutlite.layout.stacking import bottom_up, stack
from layoutlite.reading import read_text
from layoutlite.rendering import Rendering
from layoutlite.resolved import ResolvedStyle
from layoutlite.resources import public_url, resolve_url


class Explanation(NamedTuple):
    """The declaration behind a computed value, as its author wrote it."""

    property: str
    value: str
    important: bool
    selector: str
    sheet: str
    inherited_from: "Node | None"

    def __str__(self) -> str:
        rule = f"{self.selector} {{ {self.property}: {self.value}{' !important' * self.important} }} in {self.sheet}"
        return rule if self.inherited_from is None else f"{rule}, inherited from {self.inherited_from.xpath}"


class View:
    """One rendered document, the page's own or that of a frame, with what its nodes share."""

    def __init__(self, rendering: Rendering, frame: "tuple[View, Element] | None") -> None:
        self.rendering = rendering
        self.frame = frame
        self.xpaths = XPaths(rendering.document)
        self.nodes: list[ref[Node] | None] = [None] * len(rendering.document.nodes)
        self.written_styles: dict[Style, dict[str, str]] = {}
        self._stacked: list[tuple[Area, DomNode]] = []

    def top_down(self) -> list[tuple[Area, DomNode]]:
        if not self._stacked:
            owners = {area: dom for dom, areas in self.rendering.areas.items() for area in areas}
            areas = [area for root in self.rendering.roots for area in bottom_up(stack(root))]
            self._stacked = [(area, owners[area]) for area in reversed(areas) if area in owners]
        return self._stacked


class Tree:
    """Finds the nodes of a page.

    They hold it and it knows them only weakly, so that they form no cycle. The page keeps them all alive; once it is
    gone, those that no one holds are made anew when they are asked for.
    """

    def __init__(self, rendering: Rendering) -> None:
        self.main = View(rendering, None)
        self.frames: dict[DomNode, View] = {}
        views = [self.main]
        for outer in views:
            for element, inner in outer.rendering.frames.items():
                views.append(View(inner, (outer, element)))
                self.frames[element] = views[-1]

    def node(self, view: View, dom: DomNode) -> "Node":
        known = view.nodes[dom.index]
        node = None if known is None else known()
        if node is None:
            node = Node(self, view, dom)
            view.nodes[dom.index] = ref(node)
        return node

    def root(self, view: View) -> "Node":
        return self.node(view, view.rendering.document.root)

    def nodes(self, view: View) -> "list[Node]":
        """In document order, those of each frame after the frame."""
        nodes = []
        for dom in view.rendering.document.nodes:
            nodes.append(self.node(view, dom))
            if self.frames and dom in self.frames:
                nodes += self.nodes(self.frames[dom])
        return nodes

    def node_at(self, view: View, x: float, y: float) -> "Node | None":
        for area, dom in view.top_down():
            seen = area.scope.in_sight(area.rect())
            if seen is None or not seen.contains_point(x, y):
                continue
            node = self.node(view, dom)
            if node.computed.visibility == "visible":
                if dom in self.frames:
                    return self.node_at(self.frames[dom], x, y) or node
                return node.parent if node.tag == "#text" else node
        return None

    def first_area(self, node: "Node") -> tuple[Rendering, Area] | None:
        return (node._view.rendering, node._areas[0]) if node._areas else None


@mypyc_attr(weakrefs=True)
class Node:
    """An element or a text node. A page has one object for each, so `is` compares them."""

    __slots__ = ("tag", "_tree", "_view", "_dom", "_areas", "_rect", "_computed", "_style", "__weakref__")

    def __init__(self, tree: Tree, view: View, dom: DomNode) -> None:
        self.tag = dom.tag if isinstance(dom, Element) else "#text"
        self._tree = tree
        self._view = view
        self._dom = dom
        self._areas = view.rendering.areas.get(dom)
        self._rect: Rect | None = None
        self._computed: Style | None = None
        self._style: ResolvedStyle | None = None

    def __repr__(self) -> str:
        return f"<Node {self.xpath}>"

    @property
    def xpath(self) -> str:
        path, frame = self._view.xpaths.of(self._dom), self._frame()
        return path if frame is None else f"{frame.xpath}/#document{path}"

    @property
    def attributes(self) -> Mapping[str, str]:
        return MappingProxyType(self._dom.attributes if isinstance(self._dom, Element) else {})

    def url(self, attribute: str) -> str | None:
        """The absolute URL in an attribute such as `href`; None if it is absent or no URL."""
        reference = self.attributes.get(attribute)
        if reference is None:
            return None
        return public_url(resolve_url(self._view.rendering.document.base_url, reference)) or None

    @property
    def parent(self) -> "Node | None":
        """The element that it is rendered in: its parent, its slot, its shadow host or its frame."""
        parent = self._dom.flat_parent or self._dom.parent
        return self._frame() if parent is None else self._tree.node(self._view, parent)

    @property
    def children(self) -> "list[Node]":
        """The nodes that are rendered in it: its children, its shadow tree, what fills a slot, or a frame's root."""
        tree, view, dom = self._tree, self._view, self._dom
        if tree.frames and dom in tree.frames:
            return [tree.root(tree.frames[dom])]
        return [tree.node(view, child) for child in dom.flat_children] if isinstance(dom, Element) else []

    def ancestors(self) -> "Iterator[Node]":
        """From its parent up to the root."""
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def walk(self) -> "Iterator[Node]":
        """Itself and all that is rendered in it, in order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)

    @property
    def rect(self) -> Rect | None:
        """As getBoundingClientRect gives it; None without a box."""
        areas = self._areas
        if self._rect is None and areas is not None:
            if len(areas) == 1:
                self._rect = areas[0].rect()
            else:
                rects = self.rects
                filled = [rect for rect in rects if rect.width and rect.height]
                self._rect = Rect.around(filled) if filled else rects[0 if self.tag == "#text" else -1]
        return self._rect

    @property
    def rects(self) -> list[Rect]:
        """One for each line or column that it is on."""
        return [area.rect() for area in self._areas or ()]

    @property
    def visible_rect(self) -> Rect | None:
        """The part of `rect` that a reader can see or scroll to, if that is over a pixel wide and high."""
        rect = self.rect
        if rect is None or self._areas is None or self.computed.visibility != "visible":
            return None
        seen = self._areas[0].scope.in_sight(rect)
        return seen if seen is not None and seen.width > 1 and seen.height > 1 else None

    @property
    def visible(self) -> bool:
        """Not hidden, transparent, clipped away or moved off the page. Its descendants may be visible all the same."""
        return self.visible_rect is not None

    @property
    def is_replaced(self) -> bool:
        """Whether it is laid out as an image, frame, control or the like, in place of its children."""
        return self._dom in self._view.rendering.replaced

    @property
    def computed(self) -> Style:
        """The computed style as typed fields, such as `font_size` and `color`. A text node has its parent's."""
        if self._computed is None:
            self._computed = self._view.rendering.cascade.style(self._element())
        return self._computed

    @property
    def style(self) -> ResolvedStyle:
        """The computed style by property name, as getComputedStyle writes it."""
        if self._style is None:
            area: Area | None = self._areas[0] if self._areas is not None and self.tag != "#text" else None
            style, view = self.computed, self._view
            self._style = ResolvedStyle(style, view.written_styles.setdefault(style, {}), area, view.rendering)
        return self._style

    def explain(self, name: str) -> Explanation | None:
        """The declaration that gave a property its value; None if none did, and it has its initial one."""
        winner = self._view.rendering.cascade.explain(self._element(), name)
        return None if winner is None else self._explanation(winner)

    def explain_all(self) -> dict[str, Explanation]:
        """The same for every longhand that a declaration gave its value, many times sooner than one by one."""
        winners = self._view.rendering.cascade.explain_all(self._element())
        return {name: self._explanation(winner) for name, winner in winners.items()}

    def _explanation(self, winner: Winner) -> Explanation:
        source = None if winner.element is self._dom else self._tree.node(self._view, winner.element)
        return Explanation(winner.property, winner.value, winner.important, winner.selector, winner.sheet, source)

    @property
    def text(self) -> str:
        """A text node's characters; an element's text as a reader sees it, with a line for each block."""
        return self._dom.data if isinstance(self._dom, Text) else read_text([self])

    def _frame(self) -> "Node | None":
        frame = self._view.frame
        return None if frame is None else self._tree.node(frame[0], frame[1])

    def _element(self) -> Element:
        dom = self._dom
        element = dom if isinstance(dom, Element) else dom.flat_parent or dom.parent
        assert element is not None, "the root is an element"
        return element
