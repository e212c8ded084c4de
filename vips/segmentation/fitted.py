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
from vips.segmentation.method import Method, reasons, weigh
from vips.segmentation.patterns import are_alike, is_card, is_heading, is_passage, parts_of
from vips.segmentation.rules import RULES
from vips.segmentation.separators import Cues, Gap, Reasons
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC, Settings
from vips.segmentation.visual import VisualNode

UNIT_DOC: Final = DEFAULT_PDOC + 1
KEEP: Final = Verdict("keep", LOWEST_DOC)
KEEP_AS_UNIT: Final = Verdict("keep", UNIT_DOC)


class Weights(NamedTuple):
    separator: Cues
    region: Cues
    """Their sum is above zero for a block that lies within one of the page's main parts."""
    unit: Cues
    """Their sum is above zero for a block that a reader takes as one thing."""


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(files("vips.segmentation").joinpath("weights.json").read_bytes()))


def looks_like_card(node: VisualNode, scene: Scene) -> Verdict | None:
    return KEEP_AS_UNIT if is_card(node) else None


def is_part_of_subpage(node: VisualNode, scene: Scene) -> Verdict:
    return KEEP


FOR_ALL: Final = (
    RULES[0],
    RULES[1],
    RULES[3],
    RULES[4],
    Rule("card", "It is a card: one of several that look alike, or a small panel with a heading.", looks_like_card),
    Rule(
        "part", "It is a part of the block being segmented; its own parts wait for a later round.", is_part_of_subpage
    ),
)


class Fitted(Method):
    def __init__(self, page: Page, settings: Settings, weights: Weights) -> None:
        super().__init__("default", VisualPage(page, by_ink=True), settings, weights.separator)
        self.tie = settings.tie
        self._region = weights.region
        self._unit = weights.unit

    def rules_for(self, node: VisualNode) -> Sequence[Rule]:
        return FOR_ALL

    def cues(self, gap: Gap) -> Cues:
        return cues.of_gap(gap, self.page)

    def is_list(self, members: list[VisualNode]) -> bool:
        first = members[0]
        return len(members) > 2 and not first.is_lines and all(are_alike(first, other) for other in members)

    def coherence(self, members: list[Decision], heaviest: float) -> int:
        nodes = [member.node for member in members]
        if is_plain(nodes):
            return HIGHEST_DOC if len(nodes) == 1 and nodes[0].has_one_font else HIGHEST_DOC - 1
        doc = max(self._fitted_doc(nodes, heaviest), least_doc(members))
        parts = parts_of(nodes)
        if doc < UNIT_DOC and len(parts) == 2 and is_heading(parts[0], parts[1]):
            # A heading is not torn from a body that stays whole.
            return UNIT_DOC if is_plain(parts[1:]) or self._fitted_doc(parts[1:], 0.0) >= UNIT_DOC else doc
        return doc

    def reasons_for_coherence(self, members: list[Decision], heaviest: float) -> Reasons:
        nodes = [member.node for member in members]
        if is_plain(nodes):
            return ()
        measured = cues.of_block(nodes, heaviest, self.page)
        weights = self._region if weigh(measured, self._region) < 0 else self._unit
        return tuple(sorted(reasons(measured, weights), key=lambda reason: -abs(reason[1])))

    def _fitted_doc(self, nodes: list[VisualNode], heaviest: float) -> int:
        measured = cues.of_block(nodes, heaviest, self.page)
        region = weigh(measured, self._region)
        if region < 0:
            return 1 if region < -3 else 2 if region < -1 else 3
        unit = weigh(measured, self._unit)
        if unit < 0:
            return 4 if unit < -1 else 5
        return 6 if unit < 1 else 7 if unit < 2.5 else 8


def is_plain(nodes: list[VisualNode]) -> bool:
    """One run of text, or a single image or control."""
    if len(nodes) == 1:
        return nodes[0].is_lines or nodes[0].atoms <= 1
    return all(node.is_virtual_text for node in nodes)


def least_doc(members: list[Decision]) -> int:
    """Cards and passages are units, whatever their size."""
    if is_passage(parts_of([member.node for member in members])):
        return UNIT_DOC
    return members[0].verdict.doc if len(members) == 1 else LOWEST_DOC
