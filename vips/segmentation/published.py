"""The method of 2003: its twelve rules, its five cues, and a DoC from the heaviest separator."""

from bisect import bisect_right
from collections.abc import Sequence

from layoutlite import Page
from vips.segmentation.cleaning import VisualPage
from vips.segmentation.extraction import Decision, Rule
from vips.segmentation.method import Method
from vips.segmentation.rules import published_rules
from vips.segmentation.separators import Cues, Gap
from vips.segmentation.settings import Settings
from vips.segmentation.visual import VisualNode


class Published(Method):
    def __init__(self, page: Page, settings: Settings) -> None:
        weights: Cues = {
            "width": 1.0,
            "rule": settings.rule_weight,
            "background": settings.background_weight,
            "font": settings.font_weight,
            "heading": settings.heading_weight,
            "likeness": settings.likeness_weight,
        }
        super().__init__("published", VisualPage(page, by_ink=False), settings, weights)

    def rules_for(self, node: VisualNode) -> Sequence[Rule]:
        return published_rules(node)

    def cues(self, gap: Gap) -> Cues:
        before, after = gap.before, gap.after
        cues: Cues = {
            "width": float(bisect_right(self.settings.width_steps, gap.size)),
            "background": float(before.background != after.background),
        }
        if gap.is_horizontal:
            cues["rule"] = float(self.page.has_rule_between(before, after))
            cues["likeness"] = float(_shape(before) == _shape(after))
            if before.characters and after.characters:
                cues["font"] = float((before.font_size != after.font_size) + (before.font_weight != after.font_weight))
                cues["heading"] = float((before.font_size, before.font_weight) < (after.font_size, after.font_weight))
        return cues

    def coherence(self, members: list[Decision], heaviest: float) -> int:
        """A merged block is no more coherent than any of its members."""
        least = min([member.verdict.doc for member in members])
        return least if len(members) == 1 else min(self.settings.heaviest_coherent - int(heaviest), least)


def _shape(node: VisualNode) -> tuple[str, ...]:
    """Plain text has no shape; anything else has that of its tag and its children's."""
    return () if node.is_lines else (node.tag, *[child.tag for child in node.children])
