"""A page's atoms in order of their distance from its top or its bottom, and the elements as runs of that order."""

from itertools import accumulate

from vips.analysis.atoms import Atom, Content
from vips.segmentation.visual import VisualNode


class Run:
    """An element, with the ranks from the first of its atoms to after the last."""

    __slots__ = ("start", "end", "traits", "node")

    def __init__(self, start: int, end: int, traits: int, node: VisualNode) -> None:
        self.start = start
        self.end = end
        self.traits = traits
        self.node = node


class Ranking:
    """A cut across the page is the number of atoms before it."""

    def __init__(self, atoms: list[Atom], extents: list[tuple[float, float]], runs: list[Run]) -> None:
        self.atoms = atoms
        self.runs = runs
        self.starting: dict[int, list[Run]] = {}
        self.ending: dict[int, list[Run]] = {}
        for run in runs:
            self.starting.setdefault(run.start, []).append(run)
            self.ending.setdefault(run.end, []).append(run)
        self._extents = extents
        self._near = list(accumulate([near for near, _ in reversed(extents)], min))[::-1]
        self._far = list(accumulate([far for _, far in extents], max))

    @staticmethod
    def from_top(content: Content) -> "Ranking":
        atoms = sorted(content.atoms, key=lambda atom: atom.node.top + atom.node.bottom)
        return Ranking(atoms, [(atom.node.top, atom.node.bottom) for atom in atoms], _runs(content, atoms))

    def upside_down(self) -> "Ranking":
        count = len(self.atoms)
        return Ranking(
            self.atoms[::-1],
            [(-far, -near) for near, far in reversed(self._extents)],
            [Run(count - run.end, count - run.start, run.traits, run.node) for run in self.runs],
        )

    def depth(self, cut: int) -> float:
        """The height of what lies before a cut."""
        return self._far[cut - 1] - self._near[0] if cut else 0.0

    def gap(self, cut: int) -> float:
        """The clear height at a cut; below zero if atoms on its two sides stand level."""
        return self._near[cut] - self._far[cut - 1]


def _runs(content: Content, ranked: list[Atom]) -> list[Run]:
    starts = {atom.node: rank for rank, atom in enumerate(ranked)}
    ends = {node: rank + 1 for node, rank in starts.items()}
    runs = []
    for node in content.spans:
        children = node.children
        if len(children) == 1:
            starts[node], ends[node] = starts[children[0]], ends[children[0]]
        elif children:
            starts[node], ends[node] = min(map(starts.__getitem__, children)), max(map(ends.__getitem__, children))
        if node.atoms and not node.is_inline:
            runs.append(Run(starts[node], ends[node], content.traits_of(node), node))
    return runs
