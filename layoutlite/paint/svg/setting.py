"""What an element of a confined drawing inherits, as far as its cost depends on that."""

import math
from typing import Final, NamedTuple

from layoutlite.geometry import MAX_LENGTH
from layoutlite.layout.transforms import Matrix
from layoutlite.paint.svg.syntax import LARGEST, lengths, numbers
from layoutlite.paint.svg.tree import TooComplexError, Tree

_LARGEST_KEYWORD: Final = 2.0
"""resvg takes a font size such as `xx-large` as a multiple of the parent's."""


class Pen(NamedTuple):
    font_size: float = 16.0
    letter_spacing: str = "0"
    word_spacing: str = "0"
    fill: str = "black"
    stroke: str = "none"
    stroke_width: str = "1"
    miter_limit: str = "4"
    dashes: str = "none"

    def of_child(self, node: Tree) -> "Pen":
        size = node.get("font-size", "100%")
        return Pen(
            abs(next(iter(lengths(size, self.font_size, self.font_size)), self.font_size * _LARGEST_KEYWORD)),
            node.get("letter-spacing", self.letter_spacing),
            node.get("word-spacing", self.word_spacing),
            node.get("fill", self.fill),
            node.get("stroke", self.stroke),
            node.get("stroke-width", self.stroke_width),
            node.get("stroke-miterlimit", self.miter_limit),
            node.get("stroke-dasharray", self.dashes),
        )

    def miter(self) -> float:
        """How many half widths a stroke can reach from its path."""
        return max([4.0, *numbers(self.miter_limit)])


class Setting(NamedTuple):
    matrix: Matrix
    """From user units to pixels."""
    viewport: tuple[float, float]
    pen: Pen = Pen()
    used_size: tuple[float, float] = (0.0, 0.0)
    """The width and height of the nearest `use`."""
    is_layered: bool = False
    """Whether it is drawn on a layer, which can be larger than the canvas."""
    masked_pixels: float = 0.0
    """Within a mask or a clip path, the size of the layer that it is for."""

    def transformed(self, own: Matrix) -> "Setting":
        setting = self._replace(matrix=self.matrix.after(own))
        if not setting.scale() < MAX_LENGTH:  # where the matrix is clamped, and so no bound
            raise TooComplexError
        return setting

    def scale(self) -> float:
        a, b, c, d, _, _ = self.matrix
        return math.hypot(a, b, c, d)

    def lengths(self, text: str, axis: int | None = None) -> list[float]:
        """Along the axis 0 or 1, or along the diagonal."""
        whole = math.hypot(*self.viewport) / math.sqrt(2) if axis is None else self.viewport[axis]
        found = lengths(text, whole, self.pen.font_size)
        if not all(abs(length) < LARGEST for length in found):
            raise TooComplexError
        return found

    def length(self, node: Tree, axis: int, name: str, default: str = "0") -> float:
        return self.lengths(node.get(name, default), axis)[0]

    def total(self, text: str) -> float:
        """Of the sizes of any lengths in the text, along whichever axis."""
        return math.fsum(map(abs, self.lengths(text, int(self.viewport[1] > self.viewport[0]))))
