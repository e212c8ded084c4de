"""Fills one column from a tree of pieces, and says where the next must go on (css-break-3 §4, §5)."""

import math

from layoutlite.boxes.tree import Box
from layoutlite.layout.columns.pieces import (
    AVOIDED,
    LAST_RESORT,
    PERFECT,
    STRANDS_LINES,
    Piece,
    has_own_height,
)
from layoutlite.layout.edges import BoxEdges, Edges
from layoutlite.layout.fragments import BoxFragment, Line, Placed, Wrapper


class Progress:
    """How far a box has got in the columns before."""

    __slots__ = ("piece", "next_child", "ongoing", "origin", "consumed", "has_ended")

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.next_child = 0
        """The first that has not begun."""
        self.ongoing: list[Progress] = []
        self.origin: float | None = 0.0
        """The height in the uncut box that comes to the top of the column; None if an ongoing child decides."""
        self.consumed = 0.0
        self.has_ended = False
        """Only what overflows the box goes on."""


class Column:
    """One attempt at filling a column."""

    __slots__ = (
        "height", "stop", "best", "best_penalty", "is_broken", "penalty", "shortage", "is_forced", "spanner",
        "fragment", "rest", "used", "tallest", "parts",
    )  # fmt: skip

    def __init__(self, progress: Progress, height: float, stop: Piece | None) -> None:
        self.height = height
        self.stop = stop
        """What to break before, though it may fit."""
        self.best: Piece | None = None
        """What follows the last of the best breaks that were passed over."""
        self.best_penalty = LAST_RESORT
        self.is_broken = False
        self.penalty = PERFECT
        self.shortage = math.inf
        """The least extra height that would have let more in."""
        self.is_forced = False
        self.spanner: Box | None = None
        """That which ended the column."""
        self.tallest = 0.0
        """The height of the tallest thing in it that should stay whole."""
        self.parts = 0
        """How many boxes were cut for it."""
        part = _Part(self, progress, 0.0, PERFECT)
        self.fragment = part.fill()
        self.rest = part.rest()
        self.used = min(max(part.reach, self.fragment.height if part.after.has_ended else 0.0), height)
        if self.is_broken and not self.is_forced:
            self.used = height

    def pass_break(self, piece: Piece, penalty: int) -> None:
        if penalty <= self.best_penalty and not self.is_broken:
            self.best, self.best_penalty = piece, penalty

    def take_break(self, penalty: int, shortage: float) -> None:
        self.is_broken = True
        self.penalty = max(self.penalty, penalty)
        if shortage > 0:
            self.shortage = min(self.shortage, shortage)


def fill_column(progress: Progress, height: float) -> Column:
    """Take all that fits, or less if that makes for a better break."""
    column = Column(progress, height, None)
    if column.best is None or column.best_penalty >= column.penalty:
        return column
    shorter = Column(progress, height, column.best)
    shorter.shortage = min(shorter.shortage, column.shortage)
    return shorter


