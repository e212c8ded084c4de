"""The leaf block that each node of a page is in, and choosing among leaves by role and region."""

from bisect import bisect_left
from collections.abc import Collection
from typing import Final

from layoutlite import Node, Rect
from vips.analysis.choices import REGIONS, ROLES
from vips.block import Block

NEIGHBOURS: Final = 16
"""Among many blocks, only so many on each side of a height are looked at."""


class Places:
    def __init__(self, root: Block) -> None:
        self._root = root
        self._from_top: dict[Block, list[Block]] = {}
        self._leaves: dict[Node, Block | None] = {node: leaf for leaf in root.leaves() for node in leaf.nodes}

    def leaf_of(self, node: Node) -> Block | None:
        """None for a node that spans several leaves, or lies between them."""
        passed = []
        outer: Node | None = node
        while outer is not None and outer not in self._leaves:
            passed.append(outer)
            outer = outer.parent
        leaf = None if outer is None else self._leaves[outer]
        for inner in passed:
            self._leaves[inner] = leaf
        return leaf

    def leaf_at(self, rect: Rect) -> Block:
        """The leaf nearest to a box that is in none because it holds nothing, such as an icon drawn by CSS."""
        x, y = rect.center
        block = self._root
        while children := self._children_from_top(block):
            index = bisect_left(children, y, key=_top)
            near = children[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS]
            block = min(near, key=lambda child: _distance(child.rect, x, y))
        return block

    def _children_from_top(self, block: Block) -> list[Block]:
        if block not in self._from_top:
            self._from_top[block] = sorted(block.children, key=_top)
        return self._from_top[block]


class Choice:
    """Some roles and regions. Naming none of either takes them all."""

    def __init__(self, roles: str | Collection[str] = (), regions: str | Collection[str] = ()) -> None:
        self.roles = _checked("role", roles, ROLES)
        self.regions = _checked("region", regions, REGIONS)
        self.takes_all = not self.roles and not self.regions

    def takes(self, block: Block | None) -> bool:
        if block is None:
            return self.takes_all
        return (not self.regions or region_of(block) in self.regions) and (not self.roles or block.role in self.roles)


def region_of(block: Block) -> str:
    """What lies over the page, as a cookie notice does, is in none of its regions."""
    return "overlay" if block.is_overlay else block.region


def _checked(kind: str, given: str | Collection[str], known: tuple[str, ...]) -> list[str]:
    names = {given} if isinstance(given, str) else set(given)
    if unknown := names.difference(known):
        raise ValueError(f"{kind} must be one of {', '.join(known)}, not {min(unknown)!r}")
    return [name for name in known if name in names]


def _top(block: Block) -> float:
    return block.rect.top


def _distance(rect: Rect, x: float, y: float) -> float:
    return max(rect.left - x, x - rect.right, 0.0) + max(rect.top - y, y - rect.bottom, 0.0)
