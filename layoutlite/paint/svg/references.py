"""What a confined drawing expands to. resvg follows a ring of references until the process dies."""

import re
from typing import Final, NamedTuple

from layoutlite.paint.svg.tree import MOST_ELEMENTS, TooComplexError, Tree

_REFERRING: Final = ("href", "clip-path", "mask", "filter")
_ID: Final = re.compile(r"#(_[0-9]+)")
_DEEPEST: Final = 64
_CHARACTERS_PER_ELEMENT: Final = 100


class _Expansion(NamedTuple):
    size: int
    """In elements, of which a long one counts as several."""
    depth: int


class References:
    """Making one removes the references that close a ring or lead too deep, and refuses what grows too large."""

    def __init__(self, root: Tree) -> None:
        self._by_id = {node.attrib["id"]: node for node in root.iter() if "id" in node.attrib}
        self._parents = {child: node for node in root.iter() for child in node}
        self._expansions: dict[Tree, _Expansion] = {}
        self._expand(root, 0, frozenset())

    def targets(self, node: Tree, attribute: str) -> list[Tree]:
        return [self._by_id[name] for name in _ID.findall(node.get(attribute, "")) if name in self._by_id]

    def ancestors(self, node: Tree) -> list[Tree]:
        """From the root down."""
        parent = self._parents.get(node)
        return [] if parent is None else [*self.ancestors(parent), parent]

    def size(self, node: Tree) -> int:
        """With all that it holds and refers to."""
        return self._expansions[node].size

    def _expand(self, node: Tree, depth: int, around: frozenset[Tree]) -> _Expansion:
        """`around` holds the elements whose expansions contain this one."""
        if node not in self._expansions:
            around |= {node}
            parts = [self._expand(child, depth + 1, around) for child in node]
            for attribute in _REFERRING:
                if attribute in node.attrib:
                    parts += self._follow(node, attribute, depth, around)
            size = 1 + _characters(node) // _CHARACTERS_PER_ELEMENT + sum(part.size for part in parts)
            if size > MOST_ELEMENTS:
                raise TooComplexError
            self._expansions[node] = _Expansion(size, 1 + max((part.depth for part in parts), default=0))
        return self._expansions[node]

    def _follow(self, node: Tree, attribute: str, depth: int, around: frozenset[Tree]) -> list[_Expansion]:
        targets = self.targets(node, attribute)
        if depth < _DEEPEST and around.isdisjoint(targets):
            parts = [self._expand(target, depth + 1, around.union(self.ancestors(target))) for target in targets]
            if all(depth + part.depth <= _DEEPEST for part in parts):
                return parts
        del node.attrib[attribute]
        return []


def _characters(node: Tree) -> int:
    attributes = sum(len(name) + len(value) for name, value in node.items() if name != "href")
    return attributes + len(node.text or "") + len(node.tail or "")
