"""The numbers that the method leaves open."""

from dataclasses import dataclass
from typing import Final, Literal

LOWEST_DOC: Final = 1
HIGHEST_DOC: Final = 10
DEFAULT_PDOC: Final = 5
Rules = Literal["default", "published"]


@dataclass(frozen=True)
class Settings:
    overlap: float = 1.0
    """The px by which two blocks may overlap and still have a separator between them."""
    tie: float = 3.5
    """The default rules cut at all separators whose weight is within this of the heaviest."""

    # The rest are for the published rules.
    small_share: float = 0.5
    """Rules 8 and 9 call a node small below this share of its sub-page's area."""
    small_share_of_units: float = 0.6
    """The same for tags that mark one unit of content, such as lists, forms and paragraphs."""
    doc_page_shares: tuple[float, ...] = (0.8, 0.6, 0.4, 0.2, 0.1, 0.03, 0.01)
    """A kept node's DoC is 1 plus the number of these shares of the page that its area is under."""
    width_steps: tuple[float, ...] = (4.0, 10.0, 20.0, 40.0, 80.0)
    """A separator gains a unit of weight for each of these widths, in px, that it reaches."""
    rule_weight: int = 3
    background_weight: int = 3
    font_weight: int = 1
    heading_weight: int = 1
    likeness_weight: int = -1
    heaviest_coherent: int = 8
    """A merged block's DoC is this less the weight of its heaviest separator."""
