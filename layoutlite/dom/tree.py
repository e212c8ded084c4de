"""The document tree. Comments are left out, but still part the text nodes on their two sides."""

from typing import Literal

Namespace = Literal["html", "svg", "math"]
DocumentMode = Literal["no-quirks", "limited-quirks", "quirks"]


class DomNode:
    __slots__ = ("index", "parent", "flat_parent")

    def __init__(self) -> None:
        self.index = 0
        """The place in `Document.nodes`. Later stages keep their results in lists by it."""
        self.parent: Element | None = None
        """None for the root. The top nodes of a shadow tree have its host."""
        self.flat_parent: Element | None = None
        """The element that it is rendered in and inherits from: its slot if it has one, else its parent."""

    def unlink(self) -> None:
        self.parent = self.flat_parent = None


class Text(DomNode):
    __slots__ = ("data",)

    def __init__(self, data: str) -> None:
        super().__init__()
        self.data = data


class Element(DomNode):
    __slots__ = ("tag", "namespace", "attributes", "children", "flat_children", "shadow_children", "host")

    def __init__(self, tag: str, namespace: Namespace, attributes: dict[str, str]) -> None:
        super().__init__()
        self.tag = tag
        """The local name: in lower case for HTML, in SVG's own case for SVG."""
        self.namespace = namespace
        self.attributes = attributes
        self.children: list[DomNode] = []
        """Empty for a `template`, whose content is inert."""
        self.flat_children = self.children
        """What is rendered in it: the shadow tree of a host, the nodes assigned to a slot, else its children."""
        self.shadow_children: list[DomNode] | None = None
        """The top nodes of its declarative shadow tree."""
        self.host: Element | None = None
        """The host of the shadow tree that it belongs to."""

    def unlink(self) -> None:
        self.parent = self.flat_parent = self.host = None


class Document:
    """Its nodes know their parents only as long as it lives."""

    def __init__(
        self, root: Element, nodes: list[DomNode], mode: DocumentMode, url: str, base_url: str, encoding: str
    ) -> None:
        self.root = root
        self.nodes = nodes
        """Every node in document order, a shadow tree before its host's children."""
        self.mode = mode
        self.url = url
        self.base_url = base_url
        self.encoding = encoding
        """The label of the encoding that it was read in, which its stylesheets fall back to."""

    def __del__(self) -> None:
        for node in self.nodes:
            node.unlink()
