"""A fragment tree with what it says about breaking (css-break-3 §3, §4)."""

from typing import Final

from layoutlite.boxes.spanners import SpannerPlace
from layoutlite.boxes.tree import (
    BlockContainer,
    Box,
    ColumnContainer,
    FlexContainer,
    GridContainer,
    InlineContainer,
    Replaced,
)
from layoutlite.css.values import AUTO
from layoutlite.layout.fragments import BoxFragment, Fragment, Line, Placed, StaticPosition, Wrapper

# How bad a break is, by the order in which §4.4 gives up its rules.
PERFECT: Final = 0
STRANDS_LINES: Final = 1
AVOIDED: Final = 2
LAST_RESORT: Final = 3

AVOIDING: Final = ("avoid", "avoid-column")


class Piece:
    """A placed fragment. Heights are from its own top, except `y` and `bottom`, which are from its parent's."""

    __slots__ = (
        "fragment", "x", "y", "bottom", "children", "reach", "tallest", "needs_visit", "is_rider", "spanner",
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
        self.needs_visit = False
        """Even if it fits: it holds a forced break or a spanner, or a break in it may be better than one after it."""
        self.is_rider = isinstance(fragment, (StaticPosition, Wrapper)) or (
            isinstance(fragment, Line) and not fragment.height
        )
        """It takes no room, and goes wherever the flow has got to."""
        self.spanner: Box | None = None
        """That whose place it marks."""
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
    _open(root, content)
    return root


def _make_piece(placed: Placed, parent: BoxFragment) -> Piece:
    placed = _at_content(placed)
    fragment = placed.fragment
    piece = Piece(placed.x, placed.y, fragment)
    if not isinstance(fragment, BoxFragment) or piece.is_rider:
        return piece
    box, style = fragment.box, fragment.box.style
    floats = style.float_side != "none"
    piece.is_rider = box is parent.box.marker
    if isinstance(box, SpannerPlace):
        piece.spanner, piece.needs_visit = box.spanner, True
    if piece.is_rider or piece.spanner is not None:
        return piece
    piece.break_before, piece.break_after = style.break_before, style.break_after
    if floats or isinstance(parent.box, (FlexContainer, GridContainer)):
        piece.kept_margin = fragment.edges.margin.top
    if not (isinstance(box, (Replaced, ColumnContainer)) or style.is_scroll_container() or "size" in style.contain):
        piece.avoids_inside = style.break_inside in AVOIDING
        _open(piece, fragment)
    if floats and piece.tallest == fragment.height > 0:
        piece.tallest += fragment.edges.margin.vertical
    return piece


def _at_content(placed: Placed) -> Placed:
    """Move a wrapper down to what it holds, so that it goes to that one's column."""
    wrapper = placed.fragment
    if not isinstance(wrapper, Wrapper):
        return placed
    inner = _at_content(wrapper.children[0])
    moved = Wrapper(wrapper.box, 0.0, 0.0, wrapper.edges, [Placed(inner.x, 0.0, inner.fragment)])
    moved.shift_x, moved.shift_y = wrapper.shift_x, wrapper.shift_y
    return Placed(placed.x, placed.y + inner.y, moved)


def _open(piece: Piece, fragment: BoxFragment) -> None:
    """Make a piece breakable, with children."""
    children = piece.children = [_make_piece(placed, fragment) for placed in fragment.children]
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
        piece.needs_visit = piece.needs_visit or child.needs_visit or child.is_forced


def _rate_breaks(children: list[Piece], parent: BoxFragment) -> None:
    """There is no break before the first content, nor between boxes that stand side by side."""
    lines = [child for child in children if isinstance(child.fragment, Line)]
    for index, line in enumerate(lines):
        line.line_number = index + 1
        if index:
            line.penalty = STRANDS_LINES if len(lines) - index < parent.box.style.widows else PERFECT
        elif line.y > parent.edges.inset.top:  # floats have pushed it down
            line.penalty = PERFECT
    is_stack = isinstance(parent.box, (BlockContainer, InlineContainer))
    follows_content = False
    for index in range(1, len(children)):
        before, child = children[index - 1], children[index]
        follows_content = before.spanner is None and (follows_content or before.reach > 0)
        is_below = child.y >= before.bottom or (is_stack and child.y > before.y)
        if is_below and child.line_number <= 1 and before.spanner is None:
            value = _join(before.break_after, child.break_before)
            if follows_content:
                child.penalty = AVOIDED if value in AVOIDING else PERFECT
            if value in AVOIDING:
                before.needs_visit = True
            child.is_forced = value == "column"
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
