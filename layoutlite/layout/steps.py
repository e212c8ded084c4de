"""A bound on the work of layout, which a few mixes of properties make grow much faster than the page."""

from typing import Final

from layoutlite.limits import Limits

FEWEST_NODES: Final = 1000


class Steps:
    __slots__ = ("taken", "_nodes", "_allowed", "_limits")

    def __init__(self, limits: Limits, nodes: int) -> None:
        self.taken = 0
        self._nodes = max(nodes, FEWEST_NODES)
        self._allowed = limits.layout_steps * self._nodes
        self._limits = limits

    def take(self, count: int) -> None:
        self.taken += count
        if self.taken > self._allowed:
            self._limits.check("layout_steps", -(-self.taken // self._nodes))
