"""The images of a page, at whatever size they are drawn."""

import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import Final, NamedTuple

from cachetools import LRUCache
from PIL import Image

from layoutlite.boxes.replaced.bitmaps import bitmap_size
from layoutlite.boxes.replaced.natural import NO_SIZE, NaturalSize, image_size
from layoutlite.css.values import Gradient
from layoutlite.geometry import Rect
from layoutlite.paint.bitmaps import decode_bitmap
from layoutlite.paint.canvas import CLEAR, Canvas, Pixels, resized_part
from layoutlite.paint.gradients import gradient_part
from layoutlite.paint.svg.drawing import draw_svg
from layoutlite.paint.svg.tree import Tree, parse_svg
from layoutlite.resources import Loader

_KEPT_PIXELS: Final = 24_000_000


class Source(NamedTuple):
    natural: NaturalSize
    part: Callable[[float, tuple[int, int], Pixels], Image.Image | None]
    """Given the width of a CSS pixel and the size of the whole, a part of it; None if it is broken."""


class Images:
    """The images of a page, each loaded when it is first asked for."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._sources: dict[str, Source | None] = {}
        self._decoder = _Decoder(loader)

    def source(self, image: str | Gradient) -> Source | None:
        if isinstance(image, Gradient):
            return Source(NO_SIZE, partial(gradient_part, image))
        if image not in self._sources:
            self._sources[image] = self._load(image)
        return self._sources[image]

    def drawing(self, key: Hashable, tree: Callable[[], Tree | None], natural: NaturalSize) -> Source:
        """An SVG, whose tree is made only when no image of that size is kept under the key."""
        return Source(natural, partial(self._decoder.drawing_part, key, tree, natural))

    def _load(self, url: str) -> Source | None:
        resource = self._loader.fetch(url, "image")
        natural = resource and image_size(resource)
        if resource is None or natural is None:
            return None
        if bitmap_size(resource.data):
            return Source(natural, partial(self._decoder.bitmap_part, resource.data))
        return self.drawing(url, partial(parse_svg, resource.data), natural)


class _Decoder:
    """Decodes images when they are first drawn, and keeps the latest."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._lock = threading.Lock()
        self._decoded: LRUCache[Hashable, Image.Image | None] = LRUCache(_KEPT_PIXELS, _weight)

    def bitmap_part(self, data: bytes, zoom: float, size: tuple[int, int], part: Pixels) -> Image.Image | None:
        image = self._kept(data, partial(decode_bitmap, data, self._loader.limits))
        return image and resized_part(image, size, part).convert("RGBA")

    def drawing_part(
        self,
        key: Hashable,
        tree: Callable[[], Tree | None],
        natural: NaturalSize,
        zoom: float,
        size: tuple[int, int],
        part: Pixels,
    ) -> Image.Image | None:
        view = natural.width or size[0] / zoom, natural.height or size[1] / zoom

        def draw() -> Image.Image | None:
            root = tree()
            return None if root is None else draw_svg(root, self._loader, size, view)

        image = self._kept((key, size, view), draw)
        return image and resized_part(image, size, part)

    def _kept(self, key: Hashable, make: Callable[[], Image.Image | None]) -> Image.Image | None:
        with self._lock:
            if key not in self._decoded:
                self._decoded[key] = make()
            return self._decoded[key]


def _weight(image: Image.Image | None) -> int:
    return 1 if image is None else min(image.width * image.height + 1000, _KEPT_PIXELS)


def fitted_size(ratio: float | None, width: float, height: float, *, covers: bool = False) -> tuple[float, float]:
    """The largest size of that ratio within a box, or the smallest that covers it."""
    if ratio is None:
        return width, height
    return (width, width / ratio) if (width / ratio > height) == covers else (height * ratio, height)


def concrete_size(natural: NaturalSize, width: float | None, height: float | None, box: Rect) -> tuple[float, float]:
    """The default sizing algorithm, css-images §4.3.1."""
    if width is None and height is None:
        width, height = natural.width, natural.height
    if width is None:
        if height is None:
            return fitted_size(natural.ratio, box.width, box.height)
        return height * natural.ratio if natural.ratio else natural.width or box.width, height
    if height is None:
        return width, width / natural.ratio if natural.ratio else natural.height or box.height
    return width, height


def draw_image(source: Source, rect: Rect, repeats: tuple[bool, bool], canvas: Canvas) -> None:
    """Draw it in a rectangle, and again beside and below that, if it repeats, over all of the window."""
    if not rect.area:
        return
    left, top, right, bottom = canvas.pixels(rect)
    width, height = max(right - left, 1), max(bottom - top, 1)
    window = canvas.window
    left_edge, right_edge = (window.left, window.right) if repeats[0] else (left, left + width)
    top_edge, bottom_edge = (window.top, window.bottom) if repeats[1] else (top, top + height)
    box = Pixels(left_edge, top_edge, right_edge, bottom_edge).intersection(window)
    if box is None:
        return
    sheet = Image.new("RGBA", box.size, CLEAR)
    for x, x0, x1 in _first_period(box.left - left, width, sheet.width):
        for y, y0, y1 in _first_period(box.top - top, height, sheet.height):
            part = source.part(canvas.matrix.a, (width, height), Pixels(x0, y0, x1, y1))
            if part is None:
                return
            sheet.paste(part, (x, y))
    while width < sheet.width:
        sheet.paste(sheet.crop((0, 0, width, min(height, sheet.height))), (width, 0))
        width *= 2
    while height < sheet.height:
        sheet.paste(sheet.crop((0, 0, sheet.width, height)), (0, height))
        height *= 2
    canvas.put(sheet, box)


def _first_period(offset: int, period: int, length: int) -> list[tuple[int, int, int]]:
    """The one or two stretches of a tile with which a row of tiles begins: where each goes, its start and its end."""
    start = offset % period
    end = start + min(period, length)
    return [(0, start, end)] if end <= period else [(0, start, period), (period - start, 0, end - period)]
