"""The twelve published rules, and the table of which of them apply to which node."""

from collections.abc import Sequence
from typing import Final

from vips.segmentation.extraction import Rule, Scene, Verdict
from vips.segmentation.settings import HIGHEST_DOC, LOWEST_DOC
from vips.segmentation.visual import VisualNode

DROP: Final = Verdict("drop")
DIVIDE: Final = Verdict("divide")
UNIT_TAGS: Final = frozenset({"p", "ul", "ol", "dl", "li", "form", "fieldset", "figure", "blockquote", "pre", "nav"})


def is_content(node: VisualNode, scene: Scene) -> Verdict | None:
    return Verdict("keep", HIGHEST_DOC) if node.is_text or node.is_replaced else None


def is_empty(node: VisualNode, scene: Scene) -> Verdict | None:
    return None if node.children else DROP


def wraps_one_child(node: VisualNode, scene: Scene) -> Verdict | None:
    return DIVIDE if len(node.children) == 1 and not node.children[0].is_text else None


def is_whole_subpage(node: VisualNode, scene: Scene) -> Verdict | None:
    return DIVIDE if scene.is_only_subtree else None


def holds_only_text(node: VisualNode, scene: Scene) -> Verdict | None:
    if all(child.is_virtual_text for child in node.children):
        return Verdict("keep", HIGHEST_DOC if node.has_one_font else HIGHEST_DOC - 1)
    return None


def has_line_break_child(node: VisualNode, scene: Scene) -> Verdict | None:
    return None if all(child.is_inline for child in node.children) else DIVIDE


def holds_horizontal_rule(node: VisualNode, scene: Scene) -> Verdict | None:
    return DIVIDE if node.holds_rule else None


def has_child_of_other_colour(node: VisualNode, scene: Scene) -> Verdict | None:
    others = [child for child in node.children if child.background != node.background]
    return Verdict("divide", whole=tuple((child, _doc(child, scene, 6, 8)) for child in others)) if others else None


def is_small_with_text(node: VisualNode, scene: Scene) -> Verdict | None:
    if any(child.is_virtual_text for child in node.children) and _is_small(node, node, scene):
        return Verdict("keep", _doc(node, scene, 5, 8))
    return None


def has_small_children(node: VisualNode, scene: Scene) -> Verdict | None:
    return keep(node, scene) if all(_is_small(child, node, scene) for child in node.children) else None


def follows_kept_sibling(node: VisualNode, scene: Scene) -> Verdict | None:
    return keep(node, scene) if scene.follows_kept else None


def divide(node: VisualNode, scene: Scene) -> Verdict:
    return DIVIDE


def keep(node: VisualNode, scene: Scene) -> Verdict:
    return Verdict("keep", _doc(node, scene, LOWEST_DOC, HIGHEST_DOC - 1))


RULES: Final = (
    Rule("content", "Text, images and controls cannot be divided.", is_content),
    Rule("rule 1", "Rule 1: it has no valid child.", is_empty),
    Rule("rule 2", "Rule 2: it has one valid child, which is not text.", wraps_one_child),
    Rule("rule 3", "Rule 3: it is the only subtree of the block being segmented.", is_whole_subpage),
    Rule("rule 4", "Rule 4: all its children are text or virtual text.", holds_only_text),
    Rule("rule 5", "Rule 5: a child is a line-break node.", has_line_break_child),
    Rule("rule 6", "Rule 6: a child is or holds an hr.", holds_horizontal_rule),
    Rule("rule 7", "Rule 7: a child has another background colour, and is kept whole.", has_child_of_other_colour),
    Rule("rule 8", "Rule 8: it has a text child, and is small.", is_small_with_text),
    Rule("rule 9", "Rule 9: even its largest child is small.", has_small_children),
    Rule("rule 10", "Rule 10: its previous sibling was kept whole.", follows_kept_sibling),
    Rule("rule 11", "Rule 11: no other rule applies.", divide),
    Rule("rule 12", "Rule 12: no other rule applies.", keep),
)
"""Each at the index of its number."""


def _numbered(*numbers: int) -> tuple[Rule, ...]:
    return tuple([RULES[number] for number in (0, *numbers)])


FOR_INLINES: Final = _numbered(1, 2, 3, 4, 5, 6, 8, 9, 11)
FOR_TABLES: Final = _numbered(1, 2, 3, 7, 9, 12)
FOR_CELLS: Final = _numbered(1, 2, 3, 4, 8, 9, 10, 12)
FOR_OTHERS: Final = _numbered(1, 2, 3, 4, 6, 8, 9, 11)
BY_TAG: Final = {
    "p": FOR_INLINES,
    **dict.fromkeys(("table", "thead", "tbody", "tfoot", "tr"), FOR_TABLES),
    **dict.fromkeys(("td", "th"), FOR_CELLS),
}


def published_rules(node: VisualNode) -> Sequence[Rule]:
    return FOR_INLINES if node.is_inline else BY_TAG.get(node.tag, FOR_OTHERS)


def _is_small(node: VisualNode, judged: VisualNode, scene: Scene) -> bool:
    share = scene.settings.small_share_of_units if judged.tag in UNIT_TAGS else scene.settings.small_share
    return node.area < share * scene.subpage.area


def _doc(node: VisualNode, scene: Scene, low: int, high: int) -> int:
    """By tag and size: the smaller a node the more coherent, and more so if its tag marks one unit."""
    steps = [share for share in scene.settings.doc_page_shares if node.area < share * scene.page.area]
    return min(max(LOWEST_DOC + len(steps) + (node.tag in UNIT_TAGS), low), high)
