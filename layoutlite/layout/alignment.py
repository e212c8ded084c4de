"""Sharing out free space, stretching and baselines (css-align), for every mode alike."""

from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, Alignment, Length
from layoutlite.geometry import clamp, snap
from layoutlite.layout.context import Context
from layoutlite.layout.edges import BoxEdges
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.sizing import width_bounds


def self_alignment(own: Alignment, parent_items: Alignment) -> Alignment:
    """`align-self` or `justify-self`, with `auto` taken from the parent."""
    return parent_items if own.position == "auto" else own


def block_anchor(alignment: Alignment) -> float:
    """The share of the free space that goes above an aligned box."""
    position = alignment.position
    if position == "center" or position == "anchor-center":
        return 0.5
    return 1.0 if position in ("end", "flex-end", "self-end", "last baseline") else 0.0


def inline_anchor(alignment: Alignment, container: Style, subject: Style) -> float:
    """The share of the free space that goes to the left of an aligned box."""
    position = alignment.position
    if position == "left" or position == "right":
        return 0.0 if position == "left" else 1.0
    direction = subject.direction if position == "self-start" or position == "self-end" else container.direction
    anchor = block_anchor(alignment)
    return 1.0 - anchor if direction == "rtl" else anchor


def start_anchor(alignment: Alignment, container: Style, subject: Style) -> float:
    """The share of the free space that goes on the inline start side."""
    anchor = inline_anchor(alignment, container, subject)
    return 1.0 - anchor if container.direction == "rtl" else anchor


def stretches(alignment: Alignment) -> bool:
    """In a flex or grid container."""
    return alignment.position == "normal" or alignment.position == "stretch"


def stretched_width(
    context: Context, box: Box, edges: BoxEdges, percent_width: float | None, available: float
) -> float:
    """Of the border box, when the margin box fills what is available as far as its bounds allow."""
    room = available - edges.margin.horizontal - edges.inset.horizontal
    low, high = width_bounds(context, box, edges, percent_width, room, None)
    return clamp(room, low, high) + edges.inset.horizontal


def baseline_of(fragment: BoxFragment, is_last: bool) -> float:
    """From the top border edge. A box without a line has its bottom border edge; a scroller's is within it (§9.1)."""
    baseline = fragment.last_baseline if is_last else fragment.first_baseline
    if baseline is None:
        return fragment.height
    return clamp(baseline, 0.0, fragment.height) if fragment.box.style.is_scroll_container() else baseline


def aligned_offset(free: float, anchor: float, alignment: Alignment, safe_anchor: float = 0.0) -> float:
    """Where a box goes. One that overflows under `safe` alignment stays at the start."""
    return snap(free * (safe_anchor if free < 0 and alignment.overflow == "safe" else anchor))


def auto_margin_anchor(before: Length, after: Length) -> float | None:
    """The share of positive free space that `auto` margins put before a box; None if it has none."""
    if before is AUTO:
        return 0.5 if after is AUTO else 1.0
    return 0.0 if after is AUTO else None


def distribute(alignment: Alignment, free: float, count: int, anchor: float) -> tuple[float, float]:
    """The space before the first of some items and the extra space between them, from the start edge (§4.3).

    The anchor, also from the start edge, serves the values that do not distribute.
    """
    position = alignment.position
    if not position.startswith("space-"):
        return aligned_offset(free, anchor, alignment), 0.0
    if free <= 0 or count == 0:
        return 0.0, 0.0
    if position == "space-between":
        return 0.0, snap(free / (count - 1)) if count > 1 else 0.0
    if position == "space-around":
        return snap(free / count / 2), snap(free / count)
    return snap(free / (count + 1)), snap(free / (count + 1))


def text_anchor(text_align: str, direction: str) -> float:
    """The share of a line's free space that goes to the left of its content."""
    if text_align.endswith("left"):
        return 0.0
    if text_align.endswith("right"):
        return 1.0
    if text_align.endswith("center"):
        return 0.5
    return 1.0 if (text_align == "end") == (direction == "ltr") else 0.0
