"""Transforms, as they move rectangles (css-transforms §5)."""

from typing import NamedTuple

from layoutlite.css.style import Style
from layoutlite.geometry import MAX_LENGTH, Rect, clamp


class Matrix(NamedTuple):
    """Maps (x, y) to (ax + cy + e, bx + dy + f). The entries are bounded, so no product of them overflows."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def after(self, first: "Matrix") -> "Matrix":
        """The map that applies the other one first."""
        entries = (
            self.a * first.a + self.c * first.b,
            self.b * first.a + self.d * first.b,
            self.a * first.c + self.c * first.d,
            self.b * first.c + self.d * first.d,
            self.a * first.e + self.c * first.f + self.e,
            self.b * first.e + self.d * first.f + self.f,
        )
        return Matrix(*[clamp(entry, -MAX_LENGTH, MAX_LENGTH) for entry in entries])

    def bounds(self, rect: Rect) -> Rect:
        """The rectangle around the image of this one."""
        x, y, width, height = rect
        left = self.a * x + self.c * y + self.e + min(self.a * width, 0.0) + min(self.c * height, 0.0)
        top = self.b * x + self.d * y + self.f + min(self.b * width, 0.0) + min(self.d * height, 0.0)
        return Rect(left, top, abs(self.a * width) + abs(self.c * height), abs(self.b * width) + abs(self.d * height))


def transform_of(style: Style, border_box: Rect) -> Matrix | None:
    """The map that a box's own transform properties apply to page coordinates."""
    functions = [function for function in (style.translate, style.rotate, style.scale) if function is not None]
    functions += style.transform
    if not functions:
        return None
    x, y, width, height = border_box
    origin_x = x + style.transform_origin_x.resolve(width)
    origin_y = y + style.transform_origin_y.resolve(height)
    matrix = Matrix(e=origin_x, f=origin_y)
    for a, b, c, d, dx, dy in functions:
        matrix = matrix.after(Matrix(a, b, c, d, dx.resolve(width), dy.resolve(height)))
    return matrix.after(Matrix(e=-origin_x, f=-origin_y))
