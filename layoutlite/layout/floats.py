"""The floats of one block formatting context (CSS 2.1 §9.5), in the coordinates of its root."""

import math


class Band:
    """The room between the floats over a range of heights."""

    __slots__ = ("left", "right", "bottom")

    def __init__(self, left: float, right: float, bottom: float) -> None:
        self.left = left
        self.right = right
        self.bottom = bottom
        """The next height at which there may be more room; infinite if no float narrows the band."""

    def is_narrowed(self) -> bool:
        return self.bottom != math.inf


class Floats:
    """No float starts above an earlier one, so each side's outline is a staircase that is added to at its end."""

    __slots__ = ("_left", "_right", "last_top")

    def __init__(self) -> None:
        self._left = _Outline()
        self._right = _Outline()  # mirrored: x is negated
        self.last_top = -math.inf

    def band(self, top: float, height: float, left: float, right: float) -> Band:
        """The part of the range from left to right that is free from top down over this height."""
        band = Band(left, right, math.inf)
        if top < self._left.bottom:
            band.left, band.bottom = self._left.reach(top, top + height, left)
        if top < self._right.bottom:
            edge, bottom = self._right.reach(top, top + height, -right)
            band.right, band.bottom = -edge, min(band.bottom, bottom)
        return band

    def clearance(self, clear: str) -> float:
        """The height below the floats on the side "left", "right", "both" or "none"."""
        if clear == "both":
            return max(self._left.bottom, self._right.bottom)
        if clear == "left":
            return self._left.bottom
        return self._right.bottom if clear == "right" else -math.inf

    def add(self, side: str, width: float, height: float, top: float, left: float, right: float) -> tuple[float, float]:
        """Place a margin box as high and then as far to its side as it fits (§9.5.1), and return its corner."""
        top = max(top, self.last_top)
        band = self.band(top, 0.0, left, right)
        while band.is_narrowed() and width > band.right - band.left:
            top = band.bottom
            band = self.band(top, 0.0, left, right)
        self.last_top = top
        bottom = top + max(height, 0.0)
        if side == "left":
            self._left.add(top, bottom, band.left + max(width, 0.0))
            return band.left, top
        self._right.add(top, bottom, max(width, 0.0) - band.right)
        return band.right - width, top


class _Step:
    __slots__ = ("top", "bottom", "edge")

    def __init__(self, top: float, bottom: float, edge: float) -> None:
        self.top = top
        self.bottom = bottom
        self.edge = edge


class _Outline:
    """How far the floats of one side reach: steps that do not overlap, from top to bottom."""

    __slots__ = ("bottom", "_steps")

    def __init__(self) -> None:
        self.bottom = -math.inf
        self._steps: list[_Step] = []

    def reach(self, top: float, bottom: float, edge: float) -> tuple[float, float]:
        """The furthest edge beyond this one between two heights, and where the first step beyond it ends."""
        steps = self._steps
        furthest, ends = edge, math.inf
        for index in range(self._first_below(top), len(steps)):
            step = steps[index]
            if step.top >= bottom and step.top > top:
                break
            if step.edge > edge:
                furthest, ends = max(furthest, step.edge), min(ends, step.bottom)
        return furthest, ends

    def add(self, top: float, bottom: float, edge: float) -> None:
        self.bottom = max(self.bottom, bottom)
        if bottom == top:
            return
        first = self._first_below(top)
        later = self._steps[first:]
        del self._steps[first:]
        for step in later:
            self._append(step.top, top, step.edge)
        for step in later:
            self._append(max(step.top, top), min(step.bottom, bottom), max(step.edge, edge))
        self._append(later[-1].bottom if later else top, bottom, edge)
        for step in later:
            self._append(max(step.top, bottom), step.bottom, step.edge)

    def _append(self, top: float, bottom: float, edge: float) -> None:
        if top >= bottom:
            return
        steps = self._steps
        if steps and steps[-1].edge == edge and steps[-1].bottom == top:
            steps[-1].bottom = bottom
        else:
            steps.append(_Step(top, bottom, edge))

    def _first_below(self, y: float) -> int:
        low, high = 0, len(self._steps)
        while low < high:
            middle = (low + high) // 2
            if self._steps[middle].bottom > y:
                high = middle
            else:
                low = middle + 1
        return low
