"""Reads the values of presentational attributes as CSS values, or as "" where they have none (HTML §2.3)."""

import re
from typing import Final

import tinycss2.color3
from tinycss2.serializer import serialize_string_value

from layoutlite.css.lexing import split_commas, words
from layoutlite.dom.attributes import WHITESPACE, ascii_lower

_DIMENSION: Final = re.compile(r"[ \t\n\f\r]*0*([0-9]{1,30}(?:\.[0-9]*)?)[0-9]*([%*]?)")
_FONT_SIZE: Final = re.compile(r"[ \t\n\f\r]*([-+]?)0*([0-9]{1,3})")
_FONT_SIZES: Final = words("x-small small medium large x-large xx-large xxx-large")
_SHORT_COLOR: Final = re.compile(r"#[0-9a-f]{3}")
_NOT_HEX: Final = re.compile(r"[^0-9a-f]")
_BARE_NUMBER: Final = re.compile(r"[-+]?(?:[0-9]*\.)?[0-9]+(?:[eE][-+]?[0-9]+)?")
_SVG_LENGTH: Final = re.compile(
    rf"{_BARE_NUMBER.pattern}(?:%|px|r?em|ex|ch|pt|pc|cm|mm|in|v[wh]|vmin|vmax)|(?:calc|clamp|max|min|var)\(.*",
    re.I | re.S,
)
_SVG_FUNCTION: Final = re.compile(r"(matrix|translate|scale|rotate|skew[XY])\s*\(([^()]*)\)")
_BREAKS_OUT: Final = re.compile(r"[;!{}\\]|/\*")


def legacy_color(value: str) -> str:
    """HTML §2.3.6, which finds a colour in almost any text; "" if there is none."""
    text = ascii_lower(value.strip(WHITESPACE))
    if not value or text == "transparent":
        return ""
    is_name = text.isascii() and text.isalpha() and text != "currentcolor" and tinycss2.color3.parse_color(text)
    if is_name or text == "rebeccapurple" or _SHORT_COLOR.fullmatch(text):
        return text
    digits = _NOT_HEX.sub("0", re.sub(r"[^\x00-\uffff]", "00", text)[:128].removeprefix("#"))
    length = max(1, -(-len(digits) // 3))
    channels = [digits.ljust(3 * length, "0")[index * length : (index + 1) * length][-8:] for index in range(3)]
    while len(channels[0]) > 2 and all(channel[0] == "0" for channel in channels):
        channels = [channel[1:] for channel in channels]
    return "#" + "".join(channel[:2].rjust(2, "0") for channel in channels)


def dimension(value: str) -> str:
    """HTML §2.3.4.4, as a CSS length or percentage; "" if it is none."""
    found = _DIMENSION.match(value)
    return "" if found is None or found[2] == "*" else found[1].rstrip(".") + (found[2] or "px")


def nonzero_dimension(value: str) -> str:
    length = dimension(value)
    return length if length.rstrip("px%").strip("0.") else ""


def pixels(value: str) -> str:
    length = dimension(value)
    return "" if length.endswith("%") else length


def font_size(value: str) -> str:
    found = _FONT_SIZE.match(value)
    if found is None:
        return ""
    size = int(found[1] + found[2]) + (3 if found[1] else 0)
    return _FONT_SIZES[min(max(size, 1), 7) - 1]


def css_value(value: str) -> str:
    """A value in CSS's own syntax, unless it would run into the next declaration."""
    is_whole = not _BREAKS_OUT.search(value) and split_commas(value + ",")[-1] == ""
    return value if is_whole else ""


def svg_length(value: str) -> str:
    value = value.strip(WHITESPACE)
    return value + "px" if _BARE_NUMBER.fullmatch(value) else css_value(value)


def svg_size(value: str) -> str:
    length = svg_length(value)
    if not _SVG_LENGTH.fullmatch(length):
        return "100%"
    return "0" if length.startswith("-") else length


def svg_transform(value: str) -> str:
    """SVG's own syntax has no units, and needs no commas."""
    functions = []
    for name, arguments in _SVG_FUNCTION.findall(value):
        numbers = _BARE_NUMBER.findall(arguments)
        if name == "rotate" and len(numbers) == 3:
            angle, x, y = numbers
            functions.append(f"translate({x}px,{y}px) rotate({angle}deg) translate({-float(x)}px,{-float(y)}px)")
        else:
            unit = "px" if name == "translate" else "" if name in ("scale", "matrix") else "deg"
            functions.append(f"{name}({','.join([number + unit for number in numbers])})")
    return " ".join(functions)


def url(value: str) -> str:
    value = value.strip(WHITESPACE)
    return f'url("{serialize_string_value(value)}")' if value else ""
