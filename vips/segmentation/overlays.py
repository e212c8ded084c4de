"""Which boxes lie over the page, as cookie notices, dialogs and chat buttons do."""

from typing import Final

from vips.segmentation.traits import DIALOG, HEADER, MAIN, MENU, PAINTED
from vips.segmentation.visual import VisualNode

BAR_REACH: Final = 0.3
"""A bar that ends within this share of the viewport from the top is the page's own header."""
RAIL_WIDTH: Final = 0.35


def is_overlay(node: VisualNode, viewport: tuple[int, int]) -> bool:
    """A dialog out of the flow, or what is fixed to the viewport but for the page's own header and side rails."""
    position = node.style.position
    if not node.atoms or not node.style.is_out_of_flow():
        return False
    if node.traits & DIALOG and not node.traits & (HEADER | MENU):
        return position == "fixed" or node.atoms > 1
    is_hero = node.headings > 0 and not node.traits & PAINTED  # pinned while the page scrolls, and covering nothing
    return position == "fixed" and not is_hero and not _is_top_bar(node, viewport) and not _is_rail(node, viewport)


def is_the_page(overlay: VisualNode, beneath: VisualNode) -> bool:
    """Applications fix their whole frame to the viewport."""
    if overlay.traits & DIALOG:
        return not beneath.atoms
    return overlay.atoms > beneath.atoms * (0.5 if (overlay.traits | overlay.held) & MAIN else 2.0)


def _is_top_bar(node: VisualNode, viewport: tuple[int, int]) -> bool:
    return node.bottom <= BAR_REACH * viewport[1]


def _is_rail(node: VisualNode, viewport: tuple[int, int]) -> bool:
    width, height = viewport
    is_at_side = node.right <= RAIL_WIDTH * width or node.left >= (1 - RAIL_WIDTH) * width
    return is_at_side and node.top <= BAR_REACH * height
