"""A part of a picture to draw on.

Rectangles are in CSS pixels. `Pixels` count from the corner of the whole picture, whichever part is being drawn, so
that parts which are painted apart fit together.
"""

import math
from typing import Final, NamedTuple

from PIL import Image, ImageChops

from layoutlite.css.values import Color
from layoutlite.geometry import Rect
from layoutlite.layout.transforms import Matrix

CLEAR: Final = (0, 0, 0, 0)


class Pixels(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def nearest(rect: Rect) -> "Pixels":
        return Pixels(*[math.floor(edge + 0.5) for edge in (rect.x, rect.y, rect.right, rect.bottom)])

    @staticmethod
    def covering(rect: Rect) -> "Pixels":
        return Pixels(math.floor(rect.x), math.floor(rect.y), math.ceil(rect.right), math.ceil(rect.bottom))

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def as_rect(self) -> Rect:
        return Rect.from_edges(*self)

    def grown(self, margin: int) -> "Pixels":
        return Pixels(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def within(self, outer: "Pixels") -> "Pixels":
        """The same pixels, counted from the corner of the other box."""
        return Pixels(self.left - outer.left, self.top - outer.top, self.right - outer.left, self.bottom - outer.top)

    def intersection(self, other: "Pixels") -> "Pixels | None":
        left, right = max(self.left, other.left), min(self.right, other.right)
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        return Pixels(left, top, right, bottom) if left < right and top < bottom else None


class Canvas(NamedTuple):
    image: Image.Image
    extent: Pixels
    """What the image covers."""
    window: Pixels
    """What may be drawn on."""
    matrix: Matrix
    """From CSS pixels to the picture's. It only scales and moves."""
    depth: int = 0
    """How many unfinished layers lie under it."""

    @staticmethod
    def blank(extent: Pixels, matrix: Matrix, depth: int = 0) -> "Canvas":
        return Canvas(Image.new("RGBA", extent.size, CLEAR), extent, extent, matrix, depth)

    def layer(self, extent: Pixels) -> "Canvas":
        """A clear sheet, to be drawn on and then put on this canvas as one."""
        return Canvas.blank(extent, self.matrix, self.depth + 1)

    def pixels(self, rect: Rect) -> Pixels:
        return Pixels.nearest(self.matrix.bounds(rect))

    def visible(self, rect: Rect) -> Pixels | None:
        return self.pixels(rect).intersection(self.window)

    def clipped(self, rect: Rect) -> "Canvas | None":
        window = self.visible(rect)
        return None if window is None else Canvas(self.image, self.extent, window, self.matrix, self.depth)

    def fill(self, rect: Rect, color: Color) -> None:
        """A line of a whole CSS pixel stays in a picture of any scale."""
        left, top, right, bottom = self.pixels(rect)
        box = Pixels(left, top, max(right, left + (rect.width >= 1)), max(bottom, top + (rect.height >= 1)))
        seen = box.intersection(self.window)
        if seen is None or not color.alpha:
            return
        if color.alpha == 1:
            self.image.paste(channels(color), seen.within(self.extent))
        else:
            self.put(Image.new("RGBA", seen.size, channels(color)), seen)

    def stencil(self, mask: Image.Image, box: Pixels, color: Color) -> None:
        """Put a colour on a part of the window, as far as a mask of that size lets it through."""
        self.put(Image.new("RGBA", box.size, channels(color)), box, mask)

    def put(self, image: Image.Image, box: Pixels, mask: Image.Image | None = None) -> None:
        """Lay an image over a part of the window. With a mask, the image is used up."""
        if mask is not None:
            image.putalpha(ImageChops.multiply(image.getchannel("A"), mask))
        self.image.alpha_composite(image, box.within(self.extent)[:2])


def channels(color: Color) -> tuple[int, ...]:
    return tuple(min(max(round(channel), 0), 255) for channel in (*color[:3], color.alpha * 255))


def grown(rect: Rect, margin: float) -> Rect:
    width, height = max(rect.width + 2 * margin, 0.0), max(rect.height + 2 * margin, 0.0)
    return Rect(rect.x - margin, rect.y - margin, width, height)


def resized_part(image: Image.Image, size: tuple[int, int], part: Pixels) -> Image.Image:
    """A part of the image as it would be at another size, however large that is."""
    if size == image.size:
        return image.crop(part)
    across, down = image.width / size[0], image.height / size[1]
    right, bottom = min(part.right * across, image.width), min(part.bottom * down, image.height)
    source = (min(part.left * across, right), min(part.top * down, bottom), right, bottom)
    return image.resize(part.size, Image.Resampling.BILINEAR, source)
