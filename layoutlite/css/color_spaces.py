"""Conversion and interpolation between colour spaces (CSS Color 4 §10, §12, §18).

A missing component, `none`, is NaN. The spaces form a tree around XYZ D50, and a conversion walks along it.
Each step rounds to 32 bits, as in Chromium: that shows in the six digits that getComputedStyle writes.
"""

import colorsys
import math
from typing import Final, NamedTuple

from layoutlite.css.values import single

Vector = tuple[float, float, float]
Matrix = tuple[Vector, Vector, Vector]


class SpaceColor(NamedTuple):
    """The space "rgb" is sRGB from 0 to 255, as the legacy syntaxes give it."""

    space: str
    components: Vector
    alpha: float = 1.0


def _singles(vector: Vector) -> Vector:
    return single(vector[0]), single(vector[1]), single(vector[2])


def _transform(matrix: Matrix, vector: Vector) -> Vector:
    x, y, z = _singles(vector)
    rows = [_singles(row) for row in matrix]
    first, second, third = [single(single(single(a * x) + single(b * y)) + single(c * z)) for a, b, c in rows]
    return first, second, third


def _adaptation(white: tuple[float, float], target: Vector) -> Matrix:
    """Bradford's, from a white point's chromaticity."""
    to_cone = ((0.8951, 0.2664, -0.1614), (-0.7502, 1.7135, 0.0367), (0.0389, -0.0685, 1.0296))
    from_cone = (
        (0.9869929, -0.1470543, 0.1599627),
        (0.4323053, 0.5183603, 0.0492912),
        (-0.0085287, 0.0400428, 0.9684867),
    )
    x, y = single(white[0]), single(white[1])
    source, target = _transform(to_cone, (x / y, 1.0, single(single(1 - x) - y) / y)), _transform(to_cone, target)
    p, q, r = _singles((target[0] / source[0], target[1] / source[1], target[2] / source[2]))
    columns = [_singles(column) for column in zip(*to_cone, strict=True)]
    first, second, third = zip(*[_transform(from_cone, (p * a, q * b, r * c)) for a, b, c in columns], strict=True)
    return first, second, third


def _inverse(matrix: Matrix) -> Matrix:
    (a, b, c), (d, e, f), (g, h, i) = [_singles(row) for row in matrix]
    scale = 1 / (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g))
    return (
        ((e * i - f * h) * scale, (c * h - b * i) * scale, (b * f - c * e) * scale),
        ((f * g - d * i) * scale, (a * i - c * g) * scale, (c * d - a * f) * scale),
        ((d * h - e * g) * scale, (b * g - a * h) * scale, (a * e - b * d) * scale),
    )


