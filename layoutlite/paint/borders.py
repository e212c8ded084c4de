"""Borders and shadows (css-backgrounds §3, §6)."""

import math
from typing import Final, NamedTuple

from PIL import Image, ImageChops, ImageDraw

from layoutlite.css.style import Style
from layoutlite.css.values import TRANSPARENT, Color, Shadow
from layoutlite.geometry import Rect, clamp
from layoutlite.layout.areas import NOWHERE
from layoutlite.layout.edges import Edges
from layoutlite.paint.canvas import CLEAR, Canvas, Pixels, channels, grown
from layoutlite.paint.effects import blur_reach, blurred
from layoutlite.paint.shapes import Shape

_SILVER: Final = Color(192.0, 192.0, 192.0)
_PALE: Final = Color(238.0, 238.0, 238.0)
_SHADE: Final = 84.0
_RELIEFS: Final = {"groove": ("inset", "outset"), "ridge": ("outset", "inset")}
_WIDEST_UNMITRED: Final = 2.0
_LARGEST_SMOOTHED: Final = 256
_FURTHEST_POINT: Final = 1e6


class Side(NamedTuple):
    width: float
    style: str
    color: Color


def draw_border(style: Style, shape: Shape, used: Edges, canvas: Canvas) -> None:
    """The double, groove and ridge styles are two borders, one inside the other."""
    sides = [
        Side(min(used.top, style.border_top_width), style.border_top_style, style.border_top_color),
        Side(min(used.right, style.border_right_width), style.border_right_style, style.border_right_color),
        Side(min(used.bottom, style.border_bottom_width), style.border_bottom_style, style.border_bottom_color),
        Side(min(used.left, style.border_left_width), style.border_left_style, style.border_left_color),
    ]
    outer, inner = zip(*[_split(side) for side in sides], strict=True)
    offsets = Edges(*[side.width - line.width for side, line in zip(sides, inner, strict=True)])
    for lines, edge in ((outer, shape), (inner, shape.inside(offsets))):
        _draw_ring([_shaded(line, index, style) for index, line in enumerate(lines)], edge, canvas)


def _split(side: Side) -> tuple[Side, Side]:
    width, style, color = side
    if style == "double" and width >= 3:
        return Side(round(width / 3), "solid", color), Side(round(width / 3), "solid", color)
    if style in _RELIEFS:
        outer, inner = _RELIEFS[style]
        return Side(width - width // 2, outer, color), Side(width // 2, inner, color)
    return side, Side(0.0, style, color)


def _shaded(side: Side, index: int, style: Style) -> Side:
    """A relief is lit from the top left, in Chromium's shades."""
    if side.style == "none":  # only the frame of a missing image has a width without a style
        return side._replace(color=_SILVER)
    is_table = "table" in style.display
    if side.style not in ("inset", "outset") or (is_table and style.border_collapse == "collapse"):
        return side
    color = _PALE if side.color == style.color and not is_table else side.color
    if max(color[:3]) < _SHADE / 2:
        color = Color(_SHADE, _SHADE, _SHADE, color.alpha)
    elif (index in (0, 3)) == (side.style == "inset"):
        return side._replace(color=_brightened(color, -_SHADE))
    is_lit = (index in (0, 3)) != (side.style == "inset") and min(color[:3]) < 255 - _SHADE
    return side._replace(color=_brightened(color, _SHADE) if is_lit else color)


def _brightened(color: Color, amount: float) -> Color:
    factor = clamp(max(color[:3]) + amount, 0.0, 255.0) / max(color[:3])
    return Color(color.red * factor, color.green * factor, color.blue * factor, color.alpha)


def _draw_ring(sides: list[Side], shape: Shape, canvas: Canvas) -> None:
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
        for index, (side, strip) in enumerate(zip(sides, _strips(shape.rect, inner.rect), strict=True)):
            if side.style not in ("dotted", "dashed"):
                canvas.fill(strip, side.color)
            elif side.width and (box := canvas.visible(strip)):
                canvas.stencil(_dashes(side, box.within(canvas.pixels(strip)), index % 2 == 0, canvas), box, side.color)


def _strips(outer: Rect, inner: Rect) -> list[Rect]:
    return [
        Rect.from_edges(outer.x, outer.y, outer.right, inner.y),
        Rect.from_edges(inner.right, inner.y, outer.right, inner.bottom),
        Rect.from_edges(outer.x, inner.bottom, outer.right, outer.bottom),
        Rect.from_edges(outer.x, inner.y, inner.x, inner.bottom),
    ]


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
