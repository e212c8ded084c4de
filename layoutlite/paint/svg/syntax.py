"""The numbers, lengths and transforms of SVG 1.1 attributes."""

import math
import re
from typing import Final

from layoutlite.geometry import Rect, clamp
from layoutlite.layout.transforms import Matrix

NUMBER: Final = r"[+-]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?+"
LENGTH: Final = rf"({NUMBER})(px|pt|pc|in|cm|mm|em|ex|%|)"
GAP: Final = r"[ \t\n\r]*+,?+[ \t\n\r]*+"
LARGEST: Final = 1e30
"""No sum of such numbers overflows."""

_NUMBER: Final = re.compile(NUMBER)
_LENGTH: Final = re.compile(LENGTH)
_PX_PER_UNIT: Final = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "cm": 96 / 2.54, "mm": 96 / 25.4}
_FUNCTION: Final = re.compile(rf"([a-zA-Z]++)\s*+\(\s*+((?:{NUMBER}{GAP})++)\){GAP}")
_FUNCTIONS: Final = re.compile(rf"(?:{_FUNCTION.pattern})*")


def number(digits: str) -> float:
    return clamp(float(digits), -LARGEST, LARGEST)


def numbers(text: str) -> list[float]:
    return [number(digits) for digits in _NUMBER.findall(text)]


def lengths(text: str, whole: float, em: float) -> list[float]:
    """In user units. `whole` is what 100% comes to."""
    units = _PX_PER_UNIT | {"%": whole / 100, "em": em, "ex": em / 2}
    return [number(digits) * units[unit] for digits, unit in _LENGTH.findall(text)]


def view_box(text: str) -> Rect | None:
    found = numbers(text)
    return Rect(*found[:4]) if len(found) >= 4 and min(found[2:4]) > 0 else None


def transform(text: str) -> Matrix:
    """The identity if it is invalid."""
    matrix = Matrix()
    for name, arguments in _FUNCTION.findall(text) if _FUNCTIONS.fullmatch(text) else ():
        step = _function(name, numbers(arguments))
        if step is None:
            return Matrix()
        matrix = matrix.after(step)
    return matrix


def _function(name: str, arguments: list[float]) -> Matrix | None:
    angle = math.radians(arguments[0])
    match name, len(arguments):
        case "matrix", 6:
            return Matrix(*arguments)
        case "translate", 1 | 2:
            return Matrix(1.0, 0.0, 0.0, 1.0, *arguments)
        case "scale", 1 | 2:
            return Matrix(a=arguments[0], d=arguments[-1])
        case "rotate", 1 | 3:
            x, y = arguments[1:] or (0.0, 0.0)
            cosine, sine = math.cos(angle), math.sin(angle)
            return Matrix(cosine, sine, -sine, cosine, x, y).after(Matrix(e=-x, f=-y))
        case "skewX", 1:
            return Matrix(c=math.tan(angle))
        case "skewY", 1:
            return Matrix(b=math.tan(angle))
    return None
