"""Step 2: find the bands across a pool that touch no block."""

from itertools import pairwise
from typing import Literal, NamedTuple

from layoutlite import Rect
from vips.segmentation.visual import Tally, VisualNode

Direction = Literal["horizontal", "vertical"]
Cues = dict[str, float]
"""What was measured, by name."""
Reasons = tuple[tuple[str, float], ...]
"""Cues, each with what it adds to a weight."""


class Separator(NamedTuple):
    direction: Direction
    rect: Rect
    weight: float
    reasons: Reasons


class Gap:
    """A band, with the nearest block on each side."""

    def __init__(self, is_horizontal: bool, before: VisualNode, after: VisualNode, blocks_before: int) -> None:
        self.is_horizontal = is_horizontal
        self.before = before
        self.after = after
        self.blocks_before = blocks_before
        self.size = max(after.top - before.bottom if is_horizontal else after.left - before.right, 0.0)
        self.weight = 0.0

    @property
    def direction(self) -> Direction:
        return "horizontal" if self.is_horizontal else "vertical"

    def band(self, pool: Tally) -> Rect:
        if self.is_horizontal:
            return Rect(pool.left, self.after.top - self.size, pool.width, self.size)
        return Rect(self.after.left - self.size, pool.top, self.size, pool.height)


def find_bands(pool: list[VisualNode], is_horizontal: bool, overlap: float) -> tuple[list[VisualNode], list[Gap]]:
    """The pool in order across this direction, and its bands, by one sweep."""
    ordered = sorted(pool, key=_top if is_horizontal else _left)
    gaps = []
    last = ordered[0]
    reach = last.bottom if is_horizontal else last.right
    for count in range(1, len(ordered)):
        node = ordered[count]
        start, end = (node.top, node.bottom) if is_horizontal else (node.left, node.right)
        if start >= reach - overlap:
            gaps.append(Gap(is_horizontal, last, node, count))
        if end >= reach:
            last, reach = node, end
    return ordered, gaps


def find_seams(ordered: list[VisualNode]) -> list[Gap]:
    """Where floats and overlapping boxes leave no band, each block still meets the next."""
    return [
        Gap(after.top - before.bottom >= after.left - before.right, before, after, count)
        for count, (before, after) in enumerate(pairwise(ordered), 1)
    ]


def _top(node: VisualNode) -> float:
    return node.top


def _left(node: VisualNode) -> float:
    return node.left
