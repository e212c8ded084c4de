"""Flexible boxes, old and new, and the alignment and gaps that they share with grids."""

from typing import Final

from layoutlite.css.calc import SCALAR
from layoutlite.css.context import Context
from layoutlite.css.primitives import has_type, length, number
from layoutlite.css.properties.box import size
from layoutlite.css.properties.rows import (
    Longhand,
    Parser,
    Parts,
    Row,
    Shorthand,
    accepts,
    any_integer,
    factor,
    keyword_set,
    keywords,
    pair,
    positive_integer,
    unordered,
)
from layoutlite.css.tokens import (
    NUMBER,
    PERCENTAGE,
    Token,
    UnsupportedValueError,
    ident,
    only,
    require,
    sole_keyword,
    tokenize,
)
from layoutlite.css.values import CONTENT, NORMAL, Alignment, Length

_DIRECTION: Final = keywords("row row-reverse column column-reverse")
_WRAP: Final = keywords("nowrap wrap wrap-reverse")
_CONTENT_POSITIONS: Final = "center start end flex-start flex-end"
_SELF_POSITIONS: Final = f"{_CONTENT_POSITIONS} self-start self-end"
_DISTRIBUTIONS: Final = "normal stretch space-between space-around space-evenly"
_ONE: Final = [Token(NUMBER, number=1.0)]
_NO_BASIS: Final = [Token(PERCENTAGE)]


def _wrap(tokens: list[Token], context: Context) -> object:
    if any(token.keyword() == "balance" for token in tokens):
        keyword_set(tokens, ("wrap wrap-reverse", "balance"))
        raise UnsupportedValueError
    return _WRAP(tokens, context)


def _basis(tokens: list[Token], context: Context) -> Length:
    return CONTENT if sole_keyword(tokens) == "content" else size(tokens, context)


def _split_flex(tokens: list[Token]) -> Parts:
    """CSS Flexbox §7.1."""
    if sole_keyword(tokens) == "none":
        tokens = tokenize("0 0 auto")
    places = [index for index, token in enumerate(tokens) if has_type(token, SCALAR)][:2]
    basis = [token for index, token in enumerate(tokens) if index not in places]
    require(len(places) < 2 or places[1] == places[0] + 1)
    grow, shrink = [*[[tokens[index]] for index in places], _ONE, _ONE][:2]
    return {"flex-grow": grow, "flex-shrink": shrink, "flex-basis": basis or _NO_BASIS}


def _alignment(plain: str, positions: str) -> Parser:
    """CSS Box Alignment §4. Only the `positions` can be `safe` or `unsafe`."""
    plain_words, position_words = plain.split(), positions.split()

    def parse(tokens: list[Token], context: Context) -> Alignment:
        words = [token.keyword() for token in tokens]
        if len(words) == 1:
            require(words[0] in plain_words or words[0] in position_words)
            return Alignment("normal", "legacy") if words[0] == "legacy" else Alignment(words[0])
        require(len(words) == 2)
        if "legacy" in words and "legacy" in plain_words:
            return Alignment(keyword_set(tokens, ("left right center", "legacy"))[0], "legacy")
        if words[1] == "baseline":
            require(words[0] in ("first", "last") and "baseline" in plain_words)
            require(words[0] == "first" or "space-between" not in plain_words)  # Chromium lacks it for content
            return Alignment("baseline" if words[0] == "first" else "last baseline")
        require(words[0] in ("safe", "unsafe") and words[1] in position_words)
        return Alignment(words[1], words[0])

    return parse


_ALIGNMENTS: Final = {
    "align-content": _alignment(f"{_DISTRIBUTIONS} baseline", _CONTENT_POSITIONS),
    "justify-content": _alignment(_DISTRIBUTIONS, f"{_CONTENT_POSITIONS} left right"),
    "align-items": _alignment("normal stretch baseline", _SELF_POSITIONS),
    "justify-items": _alignment("normal stretch baseline legacy", f"{_SELF_POSITIONS} left right"),
    "align-self": _alignment("auto normal stretch baseline", f"{_SELF_POSITIONS} anchor-center"),
    "justify-self": _alignment("auto normal stretch baseline", f"{_SELF_POSITIONS} anchor-center left right"),
}


def _place(subject: str) -> Shorthand:
    align, justify = f"align-{subject}", f"justify-{subject}"

    def split_place(tokens: list[Token]) -> Parts:
        count = 2 if accepts(_ALIGNMENTS[align], tokens[:2]) else 1
        first = tokens[:count]
        same = [ident("start")] if subject == "content" and first[-1].name == "baseline" else first
        return {align: first, justify: tokens[count:] or same}

    return Shorthand(f"place-{subject}", (align, justify), split_place)


def _gap(tokens: list[Token], context: Context) -> Length:
    return NORMAL if sole_keyword(tokens) == "normal" else length(only(tokens), context, 0.0)


ROWS: Final[list[Row]] = [
    Longhand("flex-direction", _DIRECTION),
    Longhand("flex-wrap", _wrap),
    unordered("flex-flow", {"flex-direction": _DIRECTION, "flex-wrap": _wrap}),
    Longhand("flex-grow", factor),
    Longhand("flex-shrink", factor),
    Longhand("flex-basis", _basis),
    Shorthand("flex", ("flex-grow", "flex-shrink", "flex-basis"), _split_flex),
    Longhand("order", any_integer),
    Longhand(
        "-webkit-box-orient", keywords("horizontal vertical", {"inline-axis": "horizontal", "block-axis": "vertical"})
    ),
    Longhand("-webkit-box-direction", keywords("normal reverse")),
    Longhand("-webkit-box-align", keywords("stretch start end center baseline")),
    Longhand("-webkit-box-pack", keywords("start end center justify")),
    Longhand("-webkit-box-flex", lambda tokens, context: number(only(tokens), context)),
    Longhand("-webkit-box-ordinal-group", positive_integer),
    *[Longhand(name, parse) for name, parse in _ALIGNMENTS.items()],
    *[_place(subject) for subject in ("content", "items", "self")],
    Longhand("row-gap", _gap),
    Longhand("column-gap", _gap),
    pair("gap", "row-gap", "column-gap"),
]
