"""The box of a `frameset` (HTML §15.6)."""

import re
from typing import Final, NamedTuple

from layoutlite.boxes.tree import Box, ParentBox
from layoutlite.css.style import Style
from layoutlite.dom.attributes import WHITESPACE, ascii_lower, non_negative_integer
from layoutlite.dom.tree import Element

_DIMENSION: Final = re.compile(r"\s*(\d{0,9})\d*(?:\.([\d ]{0,9})[\d ]*)?\s*([*%]?)", re.ASCII)
_DEFAULT_BORDER: Final = 6


class Dimension(NamedTuple):
    value: float
    unit: str
    """"%", "*" or nothing, for pixels."""


class Frameset(ParentBox):
    """Its children are the boxes of its frames and framesets, which fill its grid row by row."""

    __slots__ = ("rows", "columns", "border")

    def __init__(self, style: Style, element: Element, children: list[Box]) -> None:
        super().__init__(style, element, children)
        self.rows = _dimensions(element.attributes.get("rows", ""))
        self.columns = _dimensions(element.attributes.get("cols", ""))
        self.border = _border(element)


def _dimensions(value: str) -> list[Dimension]:
    """HTML §2.3.4.7."""
    return [_dimension(part) for part in value.removesuffix(",").split(",")]


def _dimension(text: str) -> Dimension:
    found = _DIMENSION.match(text)
    if found is None or not text.strip(WHITESPACE):
        return Dimension(0.0, "*")
    return Dimension(float(f"0{found[1]}.{(found[2] or '').replace(' ', '')}" if found[1] else "0"), found[3])


def _border(element: Element) -> int:
    if ascii_lower(_inherited(element, "frameborder", "")) in ("no", "0"):
        return 0
    return non_negative_integer(_inherited(element, "border", str(_DEFAULT_BORDER))) or 0


def _inherited(element: Element | None, attribute: str, default: str) -> str:
    while element is not None and element.tag == "frameset":
        if attribute in element.attributes:
            return element.attributes[attribute]
        element = element.parent
    return default
