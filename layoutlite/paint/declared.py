"""Properties that only painting reads. The cascade skips them, so they are looked up here, on demand."""

from typing import Final

from layoutlite.css.blocks import split_block, split_declaration
from layoutlite.css.cascade import Cascade
from layoutlite.css.context import ElementContext
from layoutlite.css.declarations import expand
from layoutlite.css.environment import Subject
from layoutlite.css.templates import mentions_reference, parse_template
from layoutlite.css.tokens import InvalidValueError, UnsupportedValueError
from layoutlite.css.values import HALF, Color, Length, Shadow
from layoutlite.css.variables import Variables
from layoutlite.dom.tree import Element

INHERITED_SVG_PAINTS: Final = ("fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity")
SVG_PAINTS: Final = (*INHERITED_SVG_PAINTS, "stroke-linecap", "stroke-linejoin", "stop-color", "stop-opacity")
_NAMES: Final = frozenset((*SVG_PAINTS, "object-position", "text-shadow"))
_DEFERRING: Final = ("inherit", "unset", "revert", "revert-layer")
_MOST_TEXT_SHADOWS: Final = 8


class Declared:
    """The values that a document's author gave them, as text."""

    def __init__(self, cascade: Cascade) -> None:
        self.cascade = cascade
        self._by_block: dict[str, list[tuple[str, str, bool]]] = {}
        self._by_element: dict[Element, dict[str, str]] = {}
        self._inherited: dict[tuple[Element, str], str] = {}

    def own(self, element: Element) -> dict[str, str]:
        if element not in self._by_element:
            blocks = self.cascade.matched_blocks(element)
            found = [declaration for block in blocks for declaration in self._declarations(block)]
            winners = {name: value for name, value, _ in sorted(found, key=lambda declaration: declaration[2])}
            values = {name: self.substituted(value, element) for name, value in winners.items()}
            self._by_element[element] = {name: value for name, value in values.items() if value not in _DEFERRING}
        return self._by_element[element]

    def inherited(self, element: Element | None, name: str) -> str:
        if element is None:
            return ""
        if (element, name) not in self._inherited:
            self._inherited[element, name] = self.own(element).get(name) or self.inherited(element.flat_parent, name)
        return self._inherited[element, name]

    def substituted(self, value: str, element: Element) -> str:
        """Without `var()`; "unset" if that fails."""
        style = self.cascade.style(element) if mentions_reference(value) else None
        if style is None or not isinstance(style.custom_properties, Variables):
            return value
        context = ElementContext(style, style, self.cascade.environment, Subject())
        try:
            return (style.custom_properties.substitute(parse_template(value), context) or "unset").strip()
        except (InvalidValueError, UnsupportedValueError):
            return "unset"

    def object_position(self, element: Element | None) -> tuple[Length, Length]:
        text = "" if element is None else self.own(element).get("object-position", "")
        match _read_as("background-position", text):
            case [(Length() as x,), (Length() as y,)]:
                return x, y
        return HALF, HALF

    def text_shadows(self, element: Element | None) -> list[Shadow]:
        """From the top down."""
        match _read_as("box-shadow", self.inherited(element, "text-shadow")):
            case [tuple() as shadows]:
                return list(shadows[:_MOST_TEXT_SHADOWS])
        return []

    def _declarations(self, block: str) -> list[tuple[str, str, bool]]:
        if block not in self._by_block:
            pieces = [split_declaration(piece) for piece in split_block(block)]
            self._by_block[block] = [
                (name.lower(), value, important) for name, value, important in pieces if name.lower() in _NAMES
            ]
        return self._by_block[block]


def read_color(text: str) -> Color | None:
    match _read_as("color", text):
        case [Color() as color]:
            return color
    return None


def _read_as(name: str, text: str) -> list[object]:
    """The values of the longhands of a property with the same grammar, as on an element with the initial style."""
    return [declaration.value for declaration in expand(name, text).declarations] if text else []
