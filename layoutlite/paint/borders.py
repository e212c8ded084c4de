"""Borders and shadows (css-backgrounds §3, §6)."""

import math
from typing import Final, NamedTuple

from PIL import Image, ImageChops, ImageDraw

from layoutlite.css.style import Style
from layoutlite.css.values import BLACK, TRANSPARENT, Color, Shadow
from layoutlite.geometry import Rect, clamp
from layoutlite.layout.areas import NOWHERE
from layoutlite.layout.edges import Edges
from layoutlite.paint.canvas import CLEAR, Canvas, Pixels, channels, grown
from layoutlite.paint.effects import blur_reach, blurred
from layoutlite.paint.shapes import Shape

_SILVER: Final = Color(192.0, 192.0, 192.0)
_RELIEF: Final = Color(238.0, 238.0, 238.0)
_IN_RELIEF: Final = ("inset", "outset", "groove", "ridge")
_WIDEST_UNMITRED: Final = 2.0
_LARGEST_SMOOTHED: Final = 256
_FURTHEST_POINT: Final = 1e6


class Side(NamedTuple):
    width: float
    style: str
    color: Color


def draw_border(style: Style, shape: Shape, used: Edges, canvas: Canvas) -> None:
    sides = [
        _side(0, min(used.top, style.border_top_width), style.border_top_style, style.border_top_color),
        _side(1, min(used.right, style.border_right_width), style.border_right_style, style.border_right_color),
        _side(2, min(used.bottom, style.border_bottom_width), style.border_bottom_style, style.border_bottom_color),
        _side(3, min(used.left, style.border_left_width), style.border_left_style, style.border_left_color),
    ]
    widths = [side.width for side in sides]
    colors = {side.color for side in sides if side.width}
    if not any(color.alpha for color in colors):
        return
    inner = shape.inside(Edges(*widths))
    if len(colors) > 1 and (shape.radii or max(widths) > _WIDEST_UNMITRED):
        _draw_mitred(sides, shape, inner, canvas)
    elif shape.radii:
        shape.fill(canvas, colors.pop(), inner)
    else:
        for index, strip in enumerate(_strips(shape.rect, inner.rect)):
            if sides[index].width:
                _draw_strip(sides[index], strip, index % 2 == 0, canvas)


def _side(index: int, width: float, style: str, color: Color) -> Side:
    if style == "none":  # only the frame of a missing image has a width without a style
        return Side(width, "solid", _SILVER)
    if style in _IN_RELIEF:
        color = _RELIEF if color == BLACK else color
        if (index in (0, 3)) == (style in ("inset", "groove")):
            brightest = max(*color[:3], 1.0)
            factor = max(brightest - 84, 0.0) / brightest
            color = Color(color.red * factor, color.green * factor, color.blue * factor, color.alpha)
    return Side(width, style, color)


def _strips(outer: Rect, inner: Rect) -> list[Rect]:
    return [
        Rect.from_edges(outer.x, outer.y, outer.right, inner.y),
        Rect.from_edges(inner.right, inner.y, outer.right, inner.bottom),
        Rect.from_edges(outer.x, inner.bottom, outer.right, outer.bottom),
        Rect.from_edges(outer.x, inner.y, inner.x, inner.bottom),
    ]


def _draw_strip(side: Side, strip: Rect, is_level: bool, canvas: Canvas) -> None:
    x, y, width, height = strip
    if side.style == "double" and side.width >= 3:
        line = round(side.width / 3)
        for offset in (0.0, side.width - line):
            canvas.fill(Rect(x, y + offset, width, line) if is_level else Rect(x + offset, y, line, height), side.color)
    elif side.style in ("dotted", "dashed"):
        if box := canvas.visible(strip):
            canvas.stencil(_dashes(side, box.within(canvas.pixels(strip)), is_level, canvas), box, side.color)
    else:
        canvas.fill(strip, side.color)


def _dashes(side: Side, part: Pixels, is_level: bool, canvas: Canvas) -> Image.Image:
    unit = math.ceil(side.width * canvas.matrix.a)
    dash, gap = (1, 1) if side.style == "dotted" else (3, 2) if side.width < 3 else (2, 1)
    places = range(part.left, part.right) if is_level else range(part.top, part.bottom)
    line = bytes(255 * (place // unit % (dash + gap) < dash) for place in places)
    size = (len(line), 1) if is_level else (1, len(line))
    return Image.frombytes("L", size, line).resize(part.size, Image.Resampling.NEAREST)


def _draw_mitred(sides: list[Side], outer: Shape, inner: Shape, canvas: Canvas) -> None:
    """Sides of several colours meet on the diagonals of the corners, which is also how pages draw triangles."""
    box = canvas.visible(outer.rect)
    if box is None:
        return
    whole = canvas.pixels(outer.rect)
    detail = 4 if max(whole.size) <= _LARGEST_SMOOTHED else 1
    widths = Edges(*[side.width for side in sides])
    depth = min(outer.rect.width / (widths.horizontal or 1e-9), outer.rect.height / (widths.vertical or 1e-9))
    middle = Edges(*[side.width * depth for side in sides]).inside(outer.rect)
    outside = _corners(whole.within(box).as_rect(), detail)
    inside = _corners(canvas.matrix.bounds(middle).moved(-box.left, -box.top), detail)
    image = Image.new("RGBA", (box.size[0] * detail, box.size[1] * detail), CLEAR)
    for index, side in enumerate(sides):
        if side.width:
            following = (index + 1) % 4
            points = [outside[index], outside[following], inside[following], inside[index]]
            ImageDraw.Draw(image).polygon(points, channels(side.color))
    canvas.put(image.reduce(detail), box, outer.ring(inner, canvas, box))


def draw_triangle(box: Rect, base: int, color: Color, canvas: Canvas) -> None:
    """It stands on one side of the box, counted clockwise from the top, and points at the opposite one."""
    along, across = (box.width, box.height) if base % 2 else (box.height, box.width)
    widths = [along, across / 2, 0.0, across / 2]
    sides = [Side(widths[(index - base) % 4], "solid", color if index == base else TRANSPARENT) for index in range(4)]
    _draw_mitred(sides, Shape(box), Shape(NOWHERE), canvas)


def _corners(rect: Rect, factor: int) -> list[tuple[float, float]]:
    edges = (rect.x, rect.y, rect.right, rect.bottom)
    left, top, right, bottom = [clamp(edge * factor, -_FURTHEST_POINT, _FURTHEST_POINT) for edge in edges]
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def shadow_bounds(shadow: Shadow, rect: Rect) -> Rect:
    return rect if shadow.inset else grown(rect, shadow.spread + 1.5 * shadow.blur).moved(shadow.x, shadow.y)


def draw_shadow(shadow: Shadow, shape: Shape, canvas: Canvas) -> None:
    """The shape is the border box, or the padding box for an inset shadow."""
    box = canvas.visible(shadow_bounds(shadow, shape.rect))
    if box is None or not shadow.color.alpha:
        return
    deviation = shadow.blur / 2 * canvas.matrix.a
    around = box.grown(blur_reach(deviation))
    cast = shape.spread(-shadow.spread if shadow.inset else shadow.spread, shadow.x, shadow.y)
    shade, own = blurred(cast.mask(canvas, around), deviation).crop(box.within(around)), shape.mask(canvas, box)
    mask = ImageChops.subtract(own, shade) if shadow.inset else ImageChops.subtract(shade, own)
    canvas.stencil(mask, box, shadow.color)