# Each space is defined from its base, by a matrix, a transfer function or a change of coordinates.
_BASES: Final = {
    "rgb": "srgb",
    "hsl": "srgb",
    "hwb": "srgb",
    "srgb": "srgb-linear",
    "display-p3": "display-p3-linear",
    "a98-rgb": "a98-rgb-linear",
    "prophoto-rgb": "prophoto-rgb-linear",
    "rec2020": "rec2020-linear",
    "lch": "lab",
    "oklch": "oklab",
    "oklab": "lms-root",
    "lms-root": "lms",
    "lms": "xyz-d65",
    "xyz-d65": "xyz-d50",
    **dict.fromkeys(
        ("lab", "srgb-linear", "display-p3-linear", "a98-rgb-linear", "prophoto-rgb-linear", "rec2020-linear"),
        "xyz-d50",
    ),
}
# Skia's primaries, rounded as it rounds them: the last digits of a computed colour depend on that.
_TO_BASE: Final[dict[str, Matrix]] = {
    "srgb-linear": (
        (0x6FA2 / 65536, 0x6299 / 65536, 0x24A0 / 65536),
        (0x38F5 / 65536, 0xB785 / 65536, 0x0F84 / 65536),
        (0x0390 / 65536, 0x18DA / 65536, 0xB6CF / 65536),
    ),
    "display-p3-linear": (
        (0.515102, 0.291965, 0.157153),
        (0.241182, 0.692236, 0.0665819),
        (-0.00104941, 0.0418818, 0.784378),
    ),
    "a98-rgb-linear": ((0.60974, 0.20528, 0.14919), (0.31111, 0.62567, 0.06322), (0.01947, 0.06087, 0.74457)),
    "prophoto-rgb-linear": ((0.7976749, 0.1351917, 0.0313534), (0.2880402, 0.7118741, 0.0000857), (0.0, 0.0, 0.82521)),
    "rec2020-linear": (
        (0.673459, 0.165661, 0.1251),
        (0.279033, 0.675338, 0.0456288),
        (-0.00193139, 0.0299794, 0.797162),
    ),
    "xyz-d65": _adaptation((0.3127, 0.3290), (0.96422, 1.0, 0.82521)),
    "oklab": (
        (0.9999999984505198, 0.39633779217376786, 0.2158037580607588),
        (1.0000000088817608, -0.10556134232365635, -0.0638541747717059),
        (1.000000054672411, -0.08948418209496576, -1.2914855378640917),
    ),
}
_FROM_BASE: Final[dict[str, Matrix]] = {
    "lms": (
        (0.8190224432164319, 0.3619062562801221, -0.12887378261216414),
        (0.0329836671980271, 0.9292868468965546, 0.03614466816999844),
        (0.048177199566046255, 0.26423952494422764, 0.6335478258136937),
    ),
    **{space: _inverse(matrix) for space, matrix in _TO_BASE.items()},
}
_TO_BASE["lms"] = _inverse(_FROM_BASE["lms"])
# The exponent, the offset, the slope of the linear part, and where that ends.
_TRANSFER: Final = {
    "srgb": (2.4, 0.055, 12.92, 0.04045),
    "display-p3": (2.4, 0.055, 12.92, 0.04045),
    "a98-rgb": (2.2, 0.0, 1.0, 0.0),
    "prophoto-rgb": (1.8, 0.0, 16.0, 0.03125),
    "rec2020": (1 / 0.45, 0.0992968, 4.5, 0.0812429),
    "lms-root": (3.0, 0.0, 1.0, 0.0),
}
_D50: Final[tuple[float, ...]] = (0.9642, 1.0, 0.8251)  # mypyc miscompiles a final tuple of a fixed number of floats
_LAB_KNEE: Final = 24 / 116

HUE_INDEX: Final = {"hsl": 0, "hwb": 0, "lch": 2, "oklch": 2}


def _to_linear(space: str, value: float) -> float:
    exponent, offset, slope, knee = _TRANSFER[space]
    if abs(value) < knee:
        return value * single(1 / slope)
    base = single(single(abs(value) * single(1 / (1 + offset))) + single(offset / (1 + offset)))
    return math.copysign(math.pow(base, single(exponent)), value)


def _from_linear(space: str, value: float) -> float:
    exponent, offset, slope, knee = _TRANSFER[space]
    if abs(value) < knee / slope:
        return value * slope
    return math.copysign((1 + offset) * math.pow(abs(value), single(1 / exponent)) - offset, value)


def _to_base(space: str, components: Vector) -> Vector:
    x, y, z = components
    if space in _TO_BASE:
        return _transform(_TO_BASE[space], components)
    if space in _TRANSFER:
        return _to_linear(space, x), _to_linear(space, y), _to_linear(space, z)
    if space == "rgb":
        return x / 255, y / 255, z / 255
    if space == "hsl":
        return colorsys.hls_to_rgb(x / 360 % 1, z / 100, y / 100)
    if space == "hwb":
        white, black = y / max(y + z, 100.0), z / max(y + z, 100.0)
        x, y, z = [pure * (1 - white - black) + white for pure in colorsys.hls_to_rgb(x / 360 % 1, 0.5, 1.0)]
        return x, y, z
    if space == "lab":
        middle = (x + 16) / 116
        roots = (middle + y / 500, middle, middle - z / 200)
        x, y, z = [root**3 if root > _LAB_KNEE else (root - 16 / 116) * 108 / 841 for root in roots]
        return x * _D50[0], y, z * _D50[2]
    radians = single(z * single(single(math.pi) / 180))
    return x, y * single(math.cos(radians)), y * single(math.sin(radians))


