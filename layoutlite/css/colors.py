"""`<color>`, from CSS Color 4 and 5, and how getComputedStyle writes it."""

import math
import re
from functools import lru_cache
from typing import Final

from tinycss2.color4 import parse_color as parse_named_color

from layoutlite.css.calc import ANGLE, PERCENT, SCALAR, Calculator, calculate, finite
from layoutlite.css.color_spaces import HUE_INDEX, SpaceColor, Vector, convert, interpolate, or_zero
from layoutlite.css.context import Context
from layoutlite.css.primitives import format_number, is_numeric
from layoutlite.css.tokens import HASH, IDENT, InvalidValueError, Token, only, require, split, tokenize
from layoutlite.css.values import Color, single
from layoutlite.geometry import clamp

# In the light and in the dark colour scheme.
_SYSTEM_COLORS: Final = {
    name: pair
    for names, pair in (
        (
            "canvas activecaption appworkspace background inactivecaption infobackground menu scrollbar window",
            ("fff", "121212"),
        ),
        (
            "canvastext buttontext buttonborder fieldtext activeborder captiontext inactiveborder infotext menutext "
            "threeddarkshadow threedhighlight threedlightshadow threedshadow windowframe windowtext",
            ("000", "fff"),
        ),
        ("buttonface buttonhighlight buttonshadow threedface", ("efefef", "6b6b6b")),
        ("linktext -webkit-link", ("0000ee", "9e9eff")),
        ("visitedtext", ("551a8b", "d0adf0")),
        ("activetext", ("f00", "f00")),
        ("-webkit-activelink", ("f00", "ff9e9e")),
        ("field selecteditemtext", ("fff", "3b3b3b")),
        ("highlight", ("0041c6cc", "0041c6cc")),
        ("highlighttext accentcolortext", ("fff", "fff")),
        ("selecteditem", ("1967d2", "99c8ff")),
        ("mark", ("ff0", "ff0")),
        ("marktext", ("000", "000")),
        ("graytext inactivecaptiontext", ("808080", "808080")),
        ("accentcolor", ("0075ff", "0075ff")),
    )
    for name in names.split()
}
_HEX: Final = re.compile(r"[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}")

# The names of a space's channels, and what 100 % of each is.
_FUNCTIONS: Final[dict[str, tuple[str, Vector]]] = {
    "rgb": ("rgb", (255.0, 255.0, 255.0)),
    "hsl": ("hsl", (0.0, 100.0, 100.0)),
    "hwb": ("hwb", (0.0, 100.0, 100.0)),
    "lab": ("lab", (100.0, 125.0, 125.0)),
    "lch": ("lch", (100.0, 150.0, 0.0)),
    "oklab": ("lab", (1.0, 0.4, 0.4)),
    "oklch": ("lch", (1.0, 0.4, 0.0)),
}
_PREDEFINED: Final[dict[str, tuple[str, Vector]]] = {
    **dict.fromkeys(
        ("srgb", "srgb-linear", "display-p3", "display-p3-linear", "a98-rgb", "prophoto-rgb", "rec2020"),
        ("rgb", (1.0, 1.0, 1.0)),
    ),
    **dict.fromkeys(("xyz-d50", "xyz-d65"), ("xyz", (1.0, 1.0, 1.0))),
}
_SYNONYMS: Final = {"rgba": "rgb", "hsla": "hsl", "xyz": "xyz-d65"}
_LEGACY_SPACES: Final = ("rgb", "hsl", "hwb")


def color(token: Token, context: Context) -> Color:
    return context.style().color if token.keyword() == "currentcolor" else _computed(_color(token, context))


@lru_cache(maxsize=1024)
def _computed(parsed: SpaceColor) -> Color:
    red, green, blue = [clamp(or_zero(channel), 0.0, 255.0) for channel in convert(parsed, "rgb").components]
    if parsed.space in _LEGACY_SPACES:
        return Color(_byte(red), _byte(green), _byte(blue), or_zero(parsed.alpha))
    return Color(_byte(red), _byte(green), _byte(blue), or_zero(parsed.alpha), _notation(parsed))


