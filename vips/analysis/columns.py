"""The side columns of a page: narrow parts that stand beside a wide and tall one."""

from collections.abc import Iterator
from heapq import nlargest
from typing import Final, Literal

from layoutlite import Rect
from vips.analysis.atoms import Content
from vips.segmentation.traits import ASIDE, MENU
from vips.segmentation.visual import VisualNode, total

Side = Literal["left", "right"]

OUTER_SHARE: Final = 0.42
"""A side column lies within this share of the width of the page's content, from its side."""
NARROWER: Final = 0.7
"""It is at most this share as wide as what it stands beside."""
TALL_SHARE: Final = 0.35
"""What it stands beside is tall: this share of the page, or `TALL` px. A picture's or a comment's row is less."""
TALL: Final = 700.0
OVERLAP: Final = 12.0
"""The px by which columns may reach into each other."""
FEWEST_ATOMS: Final = 4
MOST_COLUMNS: Final = 16
"""Of one element's children only the tallest are tried, which keeps the time linear."""


def side_columns(content: Content) -> Iterator[tuple[VisualNode, Side]]:
    page = total([atom.node for atom in content.atoms]).rect
    tall = min(TALL_SHARE * page.height, TALL)
    waiting = [content.root]
    while waiting:
        parent = waiting.pop()
        narrow = [child for child in parent.children if _could_be_column(child, page)]
        found = {}
        for child in nlargest(MOST_COLUMNS, narrow, key=lambda child: child.height):
            side: Side = "left" if child.left + child.right < page.left + page.right else "right"
            if _is_column(child, side, parent.children, tall):
                found[child] = side
        yield from found.items()
        waiting += [child for child in parent.children if child not in found and child.height >= tall]


def _could_be_column(node: VisualNode, page: Rect) -> bool:
    reach = OUTER_SHARE * page.width
    if node.right > page.left + reach and node.left < page.right - reach:
        return False
    return not node.is_virtual_text and (node.atoms >= FEWEST_ATOMS or bool(node.traits & (ASIDE | MENU)))


def _is_column(node: VisualNode, side: Side, siblings: list[VisualNode], tall: float) -> bool:
    level = [other for other in siblings if other.top < node.bottom - OVERLAP and node.top + OVERLAP < other.bottom]
    wide = [other for other in level if node.width <= NARROWER * other.width]
    if not wide:
        return False
    if node.traits & (ASIDE | MENU):
        return True
    centre = total(wide)
    is_clear = node.right <= centre.left + OVERLAP if side == "left" else node.left >= centre.right - OVERLAP
    is_lesser = node.characters < centre.characters or 2 * node.link_characters >= node.characters
    return is_clear and is_lesser and centre.height >= tall
