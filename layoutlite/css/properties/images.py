"""`<image>` and `<position>` (CSS Images 4, CSS Backgrounds 3 §2.6)."""

import re
from typing import Final

from layoutlite.css.calc import ANGLE, RESOLUTION, calculate
from layoutlite.css.colors import color, interpolation_method
from layoutlite.css.context import Context
from layoutlite.css.lexing import words
from layoutlite.css.primitives import angle, fraction, has_type, is_numeric, length, url
from layoutlite.css.properties.rows import accepts, keyword_set, one_color
from layoutlite.css.tokens import IDENT, STRING, URL, InvalidValueError, Token, ident, only, require, split
from layoutlite.css.values import AUTO, HALF, START, Color, Gradient, Length

_GRADIENT: Final = re.compile(r"(-webkit-(?!.*conic))?(repeating-)?(linear|radial|conic)-gradient")
_DIRECTIONS: Final = {
    ("top",): 0.0,
    ("top", "right"): 45.0,
    ("right",): 90.0,
    ("bottom", "right"): 135.0,
    ("bottom",): 180.0,
    ("bottom", "left"): 225.0,
    ("left",): 270.0,
    ("top", "left"): 315.0,
}
_SHAPE_WORDS: Final = words(
    "circle ellipse closest-side closest-corner farthest-side farthest-corner contain cover at from "
    "left right top bottom center"
)
_FULL: Final = Length(percent=100.0)
HORIZONTAL: Final = ("left", "right")
VERTICAL: Final = ("top", "bottom")


def image(token: Token, context: Context) -> str | Gradient:
    """An absolute URL or a gradient; "" for an image that is neither."""
    if token.kind == URL:
        return url(token, context)
    name = token.function()
    if name in ("image-set", "-webkit-image-set"):
        return _best_option(split(token.arguments), context)
    if name in ("paint", "-webkit-cross-fade"):
        return ""
    if name == "-webkit-gradient":
        return _deprecated_gradient(split(token.arguments), context)
    match = _GRADIENT.fullmatch(name)
    if match is None:
        raise InvalidValueError
    parts = split(token.arguments)
    direction = 180.0 if match[3] == "linear" else 0.0
    if not accepts(one_color, parts[0][:1]):
        direction = _direction(parts.pop(0), match[3], bool(match[1]), context)
    if match[1] and match[3] == "radial" and parts and _is_shape(parts[0]):
        parts.pop(0)  # the prefixed form has a comma between the position and the shape
    return Gradient(match[3], direction, _stops(parts, context), bool(match[2]))


def optional_image(tokens: list[Token], context: Context) -> str | Gradient:
    token = only(tokens)
    return "" if token.keyword() == "none" else image(token, context)


def _best_option(options: list[list[Token]], context: Context) -> str | Gradient:
    """The least resolution that is enough for one pixel per pixel."""
    ranked: list[tuple[bool, float, int]] = []
    for index, option in enumerate(options):
        densities = [calculate(token, context, RESOLUTION) for token in option[1:] if token.function() != "type"]
        density = densities[0] if densities else 1.0
        ranked.append((density < 1, abs(density - 1), index))
    best = options[min(ranked)[2]][0]
    return url(best, context) if best.kind == STRING else image(best, context)


def _is_shape(tokens: list[Token]) -> bool:
    return all(is_numeric(token) or token.keyword() in _SHAPE_WORDS for token in tokens)


def _direction(tokens: list[Token], kind: str, is_prefixed: bool, context: Context) -> float:
    names = [token.keyword() for token in tokens]
    if "in" in names:
        start = names.index("in")
        end = start + (4 if "hue" in names else 2)
        interpolation_method(tokens[start:end])
        tokens = tokens[:start] + tokens[end:]
    if kind != "linear":
        require(_is_shape(tokens))
        return angle(tokens[1], context) if len(tokens) > 1 and tokens[0].keyword() == "from" else 0.0
    if not tokens:
        return 180.0
    if tokens[0].kind != IDENT:
        degrees = angle(only(tokens), context)
        return 90 - degrees if is_prefixed else degrees
    require(is_prefixed or (tokens[0].name == "to" and len(tokens) > 1))
    sides = keyword_set(tokens if is_prefixed else tokens[1:], ("top bottom", "left right"))
    return (_DIRECTIONS[sides] + (180 if is_prefixed else 0)) % 360


def _stops(parts: list[list[Token]], context: Context) -> tuple[tuple[Color, Length], ...]:
    stops: list[tuple[Color, Length]] = []
    for part in parts:
        is_hint = len(part) == 1 and is_numeric(part[0]) and bool(stops) and part is not parts[-1]
        if not is_hint:
            require(len(part) <= 3)
            paint = color(part[0], context)
            stops += [(paint, _stop_position(token, context)) for token in part[1:]] or [(paint, AUTO)]
    require(bool(stops))
    return tuple(stops)


def _stop_position(token: Token, context: Context) -> Length:
    return Length(percent=angle(token, context) / 3.6) if has_type(token, ANGLE) else length(token, context)


def _deprecated_gradient(parts: list[list[Token]], context: Context) -> Gradient:
    """`-webkit-gradient(linear, left top, left bottom, from(red), color-stop(0.5, blue), to(red))`."""
    kind = only(parts[0]).keyword()
    first_stop = 3 if kind == "linear" else 5
    require(kind in ("linear", "radial") and len(parts) >= first_stop)
    stops: list[tuple[Color, Length]] = []
    for part in parts[first_stop:]:
        name, arguments = only(part).function(), split(part[0].arguments)
        require(name in ("from", "to", "color-stop") and len(arguments) == (2 if name == "color-stop" else 1))
        place = fraction(only(arguments[0]), context) if name == "color-stop" else float(name == "to")
        stops.append((one_color(arguments[-1], context), Length(percent=place * 100)))
    start, end = parts[1][-1], parts[2][-1]
    is_level = (start.name, start.number) == (end.name, end.number)
    direction = 90.0 if is_level else 0.0 if start.name == "bottom" else 180.0
    return Gradient(kind, direction, tuple(sorted(stops, key=lambda stop: stop[1].percent)))


def split_position(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The horizontal and the vertical part, which `coordinate` then validates."""
    require(1 <= len(tokens) <= 4)
    if len(tokens) <= 2:
        first, second = tokens[:1], tokens[1:] or [ident("center")]
    else:
        cut = 1 if tokens[1].kind == IDENT else 2
        first, second = tokens[:cut], tokens[cut:]
        require(first[0].kind == IDENT and second[0].kind == IDENT)
    if first[0].keyword() in VERTICAL or second[0].keyword() in HORIZONTAL:
        require(first[0].kind == IDENT and second[0].kind == IDENT)
        return second, first
    return first, second


def coordinate(tokens: list[Token], edges: tuple[str, str], context: Context) -> Length:
    keyword = tokens[0].keyword()
    if keyword not in edges:
        token = only(tokens)
        return HALF if keyword == "center" else length(token, context)
    if len(tokens) == 1:
        return START if keyword == edges[0] else _FULL
    offset = length(only(tokens[1:]), context)
    return offset if keyword == edges[0] else from_far_edge(offset)


def from_far_edge(offset: Length) -> Length:
    return Length(-offset.px, 100 - offset.percent)


def position(tokens: list[Token], context: Context) -> tuple[Length, Length]:
    horizontal, vertical = split_position(tokens)
    return coordinate(horizontal, HORIZONTAL, context), coordinate(vertical, VERTICAL, context)
