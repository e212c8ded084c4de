"""Transforms, each function flattened to two dimensions (CSS Transforms 1 and 2)."""

import math
from typing import Final

from layoutlite.css.calc import ANGLE
from layoutlite.css.context import Context
from layoutlite.css.primitives import angle, fraction, has_type, length, number, pixels
from layoutlite.css.properties.images import position
from layoutlite.css.properties.rows import Longhand, Row, keywords
from layoutlite.css.tokens import InvalidValueError, Token, only, require, sole_keyword, split
from layoutlite.css.values import ZERO, Length, Transform

_AXES: Final = {"x": (1.0, 0.0, 0.0), "y": (0.0, 1.0, 0.0), "z": (0.0, 0.0, 1.0)}
# How many arguments a function takes, by what follows its name.
_COUNTS: Final = {"": (1, 2), "x": (1,), "y": (1,), "z": (1,), "3d": (3,)}


def _translation(suffix: str, arguments: list[Token], context: Context) -> Transform:
    if suffix == "z" or len(arguments) == 3:
        pixels(arguments[-1], context)
    x, y = [*[length(token, context) for token in arguments], ZERO][:2]
    if suffix == "z":
        return Transform()
    return Transform(y=x) if suffix == "y" else Transform(x=x, y=y)


def _scaling(suffix: str, arguments: list[Token], context: Context) -> Transform:
    factors = [fraction(token, context) for token in arguments]
    x, y = factors[0], factors[1 if len(factors) > 1 else 0]
    return Transform(a=1.0 if suffix in ("y", "z") else x, d=1.0 if suffix in ("x", "z") else y)


def _skewing(suffix: str, arguments: list[Token], context: Context) -> Transform:
    require(suffix in ("", "x", "y"))
    x, y = [*[round(math.tan(math.radians(angle(token, context))), 12) for token in arguments], 0.0][:2]
    return Transform(b=x) if suffix == "y" else Transform(b=y, c=x)


def _rotation(axis: tuple[float, float, float], degrees: float) -> Transform:
    norm = math.hypot(*axis)
    if not norm:
        return Transform()
    x, y, z = [component / norm for component in axis]
    # Rounded, so that quarter turns are exact and the platform's last digit does not matter.
    sine, cosine = round(math.sin(math.radians(degrees)), 12), round(math.cos(math.radians(degrees)), 12)
    rest = 1 - cosine
    return Transform(cosine + x * x * rest, x * y * rest + z * sine, x * y * rest - z * sine, cosine + y * y * rest)


def _vector(tokens: list[Token], context: Context) -> tuple[float, float, float]:
    require(len(tokens) == 3)
    return number(tokens[0], context), number(tokens[1], context), number(tokens[2], context)


def _matrix(name: str, arguments: list[Token], context: Context) -> Transform:
    cells = [number(token, context) for token in arguments]
    require(len(cells) == (6 if name == "matrix" else 16))
    a, b, c, d, x, y = cells if name == "matrix" else [cells[index] for index in (0, 1, 4, 5, 12, 13)]
    return Transform(a, b, c, d, Length(x * context.zoom), Length(y * context.zoom))


def transform_function(token: Token, context: Context) -> Transform:
    name = token.function()
    arguments = [only(part) for part in split(token.arguments)]
    if name in ("matrix", "matrix3d"):
        return _matrix(name, arguments, context)
    if name == "perspective":
        _perspective(arguments, context)
        return Transform()
    if name == "rotate3d":
        return _rotation(_vector(arguments[:-1], context), angle(arguments[-1], context))
    if name in ("rotate", "rotatex", "rotatey", "rotatez"):
        return _rotation(_AXES[name[6:] or "z"], angle(only(arguments), context))
    for prefix, read in (("translate", _translation), ("scale", _scaling), ("skew", _skewing)):
        suffix = name[len(prefix) :]
        if name.startswith(prefix) and len(arguments) in _COUNTS.get(suffix, ()):
            return read(suffix, arguments, context)
    raise InvalidValueError


def _transform(tokens: list[Token], context: Context) -> tuple[Transform, ...]:
    return () if sole_keyword(tokens) == "none" else tuple([transform_function(token, context) for token in tokens])


def _translate(tokens: list[Token], context: Context) -> Transform | None:
    require(len(tokens) <= 3)
    return None if sole_keyword(tokens) == "none" else _translation("", tokens, context)


def _scale(tokens: list[Token], context: Context) -> Transform | None:
    require(len(tokens) <= 3)
    return None if sole_keyword(tokens) == "none" else _scaling("", tokens, context)


def _rotate(tokens: list[Token], context: Context) -> Transform | None:
    if sole_keyword(tokens) == "none":
        return None
    turn, axis = (tokens[0], tokens[1:]) if has_type(tokens[0], ANGLE) else (tokens[-1], tokens[:-1])
    require(has_type(turn, ANGLE))
    name = sole_keyword(axis) if axis else "z"
    return _rotation(_AXES[name] if name in _AXES else _vector(axis, context), angle(turn, context))


def _origin(tokens: list[Token], context: Context) -> tuple[Length, Length]:
    if len(tokens) > 2:
        pixels(only(tokens[2:]), context)
    return position(tokens[:2], context)


def _perspective(tokens: list[Token], context: Context) -> float | None:
    return None if sole_keyword(tokens) == "none" else pixels(only(tokens), context, 0.0)


ROWS: Final[list[Row]] = [
    Longhand("transform", _transform),
    Longhand("translate", _translate),
    Longhand("rotate", _rotate),
    Longhand("scale", _scale),
    Longhand("transform-origin", lambda tokens, context: _origin(tokens, context)[0], field="transform_origin_x"),
    Longhand("transform-origin", lambda tokens, context: _origin(tokens, context)[1], field="transform_origin_y"),
    Longhand("transform-style", keywords("flat preserve-3d")),
    Longhand("perspective", _perspective),
]
