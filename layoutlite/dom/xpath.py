"""The XPaths of nodes."""

from layoutlite.dom.tree import Document, DomNode, Element


class XPaths:
    """Paths such as `/html[1]/body[1]/p[2]/text()[1]`, worked out for all siblings when one is first asked for.

    A node in a shadow tree takes its host's path, then `/#shadow`, then its own.
    """

    def __init__(self, document: Document) -> None:
        self._paths = [""] * len(document.nodes)
        self._paths[document.root.index] = f"/{document.root.tag}[1]"

    def of(self, node: DomNode) -> str:
        paths = self._paths
        if not paths[node.index]:
            unnamed: list[Element] = []
            ancestor = node
            while not paths[ancestor.index] and ancestor.parent is not None:
                unnamed.append(ancestor.parent)
                ancestor = ancestor.parent
            for parent in reversed(unnamed):
                self._name(parent.children, paths[parent.index])
                if parent.shadow_children:
                    self._name(parent.shadow_children, paths[parent.index] + "/#shadow")
        return paths[node.index]

    def _name(self, siblings: list[DomNode], prefix: str) -> None:
        counts: dict[str, int] = {}
        for node in siblings:
            name = node.tag if isinstance(node, Element) else "text()"
            count = counts[name] = counts.get(name, 0) + 1
            self._paths[node.index] = f"{prefix}/{name}[{count}]"
