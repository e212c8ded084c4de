"""The `svg` elements of a document, as drawings that stand alone."""

import re
from functools import cached_property
from typing import Final
from xml.etree import ElementTree

from layoutlite.css.values import Color
from layoutlite.dom.tree import Document, Element, Text
from layoutlite.paint.canvas import channels
from layoutlite.paint.declared import INHERITED_SVG_PAINTS, SVG_PAINTS, Declared, read_color
from layoutlite.paint.svg.tree import MOST_ELEMENTS, Tree

_REFERENCE: Final = re.compile(r"""^#(.+)|url\(\s*["']?#([^"')\s]+)""")


class InlineSvg:
    def __init__(self, document: Document, declared: Declared) -> None:
        self._declared = declared
        self._document = document

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {
            node.attributes["id"]: node
            for node in reversed(self._document.nodes)
            if isinstance(node, Element) and node.namespace == "svg" and "id" in node.attributes
        }

    def tree(self, element: Element) -> Tree:
        root = self._copy(element, is_styled=True)
        root.attrib.pop("transform", None)
        outer = {name: self._declared.inherited(element.flat_parent, name) for name in INHERITED_SVG_PAINTS}
        root.attrib = {name: _plain(value) for name, value in outer.items() if value} | root.attrib
        root.set("style", self._paints(element) + self._color(element))  # the rest has been applied to its box
        self._add_referenced(root)
        return root

    def _add_referenced(self, root: Tree) -> None:
        """Icons are mostly symbols of another `svg` on the page."""
        nodes = list(root.iter())
        present = {node.get("id") for node in nodes}
        definitions = ElementTree.SubElement(root, "defs")
        for node in nodes:  # grows
            for name in [own or inner for value in node.attrib.values() for own, inner in _REFERENCE.findall(value)]:
                if name not in present and name in self._by_id and len(nodes) <= MOST_ELEMENTS:
                    definitions.append(self._copy(self._by_id[name], is_styled=False))
                    nodes += definitions[-1].iter()
                    present.update(added.get("id") for added in definitions[-1].iter())

    def _copy(self, element: Element, *, is_styled: bool) -> Tree:
        """What `use` shows inherits from where it is used, so it takes no styles from where it is defined."""
        node = Tree(element.tag, element.attributes)
        is_styled = is_styled and element.tag not in ("defs", "symbol")
        for name in SVG_PAINTS:
            if name in node.attrib:
                node.set(name, _plain(self._declared.substituted(node.attrib[name], element)))
        style = self._color(element) + self._presence(element) if is_styled else ""
        node.set("style", f"{node.get('style', '').strip(' ;')};{self._paints(element)}{style}".lstrip(";"))
        for child in element.children:
            if isinstance(child, Element):
                node.append(self._copy(child, is_styled=is_styled))
            elif isinstance(child, Text) and len(node):
                node[-1].tail = child.data
            elif isinstance(child, Text):
                node.text = child.data
        return node

    def _paints(self, element: Element) -> str:
        declared = self._declared.own(element)
        return "".join(f"{name}:{_plain(declared[name])};" for name in SVG_PAINTS if name in declared)

    def _color(self, element: Element) -> str:
        return f"color:{_hexadecimal(self._declared.cascade.style(element).color)};"

    def _presence(self, element: Element) -> str:
        style = self._declared.cascade.style(element)
        if element.tag != "style" and (style.display == "none" or style.visibility != "visible"):
            return "display:none"
        return f"opacity:{style.opacity}" if style.opacity < 1 else ""


def _plain(value: str) -> str:
    """In the forms that resvg reads, which are those of SVG 1.1."""
    if value.lower() in ("currentcolor", "unset"):
        return "inherit" if value.lower() == "unset" else "currentColor"
    color = read_color(value)
    return value if color is None else _hexadecimal(color)


def _hexadecimal(color: Color) -> str:
    return "#" + bytes(channels(color)).hex()
