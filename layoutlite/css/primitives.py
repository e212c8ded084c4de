"""The basic types of CSS Values 4, each read from one token. All raise InvalidValueError on anything else."""

import math
from typing import Final

from layoutlite.css.calc import ANGLE, LENGTH, PERCENT, SCALAR, Calculator, MathLength, calculate, finite, is_math
from layoutlite.css.context import ABSOLUTE_UNITS, RELATIVE_UNITS, Context
from layoutlite.css.tokens import (
    DIMENSION,
    IDENT,
    NUMBER,
    PERCENTAGE,
    STRING,
    URL,
    InvalidValueError,
    Token,
    require,
)
from layoutlite.css.values import ZERO, Length, single
from layoutlite.geometry import MAX_LENGTH
from layoutlite.resources import resolve_url

WIDE_KEYWORDS: Final = frozenset(("inherit", "initial", "unset", "revert", "revert-layer"))
ANY: Final = -math.inf
"""The `minimum` of a value that may be negative."""
_MAX_INTEGER: Final = 2**31 - 1


def _at_least(minimum: float, value: float, token: Token) -> float:
    """A literal out of range is invalid, whereas a calculation is clamped."""
    if value >= minimum:
        return value
    require(is_math(token))
    return minimum


def _px(value: float) -> float:
    return single(value) if -MAX_LENGTH < value < MAX_LENGTH else math.copysign(MAX_LENGTH, value)


def number(token: Token, context: Context, minimum: float = ANY) -> float:
    return _at_least(minimum, token.number if token.kind == NUMBER else calculate(token, context, SCALAR), token)


def integer(token: Token, context: Context, minimum: float = ANY) -> int:
    require(token.is_integer or is_math(token))
    return max(-_MAX_INTEGER - 1, min(math.floor(number(token, context, minimum) + 0.5), _MAX_INTEGER))


def fraction(token: Token, context: Context) -> float:
    """A number, or a percentage of 1."""
    term = Calculator(context).term(token)
    require(term.type in (SCALAR, PERCENT))
    return finite(term.value / 100 if term.type == PERCENT else term.value)


def angle(token: Token, context: Context) -> float:
    """In degrees."""
    return 0.0 if token.kind == NUMBER and token.number == 0 else calculate(token, context, ANGLE)


def pixels(token: Token, context: Context, minimum: float = ANY, basis: float | None = None) -> float:
    """A length in px. A percentage is of `basis`, and invalid without one."""
    if token.kind == DIMENSION:
        unit = token.name
        if token.number < minimum:
            raise InvalidValueError
        if unit in RELATIVE_UNITS:
            return _px(token.number * context.relative_unit(unit))
        if unit in ABSOLUTE_UNITS:
            return _px(token.number * ABSOLUTE_UNITS[unit] * context.zoom)
    if token.kind == NUMBER and token.number == 0:
        return 0.0
    return _px(_at_least(minimum, calculate(token, context, LENGTH, basis), token))


def length(token: Token, context: Context, minimum: float = ANY) -> Length:
    """A length or a percentage."""
    if token.kind == DIMENSION or token.kind == NUMBER:
        px = pixels(token, context, minimum)
        return Length(px) if px else ZERO
    if token.kind == PERCENTAGE:
        require(token.number >= minimum)
        return Length(0.0, single(token.number))
    term = Calculator(context, LENGTH, None).term(token)
    require(term.type == LENGTH)
    px = _px(finite(term.value))
    if not term.has_percent:
        return Length(max(px, minimum))
    if term.operator or px < minimum or term.percent < minimum:
        return MathLength(term, minimum)
    return Length(px, single(finite(term.percent)))


def is_numeric(token: Token) -> bool:
    return token.kind in (DIMENSION, NUMBER, PERCENTAGE) or is_math(token)


def has_type(token: Token, type_: int) -> bool:
    """Whether it is a value of one of the types of `calc`."""
    try:
        return is_numeric(token) and Calculator(Context()).term(token).type == type_
    except InvalidValueError:
        return False


def custom_ident(token: Token, *excluded: str) -> str:
    require(token.kind == IDENT and token.name not in WIDE_KEYWORDS and token.name != "default")
    require(token.name not in excluded)
    return token.text


def string(token: Token) -> str:
    require(token.kind == STRING)
    return token.text


def url(token: Token, context: Context) -> str:
    require(token.kind == URL or token.kind == STRING)
    return resolve_url(context.base_url, token.text) if token.text else ""


def format_number(value: float) -> str:
    """With six significant digits, as Chromium writes numbers."""
    return f"{value:.6g}" if value else "0"
