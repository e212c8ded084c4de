"""Multiple columns, and where content may break between them."""

from typing import Final

from layoutlite.css.context import Context
from layoutlite.css.primitives import pixels
from layoutlite.css.properties.rows import (
    Longhand,
    Parser,
    Parts,
    Row,
    Shorthand,
    any_order,
    keywords,
    positive_integer,
)
from layoutlite.css.tokens import Token, UnsupportedValueError, ident, only, require, sole_keyword

_BREAK: Final = keywords("auto avoid avoid-page avoid-column page column left right recto verso")
_MAX_COLUMNS: Final = 65535


def _count(tokens: list[Token], context: Context) -> int | None:
    return None if sole_keyword(tokens) == "auto" else min(positive_integer(tokens, context), _MAX_COLUMNS)


def _width(tokens: list[Token], context: Context) -> float | None:
    return None if sole_keyword(tokens) == "auto" else pixels(only(tokens), context, 0.0)


_COLUMNS: Final[dict[str, Parser]] = {"column-width": _width, "column-count": _count}


def _split_columns(tokens: list[Token]) -> Parts:
    if len(tokens) > 2 and tokens[-2].is_literal("/"):
        raise UnsupportedValueError
    require(len(tokens) <= 2)
    return any_order([token for token in tokens if token.keyword() != "auto"], _COLUMNS)


def _legacy_break(prefix: str, place: str, always: str) -> Shorthand:
    """CSS Fragmentation 3 §3.4."""
    values = {"auto": "auto", "avoid": "avoid"}
    if place != "inside":
        values |= {"always": always} | ({"left": "left", "right": "right"} if always == "page" else {})

    def split_break(tokens: list[Token]) -> Parts:
        require(sole_keyword(tokens) in values)
        return {f"break-{place}": [ident(values[tokens[0].name])]}

    return Shorthand(f"{prefix}-break-{place}", (f"break-{place}",), split_break)


ROWS: Final[list[Row]] = [
    Longhand("column-count", _count),
    Longhand("column-width", _width),
    Shorthand("columns", list(_COLUMNS), _split_columns),
    Longhand("column-span", keywords("none all")),
    Longhand("column-fill", keywords("balance auto")),
    Longhand("break-before", _BREAK),
    Longhand("break-after", _BREAK),
    Longhand("break-inside", keywords("auto avoid avoid-page avoid-column")),
    *[_legacy_break("page", place, "page") for place in ("before", "after", "inside")],
    *[_legacy_break("-webkit-column", place, "column") for place in ("before", "after", "inside")],
    Longhand("orphans", positive_integer, inherited=True),
    Longhand("widows", positive_integer, inherited=True),
]
