"""The features of a block, and the role that the published method (Asami and others) reads from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import Final, Literal

from layoutlite import Rect
from vips.analysis.atoms import CONTROL_TAGS, Atom
from vips.segmentation.visual import VisualNode

Role = Literal["navigation", "information", "interaction"]
Alignment = Literal["vertical", "horizontal", "undefined"]

FEATURE_NAMES: Final = (
    "links", "controls", "link_characters", "characters", "link_share", "vertical", "horizontal", "image_share",
    "dividable",
)  # fmt: skip
IMAGES: Final = frozenset({"img", "svg"})
SAME_EDGE: Final = 1.0
"""The method was stated for whole pixels."""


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

    @property
    def vertical(self) -> bool:
        return self.alignment == "vertical"

    @property
    def horizontal(self) -> bool:
        return self.alignment == "horizontal"

    def as_dict(self) -> dict[str, float]:
        """As numbers, for machine learning, under the names and in the order of `FEATURE_NAMES`."""
        return {name: round(float(getattr(self, name)), 4) for name in FEATURE_NAMES}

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


def measure(atoms: Sequence[Atom], rect: Rect, dividable: bool) -> Features:
    links = list(dict.fromkeys(atom.link for atom in atoms if atom.link))
    image_area = fsum(atom.node.rect.area for atom in atoms if atom.node.tag in IMAGES)
    return Features(
        links=len(links),
        controls=len({atom.control for atom in atoms if atom.control and atom.control.tag in CONTROL_TAGS}),
        link_characters=sum(atom.node.characters for atom in atoms if atom.link),
        characters=sum(atom.node.characters for atom in atoms),
        alignment=_alignment(links),
        image_share=min(round(image_area / rect.area, 4), 1.0) if rect.area else 0.0,
        dividable=dividable,
    )


def _alignment(links: list[VisualNode]) -> Alignment:
    if len(links) < 2:
        return "undefined"
    starts = [link.rect.right if link.style.direction == "rtl" else link.rect.left for link in links]
    if max(starts) - min(starts) < SAME_EDGE:
        return "vertical"
    tops = [link.rect.top for link in links]
    return "horizontal" if max(tops) - min(tops) < SAME_EDGE else "undefined"
