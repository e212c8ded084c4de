"""Tracks, and where their lines lie once they have sizes.

As in Chromium, tracks that no item tells apart are sized together, so a million cost no more than one.
"""

import math
from bisect import bisect_right

from layoutlite.css.values import AUTO, MAX_CONTENT, Alignment, Length, TrackSize
from layoutlite.geometry import MAX_LENGTH, snap
from layoutlite.layout.alignment import distribute
from layoutlite.layout.grid.lines import Span
from layoutlite.layout.grid.room import Room
from layoutlite.layout.grid.template import Template


class TrackSet:
    """Tracks that have the same sizing function and the same items. Its sizes are of all of them together."""

    __slots__ = (
        "count", "minimum", "maximum", "flex", "fit", "fixed", "base", "limit", "planned", "increase", "growable",
    )  # fmt: skip

    def __init__(self, size: TrackSize, count: int, basis: float | None) -> None:
        """§12.4. A percentage of an unknown size is `auto`."""
        self.count = count
        low = size.minimum.definite(basis)
        high = size.maximum.definite(basis) if size.flex is None else None
        self.minimum: Length | None = _keyword(size.minimum) if low is None else None
        """The keyword of an intrinsic sizing function."""
        self.maximum: Length | None = _keyword(size.maximum) if high is None and size.flex is None else None
        self.flex = None if size.flex is None else size.flex * count
        self.base = 0.0 if low is None else _total(low, count)
        self.limit = math.inf if high is None else max(_total(high, count), self.base)
        self.fit = math.inf
        """The argument of `fit-content()`."""
        if size.fit_content:
            self.minimum, self.maximum = AUTO, MAX_CONTENT
            self.fit = math.inf if high is None else _total(high, count)
            self.base, self.limit = 0.0, math.inf
        self.fixed = self.limit
        """The most that its sizing function allows, whatever the items."""
        self.planned = -1.0
        """The planned increase; negative while no item affects the set."""
        self.increase = 0.0
        """The item-incurred increase."""
        self.growable = False

    def raise_base(self, base: float) -> None:
        if base > self.base:
            self.base = base
            if base > self.limit:
                self.limit = base


class TrackPlan:
    """The implicit grid along one axis, cut into ranges at every line where an item or a sizing pattern starts or ends.

    A range has a set for each sizing function that repeats in it, or none if it is collapsed.
    """

    def __init__(self, template: Template, spans: list[Span]) -> None:
        covering = dict.fromkeys(range(template.repeat_start + 1), 0)
        for line in range(template.repeat_end, template.sized_end + 1):
            covering[line] = 0
        covering[template.count] = 0
        for span in spans:
            covering[span.start] = covering.get(span.start, 0) + 1
            covering[span.end] = covering.get(span.end, 0) - 1
        if template.count == 0 and spans and all(span.end < 0 for span in spans):
            del covering[0]  # in Chromium, an explicit grid without tracks does not draw the implicit one to it
        self.lines = sorted(covering)
        self.sets: list[tuple[TrackSize, int]] = []
        self.set_after: dict[int, int] = {}
        """For each of the lines, the index of the first set after it."""
        items = 0
        for index in range(len(self.lines) - 1):
            start = self.lines[index]
            items += covering[start]
            self.set_after[start] = len(self.sets)
            self._add_range(template, start, self.lines[index + 1] - start, items == 0)
        self.set_after[self.lines[-1]] = len(self.sets)
        self.has_percent = any(size.minimum.has_percent or size.maximum.has_percent for size, _ in self.sets)

    def _add_range(self, template: Template, start: int, length: int, empty: bool) -> None:
        period = len(template.implicit)
        if template.repeat_start <= start < template.repeat_end:
            if empty and template.tracks.repeat == "auto-fit":
                return
            period = len(template.tracks.repeated.sizes)
        for index in range(min(period, length)):
            self.sets.append((template.size_of(start + index), _occurrences(index, period, length)))


