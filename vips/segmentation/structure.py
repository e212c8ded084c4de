"""Step 3: the tree of segments. It does not depend on the PDoC, and grows as far as it is looked at."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from layoutlite import Rect
from vips.segmentation.extraction import Decision, RuleTable, extract
from vips.segmentation.separators import Cue, Direction, Separator, find_gaps, weigh
from vips.segmentation.settings import HIGHEST_DOC, LOWEST_DOC, Settings
from vips.segmentation.visual import VisualNode, VisualPage

DIRECTIONS: tuple[Direction, ...] = ("horizontal", "vertical")


class Method(NamedTuple):
    """A table of rules for step 1, and one of cues for step 2."""

    rules_for: RuleTable
    cues: Sequence[Cue]
    settings: Settings


class Cut(NamedTuple):
    """The groups that the heaviest separators leave of some blocks, and those separators."""

    groups: list[list[VisualNode]]
    separators: list[Separator]


class Segment:
    """A block of a round's pool, or several that were merged."""

    def __init__(
        self, page: VisualPage, method: Method, pool: dict[VisualNode, Decision], members: list[VisualNode], floor: int
    ) -> None:
        self.page = page
        self.members = members
        self.rect = Rect.around([node.rect for node in members])
        self.kept = pool.get(members[0]) if len(members) == 1 else None
        """The decision that put it in the pool."""
        self.decisions: list[Decision] = []
        """Those of the round for which it is the sub-page, once it has been segmented."""
        self._method = method
        self._pool = pool
        self._cut = _heaviest_cut(members, page, method) if len(members) > 1 else None
        self._children: list[Segment] | None = None
        self.doc = max(self._own_doc(), floor)

    @staticmethod
    def of_page(page: VisualPage, method: Method) -> "Segment":
        return Segment(page, method, {}, [page.root], LOWEST_DOC)

    @property
    def children(self) -> "list[Segment]":
        if self._children is None:
            if self._cut is None:
                self._start_round()
            groups = [] if self._cut is None else self._cut.groups
            self._children = [Segment(self.page, self._method, self._pool, group, self.doc) for group in groups]
        return self._children

    @property
    def separators(self) -> list[Separator]:
        """One between each two children, unless they overlap."""
        return self._cut.separators if self.children and self._cut is not None else []

    def _own_doc(self) -> int:
        """That of a merged block follows from its heaviest separator, and is above that of none of its members."""
        if self._cut is None:
            return LOWEST_DOC if self.kept is None else self.kept.verdict.doc
        weight = self._cut.separators[0].weight if self._cut.separators else 0
        return min(HIGHEST_DOC - 1 - weight, *[self._pool[node].verdict.doc for node in self.members])

    def _start_round(self) -> None:
        self.decisions = extract(self.members[0], self.page.root, self._method.rules_for, self._method.settings)
        self._pool = {decision.node: decision for decision in self.decisions if decision.verdict.action == "keep"}
        if len(self._pool) > 1:
            self._cut = _heaviest_cut(list(self._pool), self.page, self._method)


def _heaviest_cut(pool: list[VisualNode], page: VisualPage, method: Method) -> Cut:
    """Merging across the lightest separators until only the heaviest are left comes to cutting at those."""
    best = Cut([[node] for node in pool], [])
    for direction in DIRECTIONS:
        ordered, gaps = find_gaps(pool, direction, method.settings.overlap)
        separators = [weigh(gap, method.cues, page, method.settings) for gap in gaps]
        heaviest = max([separator.weight for separator in separators], default=0)
        if separators and (not best.separators or heaviest > best.separators[0].weight):
            chosen = [index for index, separator in enumerate(separators) if separator.weight == heaviest]
            ends = [0, *[gaps[index].blocks_before for index in chosen], len(pool)]
            best = Cut([ordered[start:end] for start, end in pairwise(ends)], [separators[index] for index in chosen])
    return best
