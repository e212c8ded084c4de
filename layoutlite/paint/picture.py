"""A picture of a page, or of a part of it. It is painted in strips, so its height costs no memory."""

import io
import math
import os
import shutil
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Final, NamedTuple

from PIL import Image

from layoutlite.boxes.tree import Replaced
from layoutlite.geometry import MAX_LENGTH, Rect
from layoutlite.layout.areas import Area
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.transforms import Matrix
from layoutlite.limits import Limits
from layoutlite.paint.boxes import Materials, content_items
from layoutlite.paint.canvas import Canvas, Pixels
from layoutlite.paint.images import Images
from layoutlite.paint.png import write_strips
from layoutlite.paint.scene import Scene
from layoutlite.rendering import Rendering
from layoutlite.resources import Loader

_STRIP_PIXELS: Final = 2_000_000
_SPOOLED_BYTES: Final = 16_000_000
_TILE: Final = 2048
_SCALES: Final = (0.001, 16.0)
_PREVIEW_PIXELS: Final = 8_000_000


class Picture(NamedTuple):
    """Something of a known size that can be painted in parts. Nothing is painted until it is asked for."""

    size: tuple[int, int]
    rows: Callable[[int, int], Image.Image]
    """Paints the rows from the first number up to the second, as an RGB image."""
    limits: Limits

    def image(self) -> Image.Image:
        """All of it, in memory."""
        self.limits.check("image_pixels", math.prod(self.size))
        image = Image.new("RGB", self.size)
        for top, bottom in self._strips():
            image.paste(self.rows(top, bottom), (0, top))
        return image

    def save(self, target: str | os.PathLike[str] | IO[bytes]) -> None:
        """Write it as a PNG, with only one strip in memory at a time."""
        self.limits.check("picture_pixels", math.prod(self.size))
        if not isinstance(target, (str, os.PathLike)):
            write_strips(target, self.size, (self.rows(top, bottom) for top, bottom in self._strips()))
            return
        with SpooledTemporaryFile(_SPOOLED_BYTES) as whole:  # a refusal half way leaves the file as it was
            self.save(whole)
            whole.seek(0)
            with Path(target).open("wb") as file:
                shutil.copyfileobj(whole, file)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.save(file)
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        """A notebook gets only the top of a very tall picture."""
        width, height = self.size
        return self._replace(size=(width, min(height, max(_PREVIEW_PIXELS // width, 1)))).png()

    def _strips(self) -> Iterator[tuple[int, int]]:
        width, height = self.size
        step = max(_STRIP_PIXELS // width, 1)
        return ((top, min(top + step, height)) for top in range(0, height, step))


class Painter:
    """Keeps a page's display list and its latest images, for any number of pictures."""

    def __init__(self, rendering: Rendering, loader: Loader) -> None:
        self._rendering = rendering
        self._images = Images(loader)
        self._limits = loader.limits

    @cached_property
    def _scene(self) -> Scene:
        return Scene(self._rendering, self._images)

    def extent(self, page: Rect, viewport: tuple[int, int]) -> Rect:
        """The page, less the empty room that it has for what only scrolling inside a box brings into sight."""
        drawn = self._scene.content.bounds
        width = max(min(page.width, drawn.right), viewport[0])
        return Rect(0.0, 0.0, width, page.height)

    def picture(self, region: Rect, scale: float) -> Picture:
        matrix = _zoom(scale)
        if not all(abs(number) <= 2 * MAX_LENGTH for number in region) or min(region.width, region.height) < 0:
            raise ValueError(f"region must be x, y, width and height within the page's reach, not {tuple(region)!r}")
        box = Pixels.nearest(matrix.bounds(region))
        width, height = max(box.size[0], 1), max(box.size[1], 1)

        def rows(top: int, bottom: int) -> Image.Image:
            return self._paint(Pixels(box.left, box.top + top, box.left + width, box.top + bottom), matrix)

        return Picture((width, height), rows, self._limits)

    def content(self, rendering: Rendering, area: Area, scale: float) -> Image.Image | None:
        """What a replaced box of that document shows, on a clear ground; None if that is nothing."""
        fragment, matrix = area.fragment, _zoom(scale)
        if not isinstance(fragment, BoxFragment) or not isinstance(fragment.box, Replaced):
            return None
        box = Pixels.nearest(matrix.bounds(area.content_box()))
        self._limits.check("image_pixels", math.prod(box.size))
        canvas = Canvas.blank(box, matrix)
        for item in content_items(Materials(rendering, self._images), area, fragment, fragment.box):
            item.draw(canvas)
        return canvas.image if canvas.image.getbbox() else None

    def _paint(self, box: Pixels, matrix: Matrix) -> Image.Image:
        """In tiles, which bound the size of every layer."""
        image = Image.new("RGB", box.size)
        for top, left in product(range(box.top, box.bottom, _TILE), range(box.left, box.right, _TILE)):
            tile = Pixels(left, top, min(left + _TILE, box.right), min(top + _TILE, box.bottom))
            canvas = Canvas(Image.new("RGBA", tile.size, "white"), tile, tile, matrix)
            self._scene.whole.draw(canvas)
            image.paste(canvas.image, tile.within(box))
        return image


def _zoom(scale: float) -> Matrix:
    if not _SCALES[0] <= scale <= _SCALES[1]:
        raise ValueError(f"scale must be from {_SCALES[0]:g} to {_SCALES[1]:g}, not {scale!r}")
    return Matrix(a=scale, d=scale)
