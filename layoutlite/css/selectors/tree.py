"""The document as selectors see it.

What an element is, regardless of its place, is a set of names: `<tag`, `#id`, `.class`, `[attribute`, `|namespace`,
`*` and a few pseudo-classes. Most of a compound selector is then a single test for a subset.
"""

from typing import Final

from layoutlite.css.lexing import words
from layoutlite.dom.attributes import ascii_lower
from layoutlite.dom.tree import Document, Element

ANY: Final = "*"
HOST: Final = ":host"
LINK: Final = ":link"
ROOT: Final = ":root"
NEVER: Final = ":never"
"""No element has this name. It stands for states such as `:hover`."""

_HOST_NAMES: Final = frozenset((HOST,))
_RAREST_FIRST: Final = "#.:[<|*"


class Node:
    """An element within its own tree, where a shadow tree's top is a featureless stand-in for its host."""

    __slots__ = ("element", "names", "parent", "children", "previous", "next", "position")

    def __init__(self, element: Element, names: frozenset[str], parent: "Node | None") -> None:
        self.element = element
        self.names = names
        self.parent = parent
        self.children: list[Node] = _NO_NODES
        self.previous: Node | None = None
        self.next: Node | None = None
        self.position = 0
        if parent is not None:
            siblings = parent.children
            if siblings:
                self.previous = siblings[-1]
                self.previous.next = self
                self.position = len(siblings)
                siblings.append(self)
            else:
                parent.children = [self]

    def siblings(self) -> list["Node"]:
        """Itself included."""
        return [self] if self.parent is None else self.parent.children


_NO_NODES: Final[list[Node]] = []


class Tree:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.quirks = document.mode == "quirks"
        self.nodes: dict[Element, Node] = {}
        """In document order."""
        self.shadow_roots: dict[Element, Node] = {}
        """The stand-in for each host."""
        self.names: set[str] = {HOST, ROOT}
        """The names of all elements."""
        self._known_names: dict[tuple[str | None, ...], frozenset[str]] = {}
        self._values: dict[str, set[str]] = {}
        self._by_names: dict[frozenset[str], list[Node]] = {}
        for element in document.nodes:
            if isinstance(element, Element):
                self._add(element)

    def __del__(self) -> None:
        for node in self.nodes.values():
            node.parent = node.previous = node.next = None

    def body(self) -> Element | None:
        children = self.nodes[self.document.root].children
        return next((node.element for node in children if node.element.tag == "body"), None)

    def attribute_values(self, name: str) -> set[str]:
        """Every value that an attribute has anywhere."""
        values = self._values.get(name)
        if values is None:
            bearers = self.named(frozenset(("[" + name,)))
            values = self._values[name] = {attribute(node.element, name) or "" for node in bearers}
        return values

    def named(self, names: frozenset[str]) -> list[Node]:
        """The nodes that have all these names, in no particular order."""
        if not self._by_names:
            for node in self.nodes.values():
                self._by_names.setdefault(node.names, []).append(node)
        return [node for own, nodes in self._by_names.items() if names <= own for node in nodes]

    def _add(self, element: Element) -> None:
        attributes = element.attributes
        signature = (element.tag, element.namespace, attributes.get("class"), attributes.get("id"), *attributes)
        names = self._known_names.get(signature)
        if names is None:
            names = self._known_names[signature] = _names_of(element, self.quirks)
            self.names |= names
        parent = element.parent
        if parent is None:
            self.nodes[element] = Node(element, names | {ROOT}, None)
        else:
            self.nodes[element] = Node(
                element, names, (self.shadow_roots if parent is element.host else self.nodes)[parent]
            )
        if element.shadow_children is not None:
            self.shadow_roots[element] = Node(element, _HOST_NAMES, None)


def rarest(names: frozenset[str]) -> str:
    """The name that the fewest elements are likely to have; "" if there is none."""
    best, best_rank = "", len(_RAREST_FIRST)
    for name in names:
        rank = _RAREST_FIRST.find(name[0])
        if rank < best_rank or (rank == best_rank and name < best):
            best, best_rank = name, rank
    return best


def attribute(element: Element, lower_name: str) -> str | None:
    """Selectors ignore the case of attribute names, which foreign elements keep."""
    value = element.attributes.get(lower_name)
    if value is None and element.namespace != "html":
        for name, other in element.attributes.items():
            if ascii_lower(name) == lower_name:
                return other
    return value


def _names_of(element: Element, quirks: bool) -> frozenset[str]:
    names = [ANY, "<" + ascii_lower(element.tag), "|" + element.namespace]
    for name, value in element.attributes.items():
        names.append("[" + (name if element.namespace == "html" else ascii_lower(name)))
        if name == "class":
            names += ["." + word for word in words(ascii_lower(value) if quirks else value)]
        elif name == "id":
            names.append("#" + (ascii_lower(value) if quirks else value))
        elif (name == "href" or name == "xlink:href") and (element.tag == "a" or element.tag == "area"):
            names.append(LINK)
    return frozenset(names)
