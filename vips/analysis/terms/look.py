"""How a text looks: its own style, with what its ancestors add."""

from typing import Final, NamedTuple

from layoutlite import Color, Node, Style
from vips.analysis.typography import HEADINGS

WHITE: Final = Color(255.0, 255.0, 255.0)
FAINTEST: Final = 0.05
"""The least alpha at which a colour can be read."""
LEAST_DIFFERENCE: Final = 8.0
"""From its background, in any channel."""


class Surroundings(NamedTuple):
    """What reaches a text from its ancestors without being inherited."""

    underliner: Node | None = None
    background: Color | None = WHITE
    """None where a picture or another box may be behind it."""
    is_link: bool = False
    is_heading: bool = False
    is_stencil: bool = False
    """Whether a background is painted through its letters."""


class Look(NamedTuple):
    style: Style
    around: Surroundings

    @property
    def is_legible(self) -> bool:
        """Neither transparent nor of its background's colour."""
        color, background = self.style.color, self.around.background
        if self.around.is_stencil:
            return True
        return color.alpha >= FAINTEST and (background is None or difference(color, background) >= LEAST_DIFFERENCE)


class Looks:
    """Works out each element's surroundings once."""

    def __init__(self) -> None:
        self._surroundings: dict[Node | None, Surroundings] = {None: Surroundings()}

    def of(self, text: Node) -> Look:
        return Look(text.computed, self._inside(text.parent))

    def _inside(self, element: Node | None) -> Surroundings:
        unknown = []
        while element is not None and element not in self._surroundings:
            unknown.append(element)
            element = element.parent
        around = self._surroundings[element]
        for inner in reversed(unknown):
            around = self._surroundings[inner] = _entered(inner, around)
        return around


def difference(one: Color, other: Color) -> float:
    return max(abs(one.red - other.red), abs(one.green - other.green), abs(one.blue - other.blue))


def _entered(element: Node, outside: Surroundings) -> Surroundings:
    style, tag = element.computed, element.tag
    # CSS Text Decoration §2.1: a line does not reach into floats, positioned boxes and inline blocks.
    is_apart = style.float_side != "none" or style.position in ("absolute", "fixed") or "inline-" in style.display
    return Surroundings(
        element if "underline" in style.text_decoration_line else None if is_apart else outside.underliner,
        _background(element, style, outside.background),
        outside.is_link or (tag == "a" and "href" in element.attributes),
        outside.is_heading or tag in HEADINGS,
        outside.is_stencil or "text" in style.background_clip,
    )


def _background(element: Node, style: Style, behind: Color | None) -> Color | None:
    color = style.background_color
    if any(style.background_image) or "background" in element.attributes:
        return None
    if element.tag in ("html", "body") and difference(style.color, color if color.alpha else WHITE) < LEAST_DIFFERENCE:
        return None  # no page hides its own text colour: a dark scheme or a backdrop must be behind it
    if color.alpha == 1:
        return color if style.position == "static" else None
    may_overlap = style.position != "static" or "grid" in style.display or style.margin_top.px < 0
    return None if color.alpha or may_overlap or element.tag in ("svg", "iframe", "frame") else behind
