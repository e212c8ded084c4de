"""How much input is accepted. Each limit lies well above what real pages need."""

from dataclasses import dataclass
from typing import Final

from layoutlite.errors import LimitError

MIB: Final = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    """Input past one of these raises `LimitError`. What a browser clamps is clamped instead, and not listed here."""

    html_bytes: int = 32 * MIB
    """The size of a page with its frames, after decompression."""
    css_bytes: int = 64 * MIB
    """The size of all of a page's stylesheets, each counted as often as it is imported."""
    resource_bytes: int = 64 * MIB
    """The size of one image, font or stylesheet, after decompression."""
    snapshot_bytes: int = 256 * MIB
    """The size of an MHTML, HAR or Safari file, after decompression. WARC, ARC and WACZ files have no limit."""
    nodes: int = 500_000
    """The elements and text nodes of a page."""
    generated_characters: int = 2_000_000
    """The text that `content` and list markers add to a page."""
    import_depth: int = 32
    """The length of a chain of `@import` rules."""
    image_pixels: int = 64_000_000
    """The pixels of an image that is decoded for painting, and of a picture that is painted into memory."""
    picture_pixels: int = 1_000_000_000
    """The pixels of a picture that is written as a PNG."""
    layout_steps: int = 200
    """How often layout sizes or cuts a box, for each node of a page. A small page counts as 1,000 nodes."""

    def check(self, name: str, amount: int) -> None:
        """Refuse an amount that is over the limit of that name."""
        limit: int = getattr(self, name)
        if amount > limit:
            advice = f"raise it with Limits({name}=N) or --limit {name}=N"
            raise LimitError(f"the input is past the limit {name}={limit}; {advice}")
