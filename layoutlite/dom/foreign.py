"""Where HTML resumes within SVG and MathML, §13.2.6."""

from typing import Final

from layoutlite.dom.attributes import ascii_lower
from layoutlite.dom.tree import Element, Namespace

_SVG_INTEGRATION_POINTS: Final = frozenset(("foreignObject", "desc", "title"))
_MATH_TEXT: Final = frozenset(("mi", "mo", "mn", "ms", "mtext"))


def holds_html(element: Element, tag: str = "") -> bool:
    """Whether HTML's rules apply to a start tag in this element; without a tag, to text."""
    if element.namespace == "html":
        return True
    if element.namespace == "svg":
        return element.tag in _SVG_INTEGRATION_POINTS
    if element.tag == "annotation-xml":
        encoding = ascii_lower(element.attributes.get("encoding", ""))
        return tag == "svg" or encoding in ("text/html", "application/xhtml+xml")
    return element.tag in _MATH_TEXT and tag not in ("mglyph", "malignmark")


def child_namespace(parent: Element, tag: str) -> Namespace:
    if not holds_html(parent, tag):
        return parent.namespace
    return "svg" if tag == "svg" else "math" if tag == "math" else "html"