class Axis:
    """Where the lines of a grid lie along one axis, from the start edge of its content box."""

    def root(self) -> "Tracks":
        """The tracks that the lines are of."""
        raise NotImplementedError

    def root_line(self, line: int) -> int:
        raise NotImplementedError

    def has_line(self, line: int) -> bool:
        raise NotImplementedError

    def start(self, line: int) -> float:
        """Where an area that starts at a line does, after the gutter."""
        raise NotImplementedError

    def end(self, line: int) -> float:
        raise NotImplementedError

    def margin_before(self, line: int) -> float:
        """How much later than in the root's tracks an area that starts at a line does (§9, items 6 and 7)."""
        return 0.0

    def margin_after(self, line: int) -> float:
        return 0.0

    def is_reversed(self) -> bool:
        """Whether it runs against the root's tracks."""
        return False

    def own_gap(self) -> float | None:
        """The gap, if a subgrid has set another than the root's."""
        return None

    def size(self, span: Span) -> float:
        return max(self.end(span.end) - self.start(span.start), 0.0)

    def known_size(self, span: Span) -> float | None:
        """Before the tracks are sized, that of an area whose tracks all have a fixed maximum (§12.1, step 1)."""
        root = self.root()
        if root.is_aligned():
            return self.size(span)
        size = fixed_size(self.sets_of(span), root.gap) - self.margin_before(span.start) - self.margin_after(span.end)
        return None if size == math.inf else max(size, 0.0)

    def signature(self, span: Span) -> tuple[float, ...]:
        """Equal for two sizings that put the lines of a span alike."""
        margins = self.margin_before(span.start), self.margin_after(span.end), self.margin_after(span.start + 1)
        return (self.root().gutter, *margins, *[tracks.base for tracks in self.sets_of(span)])

    def sets_of(self, span: Span) -> list[TrackSet]:
        """In the root's order."""
        root = self.root()
        start, end = root.plan.set_after[self.root_line(span.start)], root.plan.set_after[self.root_line(span.end)]
        return root.sets[start:end] if start < end else root.sets[end:start]


class Tracks(Axis):
    """The tracks of one run of the sizing algorithm. Once they are aligned, they do not change."""

    def __init__(self, plan: TrackPlan, gap: float, basis: float | None) -> None:
        self.plan = plan
        self.gap = gap
        self.sets = [TrackSet(size, count, basis) for size, count in plan.sets]
        self.count = 0
        self.is_intrinsic = self.is_flexible = False
        for tracks in self.sets:
            self.count += tracks.count
            self.is_intrinsic = self.is_intrinsic or tracks.minimum is not None or tracks.maximum is not None
            self.is_flexible = self.is_flexible or tracks.flex is not None
        self.follows_room = self.is_flexible or plan.has_percent
        """Whether they come out otherwise once the container's size is known."""
        self.gutter = gap
        """The gap, with the space that `justify-content` or `align-content` adds to it."""
        self._starts: list[float] = []
        self._ends: list[float] = []

    def needs_items(self, room: Room) -> bool:
        return self.is_intrinsic or (self.is_flexible and room.size is None)

    def total(self) -> float:
        """The base sizes with their gaps."""
        total = self.gap * max(self.count - 1, 0)
        for tracks in self.sets:
            total += tracks.base
        return min(total, MAX_LENGTH)

    def align(self, room: float | None, alignment: Alignment, anchor: float) -> None:
        """§11.5."""
        offset, extra = 0.0, 0.0
        if room is not None and alignment.position != "normal":
            offset, extra = distribute(alignment, room - self.total(), self.count, anchor)
        self.gutter = gutter = self.gap + extra
        self._ends.append(offset)
        for tracks in self.sets:
            self._starts.append(offset)
            offset = min(offset + tracks.base + gutter * tracks.count, MAX_LENGTH)
            self._ends.append(offset - gutter)
        self._starts.append(self._ends[-1])

    def is_aligned(self) -> bool:
        return len(self._starts) > 0

    def root(self) -> "Tracks":
        return self

    def root_line(self, line: int) -> int:
        return line

    def has_line(self, line: int) -> bool:
        return self.plan.lines[0] <= line <= self.plan.lines[-1]

    def start(self, line: int) -> float:
        index = self.plan.set_after.get(line)
        return self._inside_range(line, self._starts, 0.0) if index is None else self._starts[index]

    def end(self, line: int) -> float:
        index = self.plan.set_after.get(line)
        return self._inside_range(line, self._ends, self.gutter) if index is None else self._ends[index]

    def _inside_range(self, line: int, offsets: list[float], gutter: float) -> float:
        """The offset of a line that only a positioned box uses."""
        lines = self.plan.lines
        at = bisect_right(lines, line)
        first, last = self.plan.set_after[lines[at - 1]], self.plan.set_after[lines[at]]
        if first == last:
            return offsets[first]
        length = line - lines[at - 1]
        offset = self._starts[first] + self.gutter * length - gutter
        for index in range(first, last):
            tracks = self.sets[index]
            offset += snap(tracks.base * _occurrences(index - first, last - first, length) / tracks.count)
        return offset