@lru_cache(maxsize=1024)
def serialize_color(value: Color) -> str:
    if value.notation:
        return value.notation
    channels = f"{value.red:.0f}, {value.green:.0f}, {value.blue:.0f}"
    byte = _byte(value.alpha * 255)
    if byte == 255:
        return f"rgb({channels})"
    # CSS Color 4 §15.1: the fewest digits that give the same byte.
    rounded = _byte(byte / 2.55) / 100
    return f"rgba({channels}, {format_number(rounded if _byte(rounded * 255) == byte else round(byte / 255, 3))})"


def _byte(channel: float) -> float:
    return float(math.floor(single(channel) + 0.5))


def _component(value: float) -> str:
    if math.isnan(value):
        return "none"
    if 1e-6 <= abs(value) < 1e-4:
        return f"{value:.{10 if abs(value) >= 1e-5 else 11}f}".rstrip("0")
    return format_number(value).replace("e-0", "e-")


def _notation(value: SpaceColor) -> str:
    text = " ".join([_component(part) for part in value.components])
    if value.alpha != 1:
        text += f" / {_component(value.alpha)}"
    return f"{value.space}({text})" if value.space in _FUNCTIONS else f"color({value.space} {text})"


def _color(token: Token, context: Context) -> SpaceColor:
    if token.kind == HASH:
        return _hex(token.text)
    if token.kind == IDENT:
        return _named(token.name, context)
    name = _SYNONYMS.get(token.function(), token.function())
    if name == "color-mix":
        return _mix(split(token.arguments), context)
    if name == "light-dark":
        choices = [_color(only(part), context) for part in split(token.arguments)]
        require(len(choices) == 2)
        return choices[1] if _is_dark(context) else choices[0]
    if name == "contrast-color":
        luminance = convert(_color(only(token.arguments), context), "xyz-d65").components[1]
        return _hex("000" if (luminance + 0.05) ** 2 > 1.05 * 0.05 else "fff")
    require(name in _FUNCTIONS or name == "color")
    if len(token.arguments) > 1 and token.arguments[1].is_literal(","):
        return _with_commas(name, [only(part) for part in split(token.arguments)], context)
    return _with_spaces(name, token.arguments, context)


@lru_cache(maxsize=1024)
def _hex(digits: str) -> SpaceColor:
    require(_HEX.fullmatch(digits) is not None)
    channels = bytes.fromhex("".join([digit * 2 for digit in digits]) if len(digits) < 6 else digits)
    alpha = channels[3] / 255 if len(channels) == 4 else 1.0
    return SpaceColor("rgb", (float(channels[0]), float(channels[1]), float(channels[2])), alpha)


def _is_dark(context: Context) -> bool:
    """The user prefers light, so only an element that does not offer it is dark."""
    schemes = context.style().color_scheme
    return "dark" in schemes and "light" not in schemes


def _named(name: str, context: Context) -> SpaceColor:
    if name == "currentcolor":
        current = context.style().color
        if current.notation:
            return _color(tokenize(current.notation)[0], context)
        return SpaceColor("rgb", (current.red, current.green, current.blue), current.alpha)
    if name in _SYSTEM_COLORS:
        light, dark = _SYSTEM_COLORS[name]
        return _hex(dark if _is_dark(context) else light)
    named = parse_named_color(name) if name.isalpha() else None
    if named is None:
        raise InvalidValueError
    red, green, blue = named.coordinates
    return SpaceColor("rgb", (_byte(red * 255), _byte(green * 255), _byte(blue * 255)), float(named.alpha))


def _with_commas(space: str, arguments: list[Token], context: Context) -> SpaceColor:
    require(space in ("rgb", "hsl") and len(arguments) in (3, 4) and all(is_numeric(part) for part in arguments))
    types = [Calculator(context).term(argument).type for argument in arguments[:3]]
    require(types[1] == types[2] == (types[0] if space == "rgb" else PERCENT))
    alpha = _channel(arguments[3], 1.0, context, None) if len(arguments) == 4 else 1.0
    return _in_range(space, _channels(space, arguments, context, None), alpha)


