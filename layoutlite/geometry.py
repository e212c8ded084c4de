"""Rectangles, and the grid of 1/64 px on which Chromium lays out."""

import math
from collections.abc import Iterable
from typing import Final, NamedTuple

EPSILON: Final = 1 / 64
MAX_LENGTH: Final = 33_554_431.0
"""Chromium keeps lengths in 32 bits, six of them after the point, and clamps to that."""


def snap(length: float) -> float:
    """Truncate to the grid. Sums of snapped lengths are exact, and so the same on every machine."""
    if -MAX_LENGTH < length < MAX_LENGTH:
        return int(length * 64) / 64
    return 0.0 if math.isnan(length) else math.copysign(MAX_LENGTH, length)


def snap_up(length: float) -> float:
    """Round up to the grid, as the width of text is."""
    return math.ceil(length * 64) / 64 if -MAX_LENGTH < length < MAX_LENGTH else snap(length)


def clamp(value: float, low: float, high: float) -> float:
    """Where the bounds conflict the lower one wins, as everywhere in CSS."""
    if value > high:
        value = high
    return low if value < low else value


class Rect(NamedTuple):
    """A rectangle in CSS pixels, from the top left corner of the page."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def from_edges(left: float, top: float, right: float, bottom: float) -> "Rect":
        return Rect(left, top, right - left, bottom - top)

    @staticmethod
    def around(rects: "Iterable[Rect]") -> "Rect":
        """The smallest rectangle that holds all of these, of which there is at least one."""
        left = top = math.inf
        right = bottom = -math.inf
        for x, y, width, height in rects:
            left, top = min(left, x), min(top, y)
            right, bottom = max(right, x + width), max(bottom, y + height)
        if left == math.inf:
            raise ValueError("Rect.around() needs at least one rectangle")
        return Rect.from_edges(left, top, right, bottom)

    @property
    def left(self) -> float:
        return self.x

    @property
    def top(self) -> float:
        return self.y

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def as_dict(self) -> dict[str, float]:
        """For result files: to a hundredth of a pixel."""
        x, y, width, height = [round(number, 2) + 0.0 for number in self]
        return {"x": x, "y": y, "width": width, "height": height}

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def union(self, other: "Rect") -> "Rect":
        return Rect.around((self, other))

    def intersection(self, other: "Rect") -> "Rect | None":
        """The area that both cover, if there is any."""
        return intersection(self, other)

    def overlaps(self, other: "Rect") -> bool:
        """Whether they share some area; rectangles that only touch do not."""
        return self.intersection(other) is not None

    def contains(self, other: "Rect") -> bool:
        return self.x <= other.x and self.y <= other.y and other.right <= self.right and other.bottom <= self.bottom

    def contains_point(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


_new_tuple: Final = tuple.__new__


def make_rect(x: float, y: float, width: float, height: float) -> Rect:
    """For hot paths, since even in compiled code `Rect(...)` calls an interpreted function."""
    return _new_tuple(Rect, (x, y, width, height))


def intersection(first: Rect, second: Rect) -> Rect | None:
    x, y, width, height = first
    other_x, other_y, other_width, other_height = second
    left, right = max(x, other_x), min(x + width, other_x + other_width)
    top, bottom = max(y, other_y), min(y + height, other_y + other_height)
    if left >= right or top >= bottom:
        return None
    is_within = left == x and top == y and right - left == width and bottom - top == height
    return first if is_within else make_rect(left, top, right - left, bottom - top)
