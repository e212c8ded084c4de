"""The plane cut into trapezoids, each of which lies wholly inside or outside each of some shapes.

One sweep from the top makes them, so the cost follows the number of edges and not the size of the page.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Final, NamedTuple

from layoutlite import Rect
from vips.evaluation.files import LARGEST_COORDINATE, Number, Shape

Holders = frozenset[int]
"""The indices of the shapes that something lies in."""

FAR: Final = 1000 * LARGEST_COORDINATE
NO_SHAPE: Final = -1


class Edge(NamedTuple):
    top: Number
    bottom: Number
    top_x: Number
    slope: Number
    shape: int
    polygon: int

    def x_at(self, y: Number | float) -> Number:
        return self.top_x + self.slope * (Fraction(y) - self.top) if self.slope else self.top_x


class Cell(NamedTuple):
    left: Edge
    right: Edge
    holders: Holders


class Band(NamedTuple):
    """A horizontal strip in which no edge starts, ends or crosses another."""

    top: Number
    bottom: Number
    cells: list[Cell]

    def width_of(self, cell: Cell) -> Number:
        """Twice the mean."""
        return sum(cell.right.x_at(y) - cell.left.x_at(y) for y in (self.top, self.bottom))

    def cells_under(self, rect: Rect) -> Iterator[Cell]:
        top, bottom = max(self.top, rect.top), min(self.bottom, rect.bottom)
        first = bisect_left(self.cells, True, key=lambda cell: max(map(cell.right.x_at, (top, bottom))) > rect.left)
        for index in range(first, len(self.cells)):
            cell = self.cells[index]
            if min(cell.left.x_at(top), cell.left.x_at(bottom)) >= rect.right:
                break
            yield cell


class Cells:
    def __init__(self, shapes: Sequence[Shape]) -> None:
        frame = [Edge(-FAR, FAR, x, 0, NO_SHAPE, 0) for x in (-FAR, FAR)]
        self._bands = list(_sweep([*frame, *_edges(shapes)]))

    def areas(self) -> dict[Holders, float]:
        """The area that lies in exactly these shapes, for each such set."""
        doubled: dict[Holders, Number] = {}
        for band in self._bands:
            for cell in band.cells:
                doubled[cell.holders] = doubled.get(cell.holders, 0) + band.width_of(cell) * (band.bottom - band.top)
        return {holders: float(area / 2) for holders, area in doubled.items() if holders}

    def holders_of(self, rect: Rect) -> Holders:
        """The shapes that hold all of a rectangle, which has some area."""
        found: Holders | None = None
        first = bisect_left(self._bands, True, key=lambda band: band.bottom > rect.top)
        for index in range(first, len(self._bands)):
            band = self._bands[index]
            if band.top >= rect.bottom or found == frozenset():
                break
            for cell in band.cells_under(rect):
                found = cell.holders if found is None else found & cell.holders
        return found or frozenset()


def _edges(shapes: Sequence[Shape]) -> Iterator[Edge]:
    """Those that are not horizontal."""
    for shape, polygons in enumerate(shapes):
        for polygon, rings in enumerate(polygons):
            for start, end in (pair for ring in rings for pair in pairwise(ring)):
                (top_x, top), (bottom_x, bottom) = (start, end) if start[1] < end[1] else (end, start)
                if top != bottom:
                    yield Edge(top, bottom, top_x, Fraction(bottom_x - top_x, bottom - top) or 0, shape, polygon)


def _sweep(edges: list[Edge]) -> Iterator[Band]:
    waiting = sorted(edges, reverse=True)
    active: list[Edge] = []
    top: Number = -FAR
    while top < FAR:
        active = [edge for edge in active if edge.bottom > top]
        while waiting and waiting[-1].top == top:
            active.append(waiting.pop())
        active.sort(key=lambda edge: (edge.x_at(top), edge.slope))
        # The first edges to cross are neighbours until they do.
        crossings = [
            top + Fraction(right.x_at(top) - left.x_at(top), left.slope - right.slope)
            for left, right in pairwise(active)
            if left.slope > right.slope
        ]
        bottom = min([edge.bottom for edge in active] + [edge.top for edge in waiting[-1:]] + crossings)
        yield Band(top, bottom, list(_cells(active, top)))
        top = bottom


def _cells(edges: list[Edge], top: Number) -> Iterator[Cell]:
    """From left to right. Each edge leads into its polygon or out of it, which is how a hole is left out."""
    entered: set[tuple[int, int]] = set()
    for left, right in pairwise(edges):
        if left.shape != NO_SHAPE:
            entered ^= {(left.shape, left.polygon)}
        if left.slope != right.slope or left.x_at(top) != right.x_at(top):
            yield Cell(left, right, frozenset(shape for shape, _ in entered))
