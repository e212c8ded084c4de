"""The landmarks of HTML and ARIA that settle a region. Unlike class names, they are taken at their word."""

from typing import Final

from vips.segmentation.visual import VisualNode

BY_TAG: Final = {"header": "banner", "footer": "contentinfo", "main": "main"}
SECTIONS: Final = frozenset({"article", "aside", "main", "nav", "section", "blockquote", "figure", "dialog", "li"})
SECTION_ROLES: Final = frozenset({"article", "complementary", "main", "navigation", "region", "dialog"})


def landmark_of(element: VisualNode) -> str:
    """Its ARIA role. A `header` or `footer` inside a section is that section's, and has none (HTML-AAM)."""
    node = element.node
    if "role" in node.attributes:
        return node.attributes["role"].strip().lower()
    if node.tag in ("header", "footer") and any(
        outer.tag in SECTIONS or outer.attributes.get("role") in SECTION_ROLES for outer in node.ancestors()
    ):
        return ""
    return BY_TAG.get(node.tag, "")
