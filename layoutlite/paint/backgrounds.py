"""Backgrounds (css-backgrounds §2), and masks, which are drawn like them."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from layoutlite.boxes.replaced.natural import NaturalSize
from layoutlite.css.style import Style
from layoutlite.css.values import Length
from layoutlite.geometry import Rect
from layoutlite.layout.edges import BoxEdges
from layoutlite.paint.canvas import Canvas
from layoutlite.paint.display import draw_within
from layoutlite.paint.images import Images, concrete_size, draw_image, fitted_size
from layoutlite.paint.shapes import Shape

T = TypeVar("T")


def has_background(style: Style) -> bool:
    return bool(style.background_color.alpha or style.background_image)


def draw_background(
    images: Images, style: Style, shape: Shape, edges: BoxEdges, canvas: Canvas, covered: Shape | None = None
) -> None:
    """`covered` is what to paint in place of the box: the root's background covers the whole page."""

    def painting_area(index: int) -> Shape:
        return covered or _box(shape, edges, _of_layer(style.background_clip, index))

    count = len(style.background_image)
    painting_area(max(count - 1, 0)).fill(canvas, style.background_color)
    for index in reversed(range(count)):
        source = images.source(style.background_image[index])
        if source is not None:
            area = _box(shape, edges, _of_layer(style.background_origin, index)).rect
            tile = _tile(style, index, source.natural.scaled(style.effective_zoom), area)
            across, down = _of_layer(style.background_repeat, index)
            draw = partial(draw_image, source, tile, (across != "no-repeat", down != "no-repeat"))
            draw_within(painting_area(index), draw, canvas)


def draw_mask(images: Images, style: Style, rect: Rect, canvas: Canvas) -> None:
    """Each image is fitted into the middle of the box, as the masks of icons are."""
    for image in style.mask_image:
        if source := images.source(image):
            size = fitted_size(source.natural.ratio, rect.width, rect.height)
            draw_image(source, centred(size, rect), (False, False), canvas)


def centred(size: tuple[float, float], box: Rect) -> Rect:
    return Rect(box.x + (box.width - size[0]) / 2, box.y + (box.height - size[1]) / 2, *size)


def _of_layer(values: Sequence[T], index: int) -> T:
    return values[index % len(values)]


def _box(shape: Shape, edges: BoxEdges, name: str) -> Shape:
    return shape if name == "border-box" else shape.inside(edges.inset if name == "content-box" else edges.border)


def _tile(style: Style, index: int, natural: NaturalSize, area: Rect) -> Rect:
    width, height = _tile_size(_of_layer(style.background_size, index), natural, area)
    across, down = _of_layer(style.background_repeat, index)
    if across == "round" and width:
        width = area.width / max(round(area.width / width), 1)
    if down == "round" and height:
        height = area.height / max(round(area.height / height), 1)
    x = _of_layer(style.background_position_x, index).resolve(area.width - width)
    y = _of_layer(style.background_position_y, index).resolve(area.height - height)
    return Rect(area.x + x, area.y + y, width, height)


def _tile_size(size: str | tuple[Length, Length], natural: NaturalSize, area: Rect) -> tuple[float, float]:
    if isinstance(size, str):
        return fitted_size(natural.ratio, area.width, area.height, covers=size == "cover")
    return concrete_size(natural, size[0].definite(area.width), size[1].definite(area.height), area)
