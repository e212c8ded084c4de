"""Gradients (css-images §3). Radial and conic ones are centred, and a radial one reaches the corners."""

import math
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Final

from PIL import Image

from layoutlite.css.values import AUTO, Color, Gradient
from layoutlite.paint.canvas import Pixels, channels, resized_part

_LONGEST_RAMP: Final = 2048
_FIELD_SIDE: Final = 256


def gradient_part(gradient: Gradient, zoom: float, size: tuple[int, int], part: Pixels) -> Image.Image:
    """A part of the gradient that fills a box of some size, in which a CSS pixel is `zoom` wide."""
    if gradient.kind == "linear":
        return _linear_part(gradient, zoom, size, part)
    if gradient.kind == "radial":
        field, length = resized_part(Image.radial_gradient("L"), size, part), size[0] / math.sqrt(2) / zoom
    else:
        turn = round(gradient.angle % 360 / 360 * 256)
        field, length = resized_part(_bearings(), size, part).point(lambda level: (level - turn) % 256), 360.0
    field.putpalette(_ramp(gradient, length, 256), "RGBA")
    return field.convert("RGBA")


def _linear_part(gradient: Gradient, zoom: float, size: tuple[int, int], part: Pixels) -> Image.Image:
    width, height = size
    angle = math.radians(gradient.angle % 360)
    across, down = round(math.sin(angle), 9), -round(math.cos(angle), 9)
    length = abs(width * across) + abs(height * down)
    count = min(math.ceil(length), _LONGEST_RAMP)
    colors = _ramp(gradient, length / zoom, count)
    ramp = Image.frombytes("RGBA", (count + 2, 1), colors[:4] + colors + colors[-4:])
    step = count / length
    start = ((part.left - width / 2) * across + (part.top - height / 2) * down + length / 2) * step + 1
    return ramp.transform(part.size, Image.Transform.AFFINE, (across * step, down * step, start, 0.0, 0.0, 0.5))


@cache
def _bearings() -> Image.Image:
    """Each pixel's direction from the centre, clockwise from up, in 256ths of a turn."""
    offsets = [index + 0.5 - _FIELD_SIDE / 2 for index in range(_FIELD_SIDE)]
    levels = bytes(int(math.atan2(x, -y) / math.tau % 1 * 256) for y in offsets for x in offsets)
    return Image.frombytes("L", (_FIELD_SIDE, _FIELD_SIDE), levels)


@lru_cache(maxsize=64)
def _ramp(gradient: Gradient, length: float, count: int) -> bytes:
    """Evenly spaced colours along a gradient line of some length."""
    colors = [color for color, _ in gradient.stops]
    places = _places(gradient, length)
    period = places[-1] - places[0] if gradient.repeating else 0.0
    ramp = bytearray()
    for index in range(count):
        place = (index + 0.5) * length / count
        if period:
            place = places[0] + (place - places[0]) % period
        after = bisect_right(places, place)
        if 0 < after < len(places):
            share = (place - places[after - 1]) / (places[after] - places[after - 1])
            ramp.extend(channels(mixed(colors[after - 1], colors[after], share)))
        else:
            ramp.extend(channels(colors[-1 if after else 0]))
    return bytes(ramp)


def _places(gradient: Gradient, length: float) -> list[float]:
    """§3.4.3: no stop lies before an earlier one, and those without a position are spread evenly."""
    given = {index: place.resolve(length) for index, (_, place) in enumerate(gradient.stops) if place is not AUTO}
    known = {0: 0.0} | given
    known.setdefault(len(gradient.stops) - 1, length)
    anchors = list(zip(known, accumulate(known.values(), max), strict=True))
    places = [anchors[0][1]]
    for (first, start), (last, end) in pairwise(anchors):
        places += [start + (end - start) * step / (last - first) for step in range(1, last - first + 1)]
    return places


def mixed(first: Color, second: Color, share: float) -> Color:
    """With premultiplied alpha, so that fading to `transparent` does not pass through grey."""
    alpha = first.alpha + (second.alpha - first.alpha) * share
    weight = second.alpha * share / alpha if alpha else share
    red, green, blue = [start + (end - start) * weight for start, end in zip(first[:3], second[:3], strict=True)]
    return Color(red, green, blue, alpha)
