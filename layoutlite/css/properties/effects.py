"""Overflow, containment, clipping, and whatever else hides a box."""

from typing import Final

from layoutlite.css.context import Context
from layoutlite.css.lexing import words
from layoutlite.css.primitives import custom_ident, fraction, length, pixels
from layoutlite.css.properties.images import from_far_edge, position
from layoutlite.css.properties.rows import (
    Longhand,
    Parts,
    Row,
    Shorthand,
    four_values,
    keyword_set,
    keywords,
    pair,
    positive_integer,
)
from layoutlite.css.tokens import IDENT, URL, Token, only, require, sole_keyword, split, to_text
from layoutlite.css.values import AUTO, HALF, ZERO, Length, Sides
from layoutlite.geometry import clamp

_OVERFLOW: Final = keywords("visible hidden clip scroll auto", {"overlay": "auto"})
_CONTAINMENTS: Final = {
    "none": (),
    "strict": ("size", "layout", "style", "paint"),
    "content": ("layout", "style", "paint"),
}
_FILTERS: Final = words("blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia")
_REFERENCE_BOXES: Final = "margin-box border-box padding-box content-box fill-box stroke-box view-box"
_WHOLE_BOX: Final = Sides(ZERO, ZERO, ZERO, ZERO)


def _scrollbar_gutter(tokens: list[Token], context: Context) -> object:
    chosen = " ".join(keyword_set(tokens, ("auto stable", "both-edges")))
    require(chosen in ("auto", "stable", "stable both-edges"))
    return chosen


def _line_clamp(tokens: list[Token], context: Context) -> int:
    return 0 if sole_keyword(tokens) == "none" else positive_integer(tokens, context)


def _contain(tokens: list[Token], context: Context) -> tuple[str, ...]:
    if sole_keyword(tokens) in _CONTAINMENTS:
        return _CONTAINMENTS[tokens[0].name]
    return keyword_set(tokens, ("size inline-size", "layout", "style", "paint"))


def _intrinsic_size(tokens: list[Token], context: Context) -> float | None:
    token = only(tokens[1:] if tokens[0].keyword() == "auto" else tokens)
    return None if token.keyword() == "none" else pixels(token, context, 0.0)


def _split_intrinsic_size(tokens: list[Token]) -> Parts:
    count = 2 if tokens[0].keyword() == "auto" else 1
    return {"contain-intrinsic-width": tokens[:count], "contain-intrinsic-height": tokens[count:] or tokens[:count]}


def _container_type(tokens: list[Token], context: Context) -> str:
    if sole_keyword(tokens) == "normal":
        return "normal"
    first = keyword_set(tokens, ("size inline-size", "scroll-state", "anchored"))[0]
    return first if first.endswith("size") else "normal"


def _container_name(tokens: list[Token], context: Context) -> tuple[str, ...]:
    if sole_keyword(tokens) == "none":
        return ()
    return tuple([custom_ident(token, "none", "and", "or", "not") for token in tokens])


def _split_container(tokens: list[Token]) -> Parts:
    parts = split(tokens, "/")
    require(len(parts) <= 2)
    return dict(zip(("container-name", "container-type"), parts, strict=False))


def _opacity(tokens: list[Token], context: Context) -> float:
    return clamp(fraction(only(tokens), context), 0.0, 1.0)


def _filter(tokens: list[Token], context: Context) -> tuple[str, ...]:
    if sole_keyword(tokens) == "none":
        return ()
    require(all(token.kind == URL or token.function() in _FILTERS for token in tokens))
    return tuple([to_text(token) for token in tokens])


def _will_change(tokens: list[Token], context: Context) -> tuple[str, ...]:
    if sole_keyword(tokens) == "auto":
        return ()
    return tuple([custom_ident(only(part), "none", "all", "auto", "will-change").lower() for part in split(tokens)])


def _clip(tokens: list[Token], context: Context) -> Sides | None:
    token = only(tokens)
    if token.keyword() == "auto":
        return None
    edges = token.arguments
    if len(edges) > 4:
        edges = [only(part) for part in split(edges)]
    require(token.function() == "rect" and len(edges) == 4)
    return _sides([AUTO if edge.keyword() == "auto" else Length(pixels(edge, context)) for edge in edges])


def _sides(lengths: list[Length]) -> Sides:
    return Sides(lengths[0], lengths[1], lengths[2], lengths[3])


