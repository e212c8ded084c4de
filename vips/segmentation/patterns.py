"""What a reader recognises in a node: a heading, a card, running prose."""

from typing import Final

from vips.segmentation import traits as t
from vips.segmentation.visual import VisualNode

KINDS: Final = t.LANDMARKS | t.ITEM | t.LIST | t.TABLE | t.FORM | t.HEADING | t.PARAGRAPH | t.IMAGE | t.CONTROL
CONTENTS: Final = t.HEADING | t.IMAGE | t.CONTROL | t.LINK
LONGEST_HEADING: Final = 100
"""In characters. Plain text that is longer is prose."""
LARGEST_CARD: Final = 12
"""In atoms."""
LONGEST_CARD: Final = 500
"""In characters."""


def are_alike(one: VisualNode, other: VisualNode) -> bool:
    return (
        one.traits & KINDS == other.traits & KINDS
        and one.held & CONTENTS == other.held & CONTENTS
        and one.first_font_size == other.first_font_size
        and one.is_lines == other.is_lines
    )


def is_heading(node: VisualNode, next_to: VisualNode) -> bool:
    """Marked as one, perhaps with a "see all" beside it, or a short text that stands out from its neighbour."""
    if node.characters > LONGEST_HEADING or node.atoms > 3:
        return bool(node.traits & t.HEADING) and node.is_lines
    if node.traits & t.HEADING or (node.opens_with_heading and next_to.atoms > 3 * node.atoms):
        return True
    stands_out = node.font_size > next_to.font_size or node.font_weight > next_to.font_weight
    return node.is_lines and node.atoms < 3 and stands_out


def is_prose(node: VisualNode) -> bool:
    """A paragraph, a quotation, or a list of sentences."""
    if node.headings or (node.traits | node.held) & (t.LANDMARKS | t.CONTROL):
        return False
    if node.link_share > 0.5:
        return bool(node.traits & t.PARAGRAPH) and node.atoms < 3
    if node.characters > LONGEST_HEADING and (node.is_lines or node.traits & t.LIST):
        return True
    return bool(node.traits & t.PARAGRAPH)


def is_card(node: VisualNode) -> bool:
    """A picture or a heading with a little more, next to another like it or on a panel of its own."""
    if node.parent is None or not 1 < node.atoms <= LARGEST_CARD or not 0 < node.characters <= LONGEST_CARD:
        return False
    if not node.held & (t.IMAGE | t.HEADING) or node.headings > 2 or node.lists > 1 or node.traits & t.LANDMARKS:
        return False
    if node.traits & (t.FILLED | t.FRAMED) and node.headings and not node.held & (t.LIST | t.MENU | t.FORM):
        return True
    siblings = node.parent.children[max(node.rank - 1, 0) : node.rank + 2]
    return any(sibling is not node and are_alike(sibling, node) for sibling in siblings)


def is_passage(parts: list[VisualNode]) -> bool:
    """Nothing but prose, after a heading at most."""
    start = 1 if len(parts) > 1 and is_heading(parts[0], parts[1]) else 0
    return all(is_prose(parts[index]) for index in range(start, len(parts)))


def parts_of(members: list[VisualNode]) -> list[VisualNode]:
    """What a block would be divided into."""
    return members if len(members) > 1 else members[0].core.children or members
