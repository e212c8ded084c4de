"""Borders, their radii, shadows, and the properties of tables."""

import math
from typing import Final

from layoutlite.css.colors import color
from layoutlite.css.context import Context
from layoutlite.css.primitives import is_numeric, length, pixels
from layoutlite.css.properties.rows import (
    SIDES,
    Longhand,
    Parser,
    Parts,
    Row,
    Shorthand,
    any_order,
    four_sides,
    four_values,
    keywords,
    one_color,
    pair,
)
from layoutlite.css.tokens import Token, only, require, sole_keyword, split
from layoutlite.css.values import Length, Shadow
from layoutlite.geometry import MAX_LENGTH

_WIDTHS: Final = {"thin": 1.0, "medium": 3.0, "thick": 5.0}
_CORNERS: Final = [f"border-{corner}-radius" for corner in ("top-left", "top-right", "bottom-right", "bottom-left")]
_AXES: Final = ("block", "inline")
_LOGICAL_SIDES: Final = ("block-start", "block-end", "inline-start", "inline-end")


def _width(tokens: list[Token], context: Context) -> float:
    """CSS Values 4 §6: snapped as a border width."""
    token = only(tokens)
    width = _WIDTHS[token.name] * context.zoom if token.keyword() in _WIDTHS else pixels(token, context, 0.0)
    return 1.0 if 0 < width < 1 else float(math.floor(min(width, MAX_LENGTH)))


_ASPECTS: Final[dict[str, Parser]] = {
    "width": _width,
    "style": keywords("none hidden solid dotted dashed double groove ridge inset outset"),
    "color": one_color,
}


def _border(name: str, sides: tuple[str, ...]) -> Shorthand:
    def split_border(tokens: list[Token]) -> Parts:
        parts = any_order(tokens, _ASPECTS)
        return {f"border-{side}-{aspect}": part for side in sides for aspect, part in parts.items()}

    return Shorthand(name, [f"border-{side}-{aspect}" for side in sides for aspect in _ASPECTS], split_border)


def _radius(tokens: list[Token], context: Context) -> tuple[Length, Length]:
    require(len(tokens) <= 2)
    horizontal = length(tokens[0], context, 0.0)
    return horizontal, horizontal if len(tokens) == 1 else length(tokens[1], context, 0.0)


def _split_radii(tokens: list[Token]) -> Parts:
    axes = [four_values(part) for part in split(tokens, "/")]
    return {corner: [axis[index] for axis in axes] for index, corner in enumerate(_CORNERS)}


def _split_legacy_radii(tokens: list[Token]) -> Parts:
    """Two values are the two radii of every corner."""
    return dict.fromkeys(_CORNERS, tokens) if len(tokens) == 2 else _split_radii(tokens)


def _shadow(tokens: list[Token], context: Context) -> Shadow:
    places = [index for index, token in enumerate(tokens) if is_numeric(token)]
    require(2 <= len(places) <= 4 and places[-1] - places[0] < len(places))
    x, y, blur, spread = [*[pixels(tokens[index], context) for index in places], 0.0, 0.0][:4]
    others = [token for token in tokens if not is_numeric(token)]
    paints = [token for token in others if token.keyword() != "inset"]
    require(len(paints) <= 1 and len(others) - len(paints) <= 1 and (len(places) < 3 or tokens[places[2]].number >= 0))
    paint = color(paints[0], context) if paints else context.style().color
    return Shadow(x, y, max(blur, 0.0), spread, paint, len(others) > len(paints))


def _shadows(tokens: list[Token], context: Context) -> tuple[Shadow, ...]:
    return () if sole_keyword(tokens) == "none" else tuple([_shadow(part, context) for part in split(tokens)])


def _spacing(tokens: list[Token], context: Context) -> float:
    """Chromium keeps whole pixels, in 16 bits."""
    return float(math.floor(min(pixels(only(tokens), context, 0.0) + 0.01, 32767.0)))


ROWS: Final[list[Row]] = [
    *[Longhand(f"border-{side}-width", _width, initial="medium") for side in SIDES],
    *[Longhand(f"border-{side}-style", _ASPECTS["style"]) for side in SIDES],
    *[Longhand(f"border-{side}-color", one_color, initial="currentcolor") for side in SIDES],
    *[four_sides(f"border-{aspect}", f"border-{{}}-{aspect}") for aspect in _ASPECTS],
    *[
        pair(f"border-{axis}-{aspect}", f"border-{axis}-start-{aspect}", f"border-{axis}-end-{aspect}")
        for axis in _AXES
        for aspect in _ASPECTS
    ],
    _border("border", SIDES),
    *[_border(f"border-{side}", (side,)) for side in (*SIDES, *_LOGICAL_SIDES)],
    *[_border(f"border-{axis}", (f"{axis}-start", f"{axis}-end")) for axis in _AXES],
    *[Longhand(corner, _radius) for corner in _CORNERS],
    Shorthand("border-radius", _CORNERS, _split_radii),
    Shorthand("-webkit-border-radius", _CORNERS, _split_legacy_radii),
    Longhand("box-shadow", _shadows),
    Longhand("table-layout", keywords("auto fixed")),
    Longhand("border-collapse", keywords("separate collapse"), inherited=True),
    Longhand("-webkit-border-horizontal-spacing", _spacing, inherited=True, field="border_spacing_x"),
    Longhand("-webkit-border-vertical-spacing", _spacing, inherited=True, field="border_spacing_y"),
    pair("border-spacing", "-webkit-border-horizontal-spacing", "-webkit-border-vertical-spacing"),
    Longhand("caption-side", keywords("top bottom"), inherited=True),
    Longhand("empty-cells", keywords("show hide"), inherited=True),
]
