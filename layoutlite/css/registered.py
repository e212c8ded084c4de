"""The values of custom properties that have a type (CSS Properties and Values API 1 §2.4, §5)."""

from collections.abc import Callable
from typing import Final

from layoutlite.css.calc import ANGLE, PERCENT, RESOLUTION, TIME, MathLength, calculate
from layoutlite.css.colors import color, serialize_color
from layoutlite.css.context import Context
from layoutlite.css.primitives import custom_ident, format_number, integer, length, number, pixels, string, url
from layoutlite.css.properties.images import image
from layoutlite.css.properties.transforms import transform_function
from layoutlite.css.serialize import serialize_length
from layoutlite.css.tokens import InvalidValueError, Token, only, require, split, tokenize

_UNITS: Final = {
    "<percentage>": (PERCENT, "%"),
    "<angle>": (ANGLE, "deg"),
    "<time>": (TIME, "s"),
    "<resolution>": (RESOLUTION, "dppx"),
}
_AS_WRITTEN: Final[dict[str, Callable[[Token, Context], object]]] = {
    "<image>": image,
    "<url>": url,
    "<transform-function>": transform_function,
    "<string>": lambda token, context: string(token),
    "<custom-ident>": lambda token, context: custom_ident(token),
}


def compute_registered(syntax: str, text: str, context: Context) -> str | None:
    """The computed value as text; None if it does not match the syntax."""
    if syntax.strip() == "*":
        return text
    for choice in syntax.replace("<transform-list>", "<transform-function>+").split("|"):
        try:
            return _match(choice.strip(), tokenize(text), context) or text
        except InvalidValueError:
            continue
    return None


def _match(component: str, tokens: list[Token], context: Context) -> str:
    """ "" if it stays as it was written."""
    require(bool(tokens))
    if component.endswith("#"):
        tokens = [only(part) for part in split(tokens)]
    elif not component.endswith("+"):
        only(tokens)
    values = [_value(component.rstrip("+#"), token, context) for token in tokens]
    return (", " if component.endswith("#") else " ").join(values) if all(values) else ""


def _value(kind: str, token: Token, context: Context) -> str:
    if kind == "<length>":
        return format_number(pixels(token, context) / context.zoom) + "px"
    if kind == "<length-percentage>":
        size = length(token, context)
        return "" if isinstance(size, MathLength) else serialize_length(size, context.zoom)
    if kind == "<number>":
        return format_number(number(token, context))
    if kind == "<integer>":
        return str(integer(token, context))
    if kind == "<color>":
        return "" if token.keyword() == "currentcolor" else serialize_color(color(token, context))
    if kind in _UNITS:
        type_, unit = _UNITS[kind]
        return format_number(calculate(token, context, type_)) + unit
    if kind in _AS_WRITTEN:
        _AS_WRITTEN[kind](token, context)
    else:
        require(custom_ident(token) == kind)
    return ""
