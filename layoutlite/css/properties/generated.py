"""Generated content, counters and list markers."""

from typing import Final

from layoutlite.css.context import Context
from layoutlite.css.primitives import custom_ident, integer, is_numeric, string
from layoutlite.css.properties.images import image, optional_image
from layoutlite.css.properties.rows import Longhand, Parser, Parts, Row, Shorthand, any_order, keywords
from layoutlite.css.tokens import STRING, Token, ident, only, require, sole_keyword, split
from layoutlite.css.values import ContentPart

_QUOTE_MARKS: Final = ("open-quote", "close-quote", "no-open-quote", "no-close-quote")
_POSITION: Final = keywords("inside outside")


def _counter_style(token: Token) -> str:
    """The predefined names are in lower case, and are matched in any."""
    custom_ident(token)
    return token.name


def _counter(token: Token) -> ContentPart:
    arguments = [only(part) for part in split(token.arguments)]
    separator = string(arguments.pop(1)) if token.name == "counters" and len(arguments) > 1 else None
    require(len(arguments) <= 2 and (token.name == "counter" or separator is not None))
    style = _counter_style(arguments[1]) if len(arguments) == 2 else "decimal"
    return ContentPart(token.name, custom_ident(arguments[0]), style, separator or "")


def _content_part(token: Token, context: Context) -> ContentPart:
    if token.kind == STRING:
        return ContentPart("text", token.text)
    if token.keyword() in _QUOTE_MARKS:
        return ContentPart(token.name)
    if token.function() in ("counter", "counters"):
        return _counter(token)
    if token.function() == "attr":
        return ContentPart("attr", custom_ident(only(token.arguments)).lower())
    picture = image(token, context)
    return ContentPart("url", picture if isinstance(picture, str) else "")


def _content(tokens: list[Token], context: Context) -> tuple[ContentPart, ...] | None:
    if sole_keyword(tokens) in ("normal", "none"):
        return None
    shown, *alternative = [[_content_part(token, context) for token in part] for part in split(tokens, "/")]
    require(len(alternative) <= 1)
    return tuple(shown)


def _quotes(tokens: list[Token], context: Context) -> tuple[str, ...] | None:
    if sole_keyword(tokens) in ("auto", "none"):
        return None if tokens[0].name == "auto" else ()
    require(len(tokens) % 2 == 0)
    return tuple([string(token) for token in tokens])


def _counter_changes(default: int) -> Parser:
    def parse(tokens: list[Token], context: Context) -> tuple[tuple[str, int], ...]:
        if sole_keyword(tokens) == "none":
            return ()
        changes: list[tuple[str, int]] = []
        for index, token in enumerate(tokens):
            if index and is_numeric(token) and not is_numeric(tokens[index - 1]):
                changes[-1] = changes[-1][0], integer(token, context)
            else:
                changes.append((custom_ident(token, "none"), default))
        return tuple(changes)

    return parse


def _marker_type(tokens: list[Token], context: Context) -> str:
    token = only(tokens)
    return '"' + token.text if token.kind == STRING else _counter_style(token)


def _marker_image(tokens: list[Token], context: Context) -> str:
    picture = optional_image(tokens, context)
    return picture if isinstance(picture, str) else ""


_LIST_STYLE: Final[dict[str, Parser]] = {
    "list-style-position": _POSITION,
    "list-style-image": _marker_image,
    "list-style-type": _marker_type,
}


def _split_list_style(tokens: list[Token]) -> Parts:
    """`none` goes to whichever of the type and the image is not otherwise set."""
    others = [token for token in tokens if token.keyword() != "none"]
    parts = any_order(others, _LIST_STYLE)
    unset = [name for name in ("list-style-type", "list-style-image") if name not in parts]
    nones = len(tokens) - len(others)
    require(nones <= len(unset))
    return parts | {name: [ident("none")] for name in unset[:nones]}


ROWS: Final[list[Row]] = [
    Longhand("content", _content),
    Longhand("quotes", _quotes, inherited=True),
    Longhand("counter-reset", _counter_changes(0)),
    Longhand("counter-increment", _counter_changes(1)),
    Longhand("counter-set", _counter_changes(0)),
    *[Longhand(name, parse, inherited=True) for name, parse in _LIST_STYLE.items()],
    Shorthand("list-style", list(_LIST_STYLE), _split_list_style),
]
