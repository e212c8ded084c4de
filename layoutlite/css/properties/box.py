"""Box generation, positioning, sizes, margins and padding."""

from typing import Final

from layoutlite.css.context import Context
from layoutlite.css.lexing import words
from layoutlite.css.primitives import fraction, integer, length, number
from layoutlite.css.properties.rows import (
    SIDES,
    Longhand,
    Row,
    four_sides,
    keyword_set,
    keywords,
    pair,
)
from layoutlite.css.tokens import FUNCTION, IDENT, Token, UnsupportedValueError, only, require, sole_keyword, split
from layoutlite.css.values import AUTO, FIT_CONTENT, MAX_CONTENT, MIN_CONTENT, NONE, STRETCH, Length, QuirkyLength
from layoutlite.geometry import clamp

_SHORT_DISPLAYS: Final = {
    name: name
    for name in words(
        "none contents inline-block inline-table inline-flex inline-grid -webkit-box -webkit-inline-box ruby-text "
        "table-row-group table-header-group table-footer-group table-row table-cell table-column-group table-column "
        "table-caption"
    )
} | {"-webkit-flex": "flex", "-webkit-inline-flex": "inline-flex"}
# For each inner display type, its short forms as a block and as an inline.
_INNER_DISPLAYS: Final = {
    "flow": ("block", "inline"),
    "flow-root": ("flow-root", "inline-block"),
    "table": ("table", "inline-table"),
    "flex": ("flex", "inline-flex"),
    "grid": ("grid", "inline-grid"),
    "ruby": ("block ruby", "ruby"),
    "math": ("block math", "math"),
}
_SIZE_KEYWORDS: Final = {
    "min-content": MIN_CONTENT,
    "max-content": MAX_CONTENT,
    "fit-content": FIT_CONTENT,
    "stretch": STRETCH,
    "-webkit-min-content": MIN_CONTENT,
    "-webkit-max-content": MAX_CONTENT,
    "-webkit-fit-content": FIT_CONTENT,
    "-webkit-fill-available": STRETCH,
}
_APPEARANCES: Final = (
    "none auto base-select button checkbox listbox menulist menulist-button meter progress-bar radio searchfield "
    "textarea textfield slider-vertical"
)


def _display(tokens: list[Token], context: Context) -> str:
    """CSS Display 3 §2."""
    keyword = sole_keyword(tokens)
    if keyword in _SHORT_DISPLAYS:
        return _SHORT_DISPLAYS[keyword]
    names = keyword_set(tokens, ("block inline", " ".join(_INNER_DISPLAYS), "list-item"))
    inner = next((word for word in names if word in _INNER_DISPLAYS), "flow")
    if "list-item" in names:
        require(inner in ("flow", "flow-root"))
        return " ".join([word for word in names if word not in ("block", "flow")])
    is_inline = "inline" in names or (inner in ("ruby", "math") and "block" not in names)
    return _INNER_DISPLAYS[inner][1 if is_inline else 0]


def _box_length(token: Token, context: Context, minimum: float) -> Length:
    if token.kind == FUNCTION and _needs_layout(token):
        raise UnsupportedValueError
    return length(token, context, minimum)


def _needs_layout(token: Token) -> bool:
    if token.function() in ("anchor", "anchor-size", "calc-size"):
        return True
    return any(_needs_layout(argument) for argument in token.arguments)


def _offset(tokens: list[Token], context: Context) -> Length:
    token = only(tokens)
    return AUTO if token.keyword() == "auto" else _box_length(token, context, -float("inf"))


def _margin(tokens: list[Token], context: Context) -> Length:
    value = _offset(tokens, context)
    return QuirkyLength(value.px) if tokens[0].name == "__qem" else value


def _padding(tokens: list[Token], context: Context) -> Length:
    return length(only(tokens), context, 0.0)


def _size_or(keyword: Length, token: Token, context: Context) -> Length:
    if token.function() == "calc-size" and [part.keyword() for part in token.arguments[2:]] == ["size"]:
        token = token.arguments[0]  # the form that only serves to make a keyword animate
    if token.kind != IDENT:
        return _box_length(token, context, 0.0)
    if token.name == keyword.keyword:
        return keyword
    require(token.name in _SIZE_KEYWORDS)
    return _SIZE_KEYWORDS[token.name]


def size(tokens: list[Token], context: Context) -> Length:
    return _size_or(AUTO, only(tokens), context)


def _max_size(tokens: list[Token], context: Context) -> Length:
    return _size_or(NONE, only(tokens), context)


def _z_index(tokens: list[Token], context: Context) -> int | None:
    return None if sole_keyword(tokens) == "auto" else integer(only(tokens), context)


def _aspect_ratio(tokens: list[Token], context: Context) -> float | None:
    if tokens[0].keyword() == "auto":
        tokens = tokens[1:]
    elif tokens[-1].keyword() == "auto":
        tokens = tokens[:-1]
    if not tokens:
        return None
    terms = [number(only(part), context, 0.0) for part in split(tokens, "/")]
    require(len(terms) <= 2)
    if min(terms) < 1e-30:
        return None
    return terms[0] / terms[1] if len(terms) == 2 else terms[0]


def _aspect_ratio_auto(tokens: list[Token], context: Context) -> bool:
    return any(token.keyword() == "auto" for token in tokens) or _aspect_ratio(tokens, context) is None


def _zoom(tokens: list[Token], context: Context) -> float:
    if sole_keyword(tokens) == "normal":
        return 1.0
    require(only(tokens).number >= 0)
    value = fraction(tokens[0], context)
    return clamp(value, 1e-6, 1e6) if value > 0 else 1.0


ROWS: Final[list[Row]] = [
    Longhand("display", _display),
    Longhand("position", keywords("static relative absolute fixed sticky")),
    Longhand("float", keywords("none left right inline-start inline-end"), field="float_side"),
    Longhand("clear", keywords("none left right both inline-start inline-end")),
    Longhand("z-index", _z_index),
    Longhand("zoom", _zoom),
    Longhand("appearance", keywords(_APPEARANCES)),
    Longhand("field-sizing", keywords("fixed content")),
    Longhand("box-sizing", keywords("content-box border-box")),
    *[Longhand(name, size) for name in ("width", "height", "min-width", "min-height")],
    *[Longhand(name, _max_size) for name in ("max-width", "max-height")],
    Longhand("aspect-ratio", _aspect_ratio),
    Longhand("aspect-ratio", _aspect_ratio_auto, field="aspect_ratio_auto"),
    *[Longhand(side, _offset) for side in SIDES],
    *[Longhand(f"margin-{side}", _margin) for side in SIDES],
    *[Longhand(f"padding-{side}", _padding) for side in SIDES],
    four_sides("inset", "{}"),
    four_sides("margin", "margin-{}"),
    four_sides("padding", "padding-{}"),
    *[
        pair(f"{name}-{axis}", f"{name}-{axis}-start", f"{name}-{axis}-end")
        for name in ("inset", "margin", "padding")
        for axis in ("block", "inline")
    ],
]
