"""The display list: what is to be drawn, from the bottom up, with the bounds by which a part of a picture skips it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from PIL import Image

from layoutlite.geometry import MAX_LENGTH, Rect
from layoutlite.layout.areas import NOWHERE
from layoutlite.layout.transforms import Matrix
from layoutlite.paint.canvas import Canvas, Pixels
from layoutlite.paint.shapes import Shape

Draw = Callable[[Canvas], None]

EVERYWHERE: Final = Rect(-MAX_LENGTH, -MAX_LENGTH, 2 * MAX_LENGTH, 2 * MAX_LENGTH)
DEEPEST_LAYER: Final = 12
"""Each layer takes memory until it is finished, so effects that are nested deeper are left out."""
_BUNDLE: Final = 32
_MOST_ROUNDED_CLIPS: Final = 4
_LONGEST_TURNED: Final = 3000
"""In pixels: about the diagonal of a tile."""


class Clip(NamedTuple):
    rect: Rect = EVERYWHERE
    rounded: tuple[Shape, ...] = ()

    def to(self, shape: Shape) -> "Clip":
        rounded = (*self.rounded, shape)[-_MOST_ROUNDED_CLIPS:] if shape.radii else self.rounded
        return Clip(self.rect.intersection(shape.rect) or NOWHERE, rounded)


class Item(NamedTuple):
    bounds: Rect
    """Nothing is drawn outside them."""
    draw: Draw


def clipped(item: Item, clip: Clip) -> list[Item]:
    """The item within a clip; none if nothing is left of it."""
    bounds = item.bounds.intersection(clip.rect)
    if bounds is None:
        return []
    draw = item.draw if clip.rect.contains(item.bounds) else partial(draw_within, Shape(bounds), item.draw)
    for shape in clip.rounded:
        if any(corner.overlaps(bounds) for corner in shape.corners()):
            draw = partial(draw_within, Shape(bounds), partial(draw_within, shape, draw))
    return [Item(bounds, draw)]


def draw_within(shape: Shape, draw: Draw, canvas: Canvas) -> None:
    inner = canvas.clipped(shape.rect)
    if inner is None:
        return
    if shape.radii and canvas.depth < DEEPEST_LAYER:
        layer = canvas.layer(inner.window)
        draw(layer)
        canvas.put(layer.image, inner.window, shape.mask(canvas, inner.window))
    else:
        draw(inner)


def together(items: list[Item]) -> Item:
    """Items that follow each other lie near each other, so a tree of their runs finds those in a window quickly."""
    if len(items) > _BUNDLE:
        return together([together(items[start : start + _BUNDLE]) for start in range(0, len(items), _BUNDLE)])
    if len(items) == 1:
        return items[0]
    return Item(Rect.around(item.bounds for item in items) if items else NOWHERE, partial(_draw_all, items))


def _draw_all(items: list[Item], canvas: Canvas) -> None:
    window = _inverse(canvas.matrix).bounds(canvas.window.grown(1).as_rect())
    for bounds, draw in items:
        if bounds.overlaps(window):
            draw(canvas)


def transformed(item: Item, matrix: Matrix) -> Item:
    return Item(matrix.bounds(item.bounds), partial(_draw_transformed, item, matrix))


def _draw_transformed(item: Item, own: Matrix, canvas: Canvas) -> None:
    matrix = canvas.matrix.after(own)
    if abs(_determinant(matrix)) < 1e-9:
        return
    if abs(matrix.b) + abs(matrix.c) < 1e-6 and min(matrix.a, matrix.d) > 0:
        item.draw(canvas._replace(matrix=matrix._replace(b=0.0, c=0.0)))
    elif canvas.depth < DEEPEST_LAYER:
        _draw_turned(item, matrix, canvas)


def _draw_turned(item: Item, matrix: Matrix, canvas: Canvas) -> None:
    """Draw it upright on a layer, and turn, skew or mirror that."""
    box = Pixels.covering(matrix.bounds(item.bounds)).intersection(canvas.window)
    back = _inverse(matrix)
    source = box and back.bounds(box.grown(2).as_rect()).intersection(item.bounds)
    if box is None or source is None:
        return
    zoom = min(math.sqrt(abs(_determinant(matrix))), _LONGEST_TURNED / max(source.width, source.height))
    upright = Matrix(a=zoom, d=zoom)
    layer = Canvas.blank(Pixels.covering(upright.bounds(source)).grown(1), upright, canvas.depth + 1)
    item.draw(layer)
    to_layer = Matrix(zoom, 0.0, 0.0, zoom, -layer.extent.left, -layer.extent.top)
    a, b, c, d, e, f = to_layer.after(back).after(Matrix(e=box.left, f=box.top))
    turned = layer.image.transform(box.size, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BILINEAR)
    canvas.put(turned, box)


def _determinant(matrix: Matrix) -> float:
    return matrix.a * matrix.d - matrix.b * matrix.c


def _inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    determinant = _determinant(matrix)
    return Matrix(*[entry / determinant for entry in (d, -b, -c, a, c * f - d * e, b * e - a * f)])