def _with_spaces(space: str, arguments: list[Token], context: Context) -> SpaceColor:
    origin = None
    if len(arguments) > 2 and arguments[0].keyword() == "from":
        origin, arguments = _color(arguments[1], context), arguments[2:]
    if space == "color" and arguments:
        space, arguments = _SYNONYMS.get(arguments[0].keyword(), arguments[0].keyword()), arguments[1:]
        require(space in _PREDEFINED)
    require(len(arguments) == 3 or (len(arguments) == 5 and arguments[3].is_literal("/")))
    names = None
    alpha = 1.0
    if origin is not None:
        alpha = or_zero(origin.alpha)
        letters = (_FUNCTIONS.get(space) or _PREDEFINED[space])[0]
        names = dict(zip(letters, map(or_zero, convert(origin, space).components), strict=True), alpha=alpha)
    if len(arguments) == 5:
        alpha = _channel(arguments[4], 1.0, context, names)
    components = _channels(space, arguments, context, names)
    if origin is not None and space in _LEGACY_SPACES:
        return convert(SpaceColor(space, components, clamp(alpha, 0.0, 1.0)), "srgb")
    return _in_range(space, components, alpha)


def _channels(space: str, arguments: list[Token], context: Context, names: dict[str, float] | None) -> Vector:
    scales = (_FUNCTIONS.get(space) or _PREDEFINED[space])[1]
    x, y, z = [_channel(arguments[index], scales[index], context, names) for index in range(3)]
    return x, y, z


def _channel(token: Token, scale: float, context: Context, names: dict[str, float] | None) -> float:
    """A hue has no scale."""
    if token.keyword() == "none":
        return math.nan
    term = Calculator(context, names=names).term(token)
    require(term.type in (SCALAR, PERCENT if scale else ANGLE))
    value = clamp(finite(term.value), -1e9, 1e9)
    return value * scale / 100 if term.type == PERCENT else value


def _in_range(space: str, components: Vector, alpha: float) -> SpaceColor:
    x, y, z = components
    if space == "rgb":
        x, y, z = clamp(x, 0.0, 255.0), clamp(y, 0.0, 255.0), clamp(z, 0.0, 255.0)
    elif space in _LEGACY_SPACES:
        top = 100.0 if space == "hsl" else math.inf
        y, z = clamp(y, 0.0, top), clamp(z, 0.0, top)
    elif space in _FUNCTIONS:
        x = clamp(x, 0.0, _FUNCTIONS[space][1][0])
        if space in HUE_INDEX:
            y, z = clamp(y, 0.0, math.inf), z % 360
    return SpaceColor(space, (x, y, z), clamp(alpha, 0.0, 1.0))


def interpolation_method(tokens: list[Token]) -> tuple[str, str]:
    """The space and the hue method of `in oklch longer hue`."""
    words = [token.keyword() for token in tokens]
    require(len(words) in (2, 4) and words[0] == "in")
    space = "xyz-d65" if words[1] == "xyz" else words[1]
    require(space != "rgb" and (space in _FUNCTIONS or space in _PREDEFINED))
    if len(words) == 2:
        return space, "shorter"
    require(space in HUE_INDEX and words[2] in ("shorter", "longer", "increasing", "decreasing") and words[3] == "hue")
    return space, words[2]


def _mix(parts: list[list[Token]], context: Context) -> SpaceColor:
    """CSS Color 5 §3."""
    space, hue_method = interpolation_method(parts.pop(0)) if parts[0][0].keyword() == "in" else ("oklab", "shorter")
    require(len(parts) == 2)
    first, first_share = _ingredient(parts[0], context)
    second, second_share = _ingredient(parts[1], context)
    if first_share is None:
        first_share = 50.0 if second_share is None else 100 - second_share
    if second_share is None:
        second_share = 100 - first_share
    total = first_share + second_share
    mixed = interpolate(first, second, second_share / total if total else 0.5, space, hue_method)
    mixed = SpaceColor(space, mixed.components, mixed.alpha * min(total / 100, 1.0))
    return convert(mixed, "srgb") if space in _LEGACY_SPACES else mixed


def _ingredient(tokens: list[Token], context: Context) -> tuple[SpaceColor, float | None]:
    if len(tokens) == 1:
        return _color(tokens[0], context), None
    require(len(tokens) == 2)
    share, paint = tokens if is_numeric(tokens[0]) else tokens[::-1]
    require(0 <= share.number <= 100)
    return _color(paint, context), clamp(calculate(share, context, PERCENT), 0.0, 100.0)
