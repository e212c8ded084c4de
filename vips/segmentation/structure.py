"""Step 3: the tree of segments. It does not depend on the PDoC, and grows as far as it is looked at."""

from itertools import pairwise
from typing import Final

from vips.segmentation.extraction import Decision, Scene, Verdict, extract
from vips.segmentation.method import Method, reasons, weigh
from vips.segmentation.rules import RULES
from vips.segmentation.separators import Gap, Separator, find_bands, find_seams
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC
from vips.segmentation.visual import VisualNode, document_order, total

DEEPEST_MERGE: Final = 32
"""Blocks that are still merged after so many cuts are parted at once, so that no layout costs quadratic time."""


class Cut:
    """The heaviest of the gaps between some blocks, and the groups that they leave."""

    def __init__(self, ordered: list[VisualNode], gaps: list[Gap], tie: float) -> None:
        self.ordered = ordered
        self.weight = max([gap.weight for gap in gaps])
        self.gaps = [gap for gap in gaps if gap.weight >= self.weight - tie]
        ends = [0, *[gap.blocks_before for gap in self.gaps], len(ordered)]
        self.groups = [sorted(ordered[start:end], key=document_order) for start, end in pairwise(ends)]

    def reverse(self) -> None:
        self.gaps.reverse()
        self.groups.reverse()


class Round:
    """The three steps on one sub-page."""

    def __init__(self, subpage: VisualNode, method: Method) -> None:
        self.method = method
        self.decisions = extract(Scene(method.settings, method.page.root, subpage), method.rules_for)
        """What the rules made of each node that they were asked about."""
        self.pool = {decision.node: decision for decision in self.decisions if decision.verdict.action == "keep"}
        self._is_right_to_left = subpage.core.style.direction == "rtl"
        self._weights: dict[tuple[int, int, bool], float] = {}

    def heaviest_cut(self, blocks: list[VisualNode], depth: int) -> Cut:
        """Merging across the lightest separators until only the heaviest are left comes to cutting at those."""
        method = self.method
        best: Cut | None = None
        is_list = depth >= DEEPEST_MERGE or method.is_list(blocks)
        for is_horizontal in () if is_list else (True, False):
            ordered, gaps = find_bands(blocks, is_horizontal, method.settings.overlap)
            if gaps:
                cut = Cut(ordered, self._weighed(gaps), method.tie)
                if not is_horizontal and self._is_right_to_left:
                    cut.reverse()
                if best is None or cut.weight > best.weight:
                    best = cut
        if best is not None:
            return best
        ordered = sorted(blocks, key=document_order)
        return Cut(ordered, self._weighed(find_seams(ordered)), float("inf") if is_list else method.tie)

    def _weighed(self, gaps: list[Gap]) -> list[Gap]:
        for gap in gaps:
            key = (gap.before.index, gap.after.index, gap.is_horizontal)
            if key not in self._weights:
                self._weights[key] = weigh(self.method.cues(gap), self.method.weights)
            gap.weight = self._weights[key]
        return gaps


class Segment:
    """A block of a round's pool, or several that were merged."""

    def __init__(self, method: Method, kept: list[Decision], source: Round | None, floor: int, depth: int) -> None:
        self.method = method
        self.kept = kept
        """The decisions that put its members in the pool."""
        self.members = [decision.node for decision in kept]
        self.rect = total(self.members).rect
        self._round = source if len(kept) > 1 else None
        self._depth = depth if len(kept) > 1 else 0
        """How many cuts of its round lie above it."""
        self._cut = None if self._round is None else self._round.heaviest_cut(self.members, depth)
        self._children: list[Segment] | None = None
        self._beneath: Segment | None = None
        """The page without its overlays, if it is a page that has some."""
        self.doc = min(max(method.coherence(kept, self.heaviest), floor), HIGHEST_DOC)

    @staticmethod
    def of_page(method: Method) -> "Segment":
        """Overlays are segmented apart, and follow the blocks of what lies beneath them."""
        page = method.page
        beneath = _whole(page.root, method, LOWEST_DOC)
        if not page.overlays:
            return beneath
        root = _whole(page.root, method, LOWEST_DOC)
        root.members, root.doc = [page.root, *page.overlays], LOWEST_DOC
        root.rect = total(root.members).rect
        root._beneath = beneath if beneath.doc == LOWEST_DOC and beneath.children else None
        overlays = [_whole(overlay, method, DEFAULT_PDOC + 1) for overlay in page.overlays]
        root._children = ([beneath] if root._beneath is None else beneath.children) + overlays
        return root

    @property
    def heaviest(self) -> float:
        """The weight of the heaviest separator between its members."""
        return self._cut.weight if self._cut is not None and len(self.kept) > 1 else 0.0

    @property
    def round(self) -> Round:
        """The round that gives its children: that of its members if it has several, or else one of its own."""
        if self._round is None:
            self._round = Round(self.members[0], self.method)
            if len(self._round.pool) > 1:
                self._cut = self._round.heaviest_cut(list(self._round.pool), 0)
        return self._round

    @property
    def decisions(self) -> list[Decision]:
        """Those of the round for which it is the sub-page; none if it was merged."""
        return self.round.decisions if len(self.kept) == 1 else []

    @property
    def children(self) -> "list[Segment]":
        if self._children is None:
            source = self.round
            groups = [] if self._cut is None else self._cut.groups
            self._children = [
                Segment(self.method, [source.pool[node] for node in group], source, self.doc, self._depth + 1)
                for group in groups
            ]
        return self._children

    @property
    def separators(self) -> list[Separator]:
        """One between each two children, but for overlays."""
        if len(self.members) > len(self.kept):
            return [] if self._beneath is None else self._beneath.separators
        if not self.children or self._cut is None:
            return []
        method, pool = self.method, total(self._cut.ordered)
        return [
            Separator(gap.direction, gap.band(pool), round(gap.weight, 2), reasons(method.cues(gap), method.weights))
            for gap in self._cut.gaps
        ]


def _whole(node: VisualNode, method: Method, floor: int) -> Segment:
    return Segment(method, [Decision(node, RULES[3], Verdict("keep", LOWEST_DOC))], None, floor, 0)