def _from_base(space: str, components: Vector) -> Vector:
    x, y, z = components
    if space in _FROM_BASE:
        return _transform(_FROM_BASE[space], components)
    if space in _TRANSFER:
        return _from_linear(space, x), _from_linear(space, y), _from_linear(space, z)
    if space == "rgb":
        return x * 255, y * 255, z * 255
    if space == "hsl" or space == "hwb":
        return _to_cylinder(space, x, y, z)
    if space == "lab":
        ratios = (x / _D50[0], y, z / _D50[2])
        x, y, z = [math.pow(ratio, 1 / 3) if ratio > _LAB_KNEE**3 else ratio * 841 / 108 + 16 / 116 for ratio in ratios]
        return 116 * y - 16, 500 * (x - y), 200 * (y - z)
    chroma = math.hypot(y, z)
    is_grey = chroma < (0.02 if space == "lch" else 0.0002)
    return x, chroma, math.nan if is_grey else math.degrees(math.atan2(z, y)) % 360


def _to_cylinder(space: str, red: float, green: float, blue: float) -> Vector:
    low, high = min(red, green, blue), max(red, green, blue)
    spread = high - low
    hue = math.nan
    if spread > 1e-6:
        hue = 360 * colorsys.rgb_to_hsv((red - low) / spread, (green - low) / spread, (blue - low) / spread)[0]
    if space == "hwb":
        return hue, low * 100, 100 - high * 100
    lightness = (low + high) / 2
    room = min(lightness, 1 - lightness)
    return hue, 50 * spread / room if room else 0.0, lightness * 100


def _lineage(space: str) -> list[str]:
    spaces = [space]
    while spaces[-1] in _BASES:
        spaces.append(_BASES[spaces[-1]])
    return spaces


def or_zero(value: float) -> float:
    return 0.0 if math.isnan(value) else value


def convert(color: SpaceColor, space: str) -> SpaceColor:
    if color.space == space:
        return color
    upward, downward = _lineage(color.space), _lineage(space)
    x, y, z = color.components
    components = _singles((or_zero(x), or_zero(y), or_zero(z)))
    for step in upward:
        if step not in downward:
            components = _singles(_to_base(step, components))
    for step in reversed(downward):
        if step not in upward:
            components = _singles(_from_base(step, components))
    return SpaceColor(space, components, color.alpha)


def interpolate(first: SpaceColor, second: SpaceColor, progress: float, space: str, hue_method: str) -> SpaceColor:
    """With premultiplied alpha. A component that one colour lacks is taken from the other."""
    first, second = convert(first, space), convert(second, space)
    first_alpha, second_alpha = _fill(first.alpha, second.alpha)
    alpha = first_alpha + (second_alpha - first_alpha) * progress
    share = progress if math.isnan(alpha) or not alpha else second_alpha * progress / alpha
    mixed: list[float] = []
    for index in range(3):
        start, end = _fill(first.components[index], second.components[index])
        if HUE_INDEX.get(space) == index:
            mixed.append((start + _hue_arc(start, end, hue_method) * progress) % 360)
        else:
            mixed.append(start + (end - start) * share if alpha else 0.0)
    return SpaceColor(space, (mixed[0], mixed[1], mixed[2]), alpha)


def _fill(first: float, second: float) -> tuple[float, float]:
    return second if math.isnan(first) else first, first if math.isnan(second) else second


def _hue_arc(start: float, end: float, method: str) -> float:
    arc = end % 360 - start % 360
    if method == "increasing":
        return arc % 360
    if method == "decreasing":
        return -(-arc % 360)
    goes_around = abs(arc) < 180 if method == "longer" else abs(arc) > 180
    if not goes_around:
        return arc
    return arc - 360 if arc > 0 else arc + 360
