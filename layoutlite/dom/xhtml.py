"""Parsing XHTML, as XML."""

import re
from html.entities import html5 as NAMED_CHARACTERS  # noqa: N812
from typing import Final
from xml.parsers import expat

from layoutlite.dom.tree import Element, Namespace, Text
from layoutlite.limits import Limits

_NAMESPACES: Final[dict[str, Namespace]] = {
    "http://www.w3.org/2000/svg": "svg",
    "http://www.w3.org/1998/Math/MathML": "math",
}
_CDATA_OR_ENTITY: Final = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&([a-zA-Z0-9]+;)", re.DOTALL)


def parse_xhtml(text: str, limits: Limits) -> Element | None:
    """None unless it is a well-formed page that declares no entities of its own. Nothing external is read."""
    reader = _Reader(limits)
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.namespace_prefixes = True
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.pieces.append
    parser.CommentHandler = parser.ProcessingInstructionHandler = reader.end_text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse
    try:
        parser.Parse(_CDATA_OR_ENTITY.sub(_as_numeric_reference, text), True)
    except expat.ExpatError:
        return None
    root = reader.open_elements[0].children[0]
    return root if isinstance(root, Element) and root.tag == "html" else None


def _as_numeric_reference(match: re.Match[str]) -> str:
    """Browsers know HTML's entities without reading a DTD."""
    return "".join(f"&#{ord(character)};" for character in NAMED_CHARACTERS.get(match[1], "")) or match[0]


def _refuse(*declaration: object) -> None:
    raise expat.ExpatError("declarations can multiply the input")


def _split_name(name: str) -> tuple[str, str, str]:
    """Expat's "namespace local prefix", of which the first and the last may be absent."""
    namespace, local, prefix, *_ = [*name.split(" "), ""] if " " in name else ("", name, "")
    return namespace, local, prefix


class _Reader:
    def __init__(self, limits: Limits) -> None:
        self.open_elements = [Element("#document", "html", {})]
        self.pieces: list[str] = []
        self._limits = limits
        self._count = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.end_text()
        self._count += 1
        self._limits.check("nodes", self._count)
        namespace, tag, _ = _split_name(name)
        element = Element(tag, _NAMESPACES.get(namespace, "html"), {})
        for attribute, value in attributes.items():
            _, local, prefix = _split_name(attribute)
            element.attributes[f"{prefix}:{local}" if prefix else local] = value
        self.open_elements[-1].children.append(element)
        self.open_elements.append(element)

    def end(self, name: str) -> None:
        self.end_text()
        self.open_elements.pop()

    def end_text(self, *markup: str) -> None:
        if self.pieces:
            self.open_elements[-1].children.append(Text("".join(self.pieces)))
            self.pieces.clear()
