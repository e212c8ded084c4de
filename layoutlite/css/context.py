"""What a value is computed against.

A property has one parser, which goes from tokens straight to the computed value. It first runs against a `Context`
that stands for no element. If it asks for nothing that differs between elements, the result is kept for all of them;
otherwise it runs again, for each style, against an `ElementContext`.
"""

from typing import Final

from layoutlite.css.environment import Environment, Subject
from layoutlite.css.style import Style

ABSOLUTE_UNITS: Final = {
    "px": 1.0,
    "pt": 96 / 72,
    "pc": 16.0,
    "in": 96.0,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "q": 96 / 101.6,
}
FONT_UNITS: Final = frozenset(("em", "ex", "ch", "cap", "ic", "lh", "__qem"))
_ROOT_UNITS: Final = frozenset(("rem", "rex", "rch", "rcap", "ric", "rlh"))
_AXES: Final = ("w", "h", "i", "b", "min", "max")
_VIEWPORT_UNITS: Final = {prefix + axis: axis for prefix in ("v", "sv", "lv", "dv") for axis in _AXES}
_CONTAINER_UNITS: Final = {"cq" + axis: axis for axis in _AXES}
RELATIVE_UNITS: Final = frozenset((*FONT_UNITS, *_ROOT_UNITS, *_VIEWPORT_UNITS, *_CONTAINER_UNITS))

INITIAL_STYLE: Final = Style()


class Context:
    def __init__(self, base_url: str = "") -> None:
        self.base_url = base_url
        self.zoom = 1.0
        self.was_consulted = False

    def style(self) -> Style:
        """The style being computed, of which the font, the colour scheme and the colour come first."""
        self.was_consulted = True
        return INITIAL_STYLE

    def parent(self) -> Style:
        self.was_consulted = True
        return INITIAL_STYLE

    def relative_unit(self, unit: str) -> float:
        """One of the `RELATIVE_UNITS` in px."""
        self.was_consulted = True
        return 16.0

    def sibling_position(self) -> tuple[int, int]:
        self.was_consulted = True
        return 1, 1

    def quirk_color(self) -> Style:
        """The style that a table takes its colour from in quirks mode."""
        return self.parent()


class ElementContext(Context):
    def __init__(self, style: Style, parent: Style, environment: Environment, subject: Subject) -> None:
        self.base_url = ""
        self.zoom = 1.0
        self.was_consulted = False
        self.own_style = style
        self.parent_style = parent
        self.environment = environment
        self.subject = subject
        self.font_style = parent
        """What `em` refers to: the parent, until the element's own font is known."""
        self.line_style = parent
        """The same for `lh`."""
        self.root_style = environment.root_style or parent

    def style(self) -> Style:
        return self.own_style

    def parent(self) -> Style:
        return self.parent_style

    def sibling_position(self) -> tuple[int, int]:
        return self.subject.sibling_position()

    def quirk_color(self) -> Style:
        return self.environment.body_style or self.parent_style

    def relative_unit(self, unit: str) -> float:
        if unit == "em" or unit == "__qem":
            return self.font_style.specified_font_size.px * self.zoom
        if unit == "rem":
            return self.root_style.specified_font_size.px * self.zoom
        if unit in FONT_UNITS:
            return _font_unit(unit, self.line_style if unit == "lh" else self.font_style) * self.zoom
        if unit in _ROOT_UNITS:
            return _font_unit(unit[1:], self.root_style) * self.zoom
        is_container = unit in _CONTAINER_UNITS
        axis = _CONTAINER_UNITS[unit] if is_container else _VIEWPORT_UNITS[unit]
        if axis == "min" or axis == "max":
            width, height = self._extent(False, is_container), self._extent(True, is_container)
            return (min(width, height) if axis == "min" else max(width, height)) / 100
        return self._extent(axis == "h" or axis == "b", is_container) / 100

    def _extent(self, vertical: bool, of_container: bool) -> float:
        size = self.subject.container_size(vertical) if of_container else None
        return self.environment.viewport[1 if vertical else 0] * self.zoom if size is None else size


def _font_unit(unit: str, style: Style) -> float:
    """Without the style's own zoom."""
    if unit == "ic":
        return (style.font.width("水") - style.font.spec.letter_spacing) / style.effective_zoom
    line_height = style.line_height
    if unit == "lh" and line_height is not None:
        return line_height.value * (style.font_size if line_height.is_factor else 1.0) / style.effective_zoom
    metrics = style.font.metrics()
    if unit == "ch":
        size = metrics.zero_width
    elif unit == "ex":
        size = metrics.x_height
    else:
        size = metrics.cap_height if unit == "cap" else metrics.line_height
    return size / style.effective_zoom
