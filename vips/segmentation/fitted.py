"""The default method: a round takes one level of the page, and weights fitted to people's blocks do the rest."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from layoutlite import Page
from vips.segmentation import cues
from vips.segmentation.cleaning import VisualPage
from vips.segmentation.extraction import Decision, Rule, Scene, Verdict
from vips.segmentation.method import Method, weigh
from vips.segmentation.rules import holds_only_text, is_content, is_empty, is_whole_subpage
from vips.segmentation.separators import Cues, Gap
from vips.segmentation.settings import HIGHEST_DOC, LOWEST_DOC, Settings
from vips.segmentation.visual import VisualNode

KEEP: Final = Verdict("keep", LOWEST_DOC)


class Weights(NamedTuple):
    separator: Cues
    region: Cues
    """Their sum is above zero for a block that lies within one of the page's main parts."""
    unit: Cues
    """Their sum is above zero for a block that a reader takes as one thing."""


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(files("vips.segmentation").joinpath("weights.json").read_bytes()))


def is_part_of_subpage(node: VisualNode, scene: Scene) -> Verdict:
    """It is one of the parts of the block being segmented, and its own parts are left to a later round."""
    return KEEP


RULES: Final[tuple[Rule, ...]] = (is_content, is_empty, is_whole_subpage, holds_only_text, is_part_of_subpage)


class Fitted(Method):
    def __init__(self, page: Page, settings: Settings, weights: Weights) -> None:
        super().__init__("default", VisualPage(page, by_ink=True), settings, weights.separator)
        self.tie = 1.0
        self._region = weights.region
        self._unit = weights.unit

    def rules_for(self, node: VisualNode) -> Sequence[Rule]:
        return RULES

    def cues(self, gap: Gap) -> Cues:
        return cues.of_gap(gap, self.page)

    def is_list(self, members: list[VisualNode]) -> bool:
        first = members[0]
        return len(members) > 2 and not first.is_lines and all(cues.are_alike(first, other) for other in members)

    def coherence(self, members: list[Decision], heaviest: float) -> int:
        nodes = [member.node for member in members]
        least = least_doc(nodes)
        if least:
            return least
        measured = cues.of_block(nodes, heaviest, self.page)
        return doc_of(weigh(measured, self._region), weigh(measured, self._unit))


def least_doc(nodes: list[VisualNode]) -> int:
    if len(nodes) == 1 and (nodes[0].is_lines or nodes[0].atoms == 1):
        return HIGHEST_DOC if nodes[0].has_one_font else HIGHEST_DOC - 1
    return HIGHEST_DOC - 1 if all(node.is_virtual_text for node in nodes) else 0


def doc_of(region: float, unit: float) -> int:
    if region < 0:
        return 1 if region < -3 else 2 if region < -1 else 3
    if unit < 0:
        return 4 if unit < -1 else 5
    return 6 if unit < 1 else 7 if unit < 2.5 else 8