def _clip_path(tokens: list[Token], context: Context) -> Sides | None:
    """CSS Shapes 1 §3.1. A shape whose bounds are not worked out counts as the whole box."""
    if sole_keyword(tokens) == "none":
        return None
    keyword_set([token for token in tokens if token.kind == IDENT], (_REFERENCE_BOXES,))
    shapes = [token for token in tokens if token.kind != IDENT]
    if not shapes or only(shapes).kind == URL or shapes[0].function() in ("path", "shape"):
        return _WHOLE_BOX
    name, arguments = shapes[0].function(), shapes[0].arguments
    if name == "polygon":
        return _polygon_bounds(split(arguments), context)
    if name in ("circle", "ellipse"):
        return _ellipse_bounds(arguments, 1 if name == "circle" else 2, context)
    return _rectangle_bounds(name, _before("round", arguments), context)


def _before(keyword: str, tokens: list[Token]) -> list[Token]:
    names = [token.keyword() for token in tokens]
    return tokens[: names.index(keyword)] if keyword in names else tokens


def _plus(first: Length, second: Length, sign: float = 1.0) -> Length:
    return Length(first.px + sign * second.px, first.percent + sign * second.percent)


def _rectangle_bounds(name: str, tokens: list[Token], context: Context) -> Sides:
    if name == "inset":
        return _sides(four_values([length(token, context) for token in tokens]))
    require(name in ("rect", "xywh") and len(tokens) == 4)
    if name == "xywh":
        x, y, width, height = [length(token, context) for token in tokens]
        return Sides(y, from_far_edge(_plus(x, width)), from_far_edge(_plus(y, height)), x)
    insets = [ZERO] * 4
    for index, token in enumerate(tokens):
        if token.keyword() != "auto":
            edge = length(token, context)
            insets[index] = from_far_edge(edge) if index in (1, 2) else edge
    return _sides(insets)


def _ellipse_bounds(tokens: list[Token], count: int, context: Context) -> Sides:
    sizes = _before("at", tokens)
    require(len(sizes) in (0, count))
    x, y = position(tokens[len(sizes) + 1 :], context) if len(sizes) < len(tokens) else (HALF, HALF)
    radii = [length(token, context, 0.0) for token in sizes if token.keyword() not in ("closest-side", "farthest-side")]
    if len(radii) < count:
        return _WHOLE_BOX
    across, down = radii[0], radii[-1]
    right, bottom = from_far_edge(_plus(x, across)), from_far_edge(_plus(y, down))
    return Sides(_plus(y, down, -1.0), right, bottom, _plus(x, across, -1.0))


def _polygon_bounds(parts: list[list[Token]], context: Context) -> Sides:
    points = parts[1:] if parts[0][0].keyword() in ("nonzero", "evenodd", "round") else parts
    require(bool(points) and all(len(point) == 2 for point in points))
    left, right = _extent([length(point[0], context) for point in points])
    top, bottom = _extent([length(point[1], context) for point in points])
    return Sides(top, from_far_edge(right), from_far_edge(bottom), left)


def _extent(offsets: list[Length]) -> tuple[Length, Length]:
    """Bounds that hold whatever the size of the box."""
    px, percent = [offset.px for offset in offsets], [offset.percent for offset in offsets]
    return Length(min(px), min(percent)), Length(max(px), max(percent))


ROWS: Final[list[Row]] = [
    Longhand("overflow-x", _OVERFLOW),
    Longhand("overflow-y", _OVERFLOW),
    pair("overflow", "overflow-x", "overflow-y"),
    Longhand("scrollbar-gutter", _scrollbar_gutter),
    Longhand("scrollbar-width", keywords("auto thin none")),
    Longhand("-webkit-line-clamp", _line_clamp),
    Longhand("contain", _contain),
    Longhand("contain-intrinsic-width", _intrinsic_size),
    Longhand("contain-intrinsic-height", _intrinsic_size),
    Shorthand("contain-intrinsic-size", ("contain-intrinsic-width", "contain-intrinsic-height"), _split_intrinsic_size),
    Longhand("content-visibility", keywords("visible hidden", {"auto": "visible"})),
    Longhand("container-type", _container_type),
    Longhand("container-name", _container_name),
    Shorthand("container", ("container-name", "container-type"), _split_container),
    Longhand("visibility", keywords("visible hidden collapse"), inherited=True),
    Longhand("opacity", _opacity),
    Longhand("filter", _filter),
    Longhand("backdrop-filter", _filter),
    Longhand("will-change", _will_change),
    Longhand("clip", _clip),
    Longhand("clip-path", _clip_path),
]
