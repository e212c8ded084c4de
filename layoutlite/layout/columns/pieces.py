"""A fragment tree with what it says about breaking (css-break-3 §3, §4)."""

from typing import Final

from layoutlite.boxes.tree import BlockContainer, ColumnContainer, InlineContainer, Replaced
from layoutlite.css.values import AUTO
from layoutlite.layout.fragments import BoxFragment, Fragment, Line, Placed, StaticPosition

# How bad a break is, by the order in which §4.4 gives up its rules.
PERFECT: Final = 0
STRANDS_LINES: Final = 1
AVOIDED: Final = 2
LAST_RESORT: Final = 3

AVOIDING: Final = ("avoid", "avoid-column")


class Piece:
    """A placed fragment. Heights are from its own top, except `y` and `bottom`, which are from its parent's."""

    __slots__ = (
        "fragment", "x", "y", "bottom", "children", "reach", "tallest", "is_interrupted", "is_rider", "is_spanner",
        "break_before", "break_after", "avoids_inside", "penalty", "is_forced", "kept_margin", "line_number",
    )  # fmt: skip

    def __init__(self, x: float, y: float, fragment: Fragment) -> None:
        self.fragment = fragment
        self.x = x
        self.y = y
        self.bottom = y + fragment.height
        self.children: list[Piece] | None = None
        """From the top down; None if it is monolithic."""
        self.reach = fragment.height
        """The bottom of it and of what overflows it."""
        self.tallest = fragment.height
        """The height of the tallest thing in it that should stay whole."""
        self.is_interrupted = False
        """Whether it holds a forced break or a spanner."""
        self.is_rider = isinstance(fragment, StaticPosition) or (isinstance(fragment, Line) and not fragment.height)
        """It takes no room, and goes wherever the flow has got to."""
        self.is_spanner = False
        self.break_before = "auto"
        self.break_after = "auto"
        self.avoids_inside = False
        self.penalty = LAST_RESORT
        """That of a break before it."""
        self.is_forced = False
        self.kept_margin = 0.0
        """What stays above it at the top of a column (§5.2)."""
        self.line_number = 0
        """From 1, if it is a line."""


def make_root(content: BoxFragment) -> Piece:
    root = Piece(0.0, 0.0, content)
    _open(root, content, True)
    return root


def margin_beside(piece: Piece, spanner: Piece) -> float:
    """The margin that a spanner's sibling turns to it, which was laid out as collapsed with the spanner's."""
    fragment, other = piece.fragment, spanner.fragment
    if not isinstance(fragment, BoxFragment) or not isinstance(other, BoxFragment):
        return 0.0
    if piece.y < spanner.y:
        gap, own, others = spanner.y - piece.bottom, fragment.edges.margin.bottom, other.edges.margin.top
    else:
        gap, own, others = piece.y - spanner.bottom, fragment.edges.margin.top, other.edges.margin.bottom
    return gap if gap > others >= 0 else own


def _make_piece(placed: Placed, parent: BoxFragment, may_span: bool) -> Piece:
    fragment = placed.fragment
    piece = Piece(placed.x, placed.y, fragment)
    if not isinstance(fragment, BoxFragment):
        return piece
    box, style = fragment.box, fragment.box.style
    floats = style.float_side != "none"
    piece.is_rider = box is parent.box.marker
    piece.is_spanner = piece.is_interrupted = may_span and style.column_span == "all" and not floats
    if piece.is_rider or piece.is_spanner:
        piece.tallest = 0.0
        return piece
    piece.break_before, piece.break_after = style.break_before, style.break_after
    if floats or not isinstance(parent.box, (BlockContainer, InlineContainer)):
        piece.kept_margin = fragment.edges.margin.top
    if not (isinstance(box, (Replaced, ColumnContainer)) or style.is_scroll_container() or "size" in style.contain):
        piece.avoids_inside = style.break_inside in AVOIDING
        _open(piece, fragment, may_span and not box.independent and not style.contains_fixed)
    if floats and piece.tallest == fragment.height:
        piece.tallest += fragment.edges.margin.vertical
    return piece


def _open(piece: Piece, fragment: BoxFragment, may_span: bool) -> None:
    """Make a piece breakable, with children."""
    children = piece.children = [_make_piece(placed, fragment, may_span) for placed in fragment.children]
    children.sort(key=_top)
    in_flow = [child for child in children if not child.is_rider]
    _rate_breaks(in_flow, fragment)
    if in_flow:  # §3.1.1
        piece.break_before = _join(piece.break_before, in_flow[0].break_before)
        piece.break_after = _join(piece.break_after, in_flow[-1].break_after)
    if not piece.avoids_inside:
        piece.tallest = max(fragment.edges.inset.top, fragment.edges.inset.bottom)
    for child in in_flow:
        piece.reach = max(piece.reach, child.y + child.reach)
        piece.tallest = max(piece.tallest, child.tallest)
        piece.is_interrupted = piece.is_interrupted or child.is_interrupted or child.is_forced


def _rate_breaks(children: list[Piece], parent: BoxFragment) -> None:
    """There is no break before a first child, nor between boxes that stand side by side."""
    lines = [child for child in children if isinstance(child.fragment, Line)]
    for index, line in enumerate(lines):
        line.line_number = index + 1
        if index:
            line.penalty = STRANDS_LINES if len(lines) - index < parent.box.style.widows else PERFECT
    is_stack = isinstance(parent.box, (BlockContainer, InlineContainer))
    for index in range(1, len(children)):
        before, child = children[index - 1], children[index]
        is_below = child.y >= before.bottom or (is_stack and child.y > before.y)
        if is_below and child.line_number <= 1:
            value = _join(before.break_after, child.break_before)
            child.penalty = AVOIDED if value in AVOIDING else PERFECT
            child.is_forced = value == "column" and not before.is_spanner
            if child.is_forced and isinstance(child.fragment, BoxFragment):
                child.kept_margin = child.fragment.edges.margin.top


def _join(first: str, second: str) -> str:
    """Of two values that meet at one break, the stronger."""
    if first == "column" or second == "column":
        return "column"
    return first if first in AVOIDING else second


def _top(piece: Piece) -> float:
    return piece.y


def has_own_height(fragment: BoxFragment) -> bool:
    """Whether its height stays the same however far breaks push its content."""
    return fragment.box.style.height is not AUTO or fragment.height < fragment.natural_height
