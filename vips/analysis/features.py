"""The features of a block, and the role that the published method (Asami and others) reads from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from layoutlite import Rect
from vips.segmentation.visual import VisualNode

Role = Literal["navigation", "information", "interaction"]
Alignment = Literal["vertical", "horizontal", "undefined"]

CONTROLS: Final = frozenset({"input", "select", "textarea", "button"})
IMAGES: Final = frozenset({"img", "svg"})


@dataclass(frozen=True)
class RoleThresholds:
    """The published numbers."""

    controls: int = 1
    """A block with this many controls is for interaction."""
    links: int = 2
    """Navigation has at least this many links."""
    link_share: float = 0.6
    """Navigation has at least this share of its characters in links, and information less."""
    image_share: float = 0.7
    """A block that images cover to this share is information, whatever its share of link characters."""


@dataclass(frozen=True)
class Features:
    links: int
    controls: int
    link_characters: int
    characters: int
    """Without white space."""
    alignment: Alignment
    """`vertical` if all links share their start edge, `horizontal` if they share their top."""
    image_share: float
    """The area of its images over its own."""
    dividable: bool

    @property
    def link_share(self) -> float:
        return self.link_characters / self.characters if self.characters else 0.0

    def published_role(self, thresholds: RoleThresholds | None = None) -> Role | None:
        """None where no rule applies, as for a single link or links that are not aligned."""
        least = thresholds or RoleThresholds()
        if self.controls >= least.controls:
            return "interaction"
        if self.link_share < least.link_share:
            return "information"
        if self.links >= least.links and self.alignment != "undefined":
            return "navigation"
        return "information" if self.image_share >= least.image_share else None


def measure(members: Sequence[VisualNode], rect: Rect, dividable: bool) -> Features:
    links: dict[VisualNode, None] = {}
    controls = link_characters = characters = 0
    image_area = 0.0
    stack: list[tuple[VisualNode, VisualNode | None]] = [(member, None) for member in members]
    while stack:
        node, link = stack.pop()
        if node.tag == "a" and "href" in node.node.attributes:
            links[link := node] = None
        controls += node.tag in CONTROLS
        if node.is_text:
            characters += node.characters
            link_characters += node.characters if link else 0
        elif node.tag in IMAGES:
            image_area += node.rect.area
        stack += [(child, link) for child in node.children]
    alignment: Alignment = "undefined"
    if len({link.rect.x for link in links}) == 1:
        alignment = "vertical"
    elif len({link.rect.y for link in links}) == 1:
        alignment = "horizontal"
    image_share = min(image_area / rect.area, 1.0) if rect.area else 0.0
    return Features(len(links), controls, link_characters, characters, alignment, image_share, dividable)
