"""Rectangles with rounded corners (css-backgrounds §4)."""

from functools import cache, lru_cache
from typing import Final, NamedTuple

from PIL import Image, ImageChops, ImageDraw

from layoutlite.css.style import Style
from layoutlite.css.values import Color
from layoutlite.geometry import Rect
from layoutlite.layout.edges import Edges
from layoutlite.paint.canvas import Canvas, Pixels, grown, resized_part

Radius = tuple[float, float]

_DISC_RADIUS: Final = 512
_LARGEST_KEPT_CORNER: Final = 64


class Shape(NamedTuple):
    rect: Rect
    radii: tuple[Radius, ...] = ()
    """Clockwise from the top left; none at all if every corner is square."""

    @staticmethod
    def of_box(style: Style, rect: Rect) -> "Shape":
        corners = (
            style.border_top_left_radius,
            style.border_top_right_radius,
            style.border_bottom_right_radius,
            style.border_bottom_left_radius,
        )
        radii = [
            (max(across.resolve(rect.width), 0.0), max(down.resolve(rect.height), 0.0)) for across, down in corners
        ]
        return Shape.fitted(rect, radii)

    @staticmethod
    def rounded(rect: Rect, radius: float) -> "Shape":
        return Shape.fitted(rect, [(radius, radius)] * 4)

    @staticmethod
    def fitted(rect: Rect, radii: list[Radius]) -> "Shape":
        """Corners that would overlap shrink together, §4.5."""
        if not any(across > 0 and down > 0 for across, down in radii):
            return Shape(rect)
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = radii
        factor = min(1.0, rect.width / max(x0 + x1, x2 + x3), rect.height / max(y0 + y3, y1 + y2))
        return Shape(rect, tuple((across * factor, down * factor) for across, down in radii))

    def inside(self, edges: Edges) -> "Shape":
        insets = (
            (edges.left, edges.top),
            (edges.right, edges.top),
            (edges.right, edges.bottom),
            (edges.left, edges.bottom),
        )
        radii = [(max(x - dx, 0.0), max(y - dy, 0.0)) for (x, y), (dx, dy) in zip(self.radii, insets, strict=False)]
        return Shape.fitted(edges.inside(self.rect), radii)

    def spread(self, distance: float, dx: float, dy: float) -> "Shape":
        radii = [(x and max(x + distance, 0.0), y and max(y + distance, 0.0)) for x, y in self.radii]
        return Shape.fitted(grown(self.rect, distance).moved(dx, dy), radii)

    def corners(self) -> list[Rect]:
        x, y, width, height = self.rect
        return [
            Rect(x + (width - across) * (index in (1, 2)), y + (height - down) * (index > 1), across, down)
            for index, (across, down) in enumerate(self.radii)
        ]

    def mask(self, canvas: Canvas, box: Pixels) -> Image.Image:
        """How much of each of these pixels it covers."""
        mask = Image.new("L", box.size)
        covered = canvas.pixels(self.rect).intersection(box)
        if covered is not None:
            mask.paste(255, covered.within(box))
        for index, rect in enumerate(self.corners()):
            corner = canvas.pixels(rect)
            if seen := corner.intersection(box):
                mask.paste(0, seen.within(box), _cut_off(index, corner.size, seen.within(corner)))
        return mask

    def fill(self, canvas: Canvas, color: Color, hole: "Shape | None" = None) -> None:
        if not self.radii and hole is None:
            canvas.fill(self.rect, color)
        elif color.alpha and (box := canvas.visible(self.rect)):
            canvas.stencil(self.mask(canvas, box) if hole is None else self.ring(hole, canvas, box), box, color)

    def ring(self, hole: "Shape", canvas: Canvas, box: Pixels) -> Image.Image:
        return ImageChops.subtract(self.mask(canvas, box), hole.mask(canvas, box))


def _cut_off(corner: int, size: tuple[int, int], part: Pixels) -> Image.Image:
    if max(size) <= _LARGEST_KEPT_CORNER:
        return _small_corner(corner, size).crop(part)
    return resized_part(_outside_of_disc(corner), size, part)


@lru_cache(maxsize=512)
def _small_corner(corner: int, size: tuple[int, int]) -> Image.Image:
    return _outside_of_disc(corner).resize(size, Image.Resampling.BOX)


@cache
def _outside_of_disc(corner: int) -> Image.Image:
    side = 2 * _DISC_RADIUS
    image = Image.new("L", (side, side), 255)
    x, y = -side * (corner in (1, 2)), -side * (corner > 1)
    ImageDraw.Draw(image).ellipse((x, y, x + 2 * side - 1, y + 2 * side - 1), 0)
    return image.reduce(2)