class _Part:
    """The part of one box in one column. Heights are from its top."""

    __slots__ = (
        "column", "before", "after", "whole", "top", "room", "least_penalty", "children", "shift", "blocked",
        "bottom", "reach", "lines",
    )  # fmt: skip

    def __init__(self, column: Column, before: Progress, top: float, least_penalty: int) -> None:
        whole = before.piece.fragment
        assert isinstance(whole, BoxFragment)
        column.parts += 1
        self.column = column
        self.before = before
        self.after = Progress(before.piece)
        self.after.origin = None
        self.whole = whole
        self.top = top
        self.room = column.height - top
        self.least_penalty = max(least_penalty, AVOIDED) if before.piece.avoids_inside else least_penalty
        self.children: list[Placed] = []
        self.shift = -math.inf if before.origin is None else -before.origin
        """From heights in the uncut box to those here."""
        self.blocked = math.inf
        """Children from this height of the uncut box down wait for one that is unfinished."""
        self.bottom = 0.0
        self.reach = 0.0
        self.lines = 0

    def fill(self) -> BoxFragment:
        pieces = self.before.piece.children or []
        index = self.before.next_child
        next_top = pieces[index].y if index < len(pieces) else math.inf
        for progress in self.before.ongoing:
            self._add_part(progress, 0.0, next_top)
        while index < len(pieces) and pieces[index].y < self.blocked:
            if pieces[index].spanner is not None:
                index += self._end_at_spanner(pieces[index])
                break
            if not self._add(pieces[index]):
                self.after.origin = pieces[index].y - pieces[index].kept_margin
                break
            index += 1
        self.after.next_child = index
        return self._finish(self.after.origin is None and self.blocked == math.inf)

    def rest(self) -> Progress | None:
        after = self.after
        is_done = after.has_ended and not after.ongoing and after.next_child == len(after.piece.children or [])
        return None if is_done else after

    def _add(self, piece: Piece) -> bool:
        """Begin a child, unless the column ends before it."""
        column = self.column
        y = piece.y + self.shift
        if not piece.is_rider:
            if self._breaks_before(piece, y):
                return False
            self.lines += piece.line_number > 0
        if piece.children is not None and (piece.needs_visit or y + piece.reach > self.room):
            if piece.avoids_inside:
                column.tallest = max(column.tallest, piece.tallest)
            self._add_part(Progress(piece), y, -math.inf)
            return True
        self.children.append(Placed(piece.x, y, piece.fragment))
        if not piece.is_rider:
            self.bottom = max(self.bottom, y + piece.fragment.height)
            self.reach = max(self.reach, y + piece.reach)
            column.tallest = max(column.tallest, piece.tallest)
        return True

    def _breaks_before(self, piece: Piece, y: float) -> bool:
        column, fragment = self.column, piece.fragment
        if self.top + y <= piece.kept_margin and not (piece.is_forced and self.children):
            return False  # the column would be empty
        if piece.is_forced:
            column.is_forced = True
            column.take_break(PERFECT, 0.0)
            return True
        penalty = self._penalty_before(piece)
        overflow = y + fragment.height - self.room
        is_breakable = piece.children is not None and isinstance(fragment, BoxFragment)
        if is_breakable and overflow > 0:
            assert isinstance(fragment, BoxFragment)
            is_breakable = y + fragment.edges.inset.top <= self.room and y < self.room
        if piece is column.stop:
            column.take_break(penalty, 0.0)
            return True
        if overflow > 0 and not is_breakable:
            if piece.line_number and self.lines == self.whole.box.style.orphans:
                penalty = self.least_penalty  # widows give way to orphans
            column.take_break(penalty, overflow if y + piece.tallest <= self.room else y + piece.tallest - self.room)
            return True
        column.pass_break(piece, penalty)
        return False

    def _penalty_before(self, piece: Piece) -> int:
        leaves_orphans = piece.line_number > 1 and self.lines < self.whole.box.style.orphans
        return max(piece.penalty, self.least_penalty, STRANDS_LINES if leaves_orphans else PERFECT)

    def _add_part(self, progress: Progress, y: float, next_top: float) -> None:
        piece = progress.piece
        part = _Part(self.column, progress, self.top + y, self.least_penalty)
        fragment = part.fill()
        self.children.append(Placed(piece.x, y, fragment))
        self.bottom = max(self.bottom, y + fragment.height)
        self.reach = max(self.reach, self.bottom, y + part.reach)
        rest = part.rest()
        if rest is not None:
            self.after.ongoing.append(rest)
        if not part.after.has_ended:
            self.blocked = min(self.blocked, piece.bottom)
        elif not progress.has_ended and next_top >= piece.bottom:
            self.shift = max(self.shift, y + fragment.height - piece.bottom)

    def _end_at_spanner(self, place: Piece) -> bool:
        """Whether the column ends at this spanner, rather than having ended before it."""
        self.after.origin = place.y
        if self.column.is_broken:
            return False
        self.column.spanner = place.spanner
        self.bottom = max(self.bottom, min(place.y + self.shift, self.room))
        self.reach = max(self.reach, self.bottom)
        return True

    def _finish(self, is_content_done: bool) -> BoxFragment:
        """A box that is cut reaches the end of the column (§5.3)."""
        before, after, whole = self.before, self.after, self.whole
        if before.has_ended:
            after.has_ended = True
            return Wrapper(whole.box, whole.width, 0.0, whole.edges, self.children)
        remaining = self._remaining_height(is_content_done)
        fills_column = self.column.spanner is None and self.room != math.inf
        room = max(self.room if fills_column else min(self.bottom, self.room), 0.0)
        if is_content_done and self.column.spanner is None:
            room = max(self.room, 0.0)
        content_end = remaining - whole.edges.inset.bottom
        if whole.box.anonymous and is_content_done:  # it ends in a margin at most
            remaining = min(remaining, max(room, self.bottom))
        after.has_ended = remaining <= room or (is_content_done and room < self.bottom >= content_end)
        if not after.has_ended and is_content_done:
            is_in_spare_height = whole.natural_height - whole.edges.inset.bottom + self.shift <= room < content_end
            self.column.take_break(self.least_penalty if is_in_spare_height else LAST_RESORT, remaining - room)
            room = min(room, content_end) if content_end > 0 else room
            after.origin = room - self.shift
        height = remaining if after.has_ended else room
        after.consumed = before.consumed + height
        return self._fragment(height)

    def _remaining_height(self, is_content_done: bool) -> float:
        whole = self.whole
        unconsumed = max(whole.height - self.before.consumed, 0.0)
        if has_own_height(whole):
            return unconsumed
        if not is_content_done:
            return math.inf
        needed = max(whole.natural_height + self.shift, 0.0)
        return max(needed, unconsumed) if whole.height > whole.natural_height else needed

    def _fragment(self, height: float) -> BoxFragment:
        whole, is_first, is_last = self.whole, not self.before.consumed, self.after.has_ended
        edges = whole.edges
        edges = BoxEdges(
            edges.margin, _slice(edges.border, is_first, is_last), _slice(edges.padding, is_first, is_last)
        )
        fragment = BoxFragment(whole.box, whole.width, height, edges, self.children)
        fragment.shift_x, fragment.shift_y = whole.shift_x, whole.shift_y
        for child in self.children:
            inner = child.fragment
            if isinstance(inner, Line):
                fragment.last_baseline = child.y + inner.baseline
            elif isinstance(inner, BoxFragment) and inner.last_baseline is not None:
                fragment.last_baseline = child.y + inner.last_baseline
        return fragment


def _slice(edges: Edges, is_first: bool, is_last: bool) -> Edges:
    """`box-decoration-break: slice`."""
    return Edges(edges.top if is_first else 0.0, edges.right, edges.bottom if is_last else 0.0, edges.left)