class InheritedTracks(Axis):
    """The part of its parent's tracks that a subgrid spans (§9). It follows them as they are sized."""

    def __init__(self, parent: Axis, span: Span, reverse: bool, before: float, after: float, gap: float | None) -> None:
        """`before` and `after` are its margin, border and padding on the parent's start and end sides."""
        before += parent.margin_before(span.start)
        after += parent.margin_after(span.end)
        self._root = parent.root()
        self._origin = parent.root_line(span.end if reverse else span.start)
        self._reversed = reverse != parent.is_reversed()
        self._count = span.end - span.start
        self._before, self._after = (after, before) if reverse else (before, after)
        self._gap = parent.own_gap() if gap is None else gap

    def reserve_margins(self) -> None:
        """Make the outer tracks hold the subgrid's margin, border and padding, even if they have no items."""
        sets = self.sets_of(Span(0, self._count, True))
        first, last = (sets[-1], sets[0]) if self._reversed else (sets[0], sets[-1])
        if first.minimum is not None:
            first.raise_base(self._before + self._after if first is last else self._before)
        if last.minimum is not None:
            last.raise_base(self._after)

    def root(self) -> Tracks:
        return self._root

    def root_line(self, line: int) -> int:
        return self._origin - line if self._reversed else self._origin + line

    def has_line(self, line: int) -> bool:
        return 0 <= line <= self._count

    def start(self, line: int) -> float:
        if line == self._count:
            return self.end(line)
        at = self.root_line(line)
        offset = self._root.end(at) if self._reversed else self._root.start(at)
        return self._from_origin(offset) + self.margin_before(line)

    def end(self, line: int) -> float:
        if line == 0:
            return 0.0
        at = self.root_line(line)
        offset = self._root.start(at) if self._reversed else self._root.end(at)
        return self._from_origin(offset) - self.margin_after(line)

    def margin_before(self, line: int) -> float:
        return self._before if line == 0 else self._half_extra_gap()

    def margin_after(self, line: int) -> float:
        return self._after if line == self._count else self._half_extra_gap()

    def is_reversed(self) -> bool:
        return self._reversed

    def own_gap(self) -> float | None:
        return self._gap

    def _from_origin(self, offset: float) -> float:
        if self._reversed:
            return self._root.end(self._origin) - offset - self._before
        return offset - self._root.start(self._origin) - self._before

    def _half_extra_gap(self) -> float:
        return 0.0 if self._gap is None else snap((self._gap - self._root.gutter) / 2)


def fixed_size(sets: list[TrackSet], gap: float) -> float:
    """The most that their sizing functions allow, with the gaps; infinite unless all the maximums are lengths."""
    size = -gap
    for tracks in sets:
        size += tracks.fixed + gap * tracks.count
    return size


def _keyword(length: Length) -> Length:
    return length if length.keyword else AUTO


def _total(size: float, count: int) -> float:
    return min(max(size, 0.0) * count, MAX_LENGTH)


def _occurrences(index: int, period: int, length: int) -> int:
    """How often one track of a repeating pattern occurs among its first so many."""
    return (length - index + period - 1) // period
