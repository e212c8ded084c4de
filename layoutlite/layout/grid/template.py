"""The explicit grid along one axis: its tracks and the names of its lines (§7)."""

import math
from typing import Final

from layoutlite.css.style import Style
from layoutlite.css.values import TrackList, TrackSize
from layoutlite.layout.grid.room import Room

MAX_TRACKS: Final = 10_000_000
"""Chromium's limit (§5.4)."""
MAX_NAMED_REPETITIONS: Final = 10_000
"""The lines of an automatic repeat have their names this many times, and then no more."""


class Template:
    def __init__(self, style: Style, rows: bool, repetitions: int) -> None:
        self.tracks = style.grid_template_rows if rows else style.grid_template_columns
        self.implicit = style.grid_auto_rows if rows else style.grid_auto_columns
        self.repetitions = repetitions
        self.repeat_start = len(self.tracks.before.sizes)
        self.repeat_end = min(self.repeat_start + repetitions * len(self.tracks.repeated.sizes), MAX_TRACKS)
        self.sized_end = self.repeat_end + len(self.tracks.after.sizes)
        """Areas can make the explicit grid reach further than the tracks that are given a size."""
        cells = style.grid_template_areas
        self.count = max(self.sized_end, len(cells if rows or not cells else cells[0]))
        self.areas = _area_spans(cells, rows) if cells else {}
        self.is_subgridded = False
        self.is_reversed = False
        """Whether a subgrid's lines run against its parent's."""
        self._names: dict[str, list[int]] | None = None

    def size_of(self, track: int) -> TrackSize:
        """The sizing function of any track, implicit ones included (§7.6)."""
        if track < 0:
            return self.implicit[track % len(self.implicit)]
        if track < self.repeat_start:
            return self.tracks.before.sizes[track]
        if track < self.repeat_end:
            sizes = self.tracks.repeated.sizes
            return sizes[(track - self.repeat_start) % len(sizes)]
        if track < self.sized_end:
            return self.tracks.after.sizes[track - self.repeat_end]
        return self.implicit[(track - self.sized_end) % len(self.implicit)]

    def lines_named(self, name: str) -> list[int]:
        """In ascending order."""
        if self._names is None:
            names: dict[str, set[int]] = {}
            for line, line_name in self.written_names():
                names.setdefault(line_name, set()).add(line)
            for area, (start, end) in self.areas.items():  # §7.3.2
                names.setdefault(area + "-start", set()).add(start)
                names.setdefault(area + "-end", set()).add(end)
            self._names = {line_name: sorted(lines) for line_name, lines in names.items()}
        return self._names.get(name) or []

    def written_names(self) -> list[tuple[int, str]]:
        """Each name in brackets, with its line."""
        tracks = self.tracks
        names = _numbered(tracks.before.line_names, 0) + _numbered(tracks.after.line_names, self.repeat_end)
        if any(tracks.repeated.line_names):
            for index in range(min(self.repetitions, MAX_NAMED_REPETITIONS)):
                names += _numbered(tracks.repeated.line_names, self.repeat_start + index * len(tracks.repeated.sizes))
        return names


class SubgridTemplate(Template):
    """The lines that a subgrid spans, with their names in the parent and the names that it adds (§9)."""

    def __init__(self, style: Style, rows: bool, parent: Template, start: int, end: int, reverse: bool) -> None:
        super().__init__(style, rows, 0)
        self.count = end - start
        self.is_subgridded = True
        self.is_reversed = reverse
        self._parent = parent
        self._origin = end if reverse else start
        areas: dict[str, tuple[int, int]] = {}
        for name, (area_start, area_end) in parent.areas.items():
            if area_start < end and start < area_end:
                first, last = self._own_line(max(area_start, start)), self._own_line(min(area_end, end))
                areas[name] = min(first, last), max(first, last)
        for name, (area_start, area_end) in self.areas.items():
            areas[name] = min(area_start, self.count - 1), min(area_end, self.count)
        self.areas = areas

    def written_names(self) -> list[tuple[int, str]]:
        tracks = self.tracks
        before, repeated, after = tracks.before.line_names, tracks.repeated.line_names, tracks.after.line_names
        spare = min(self.count + 1 - len(before) - len(after), MAX_NAMED_REPETITIONS)
        own = before + repeated * (spare // len(repeated)) + after if tracks.repeat else before
        inherited = [(self._own_line(line), name) for line, name in self._parent.written_names()]
        return [(line, name) for line, name in _numbered(own, 0) + inherited if 0 <= line <= self.count]

    def _own_line(self, parent_line: int) -> int:
        return self._origin - parent_line if self.is_reversed else parent_line - self._origin


def count_repetitions(tracks: TrackList, gap: float, room: Room) -> int:
    """How often `auto-fill` or `auto-fit` repeats (§7.2.3.2)."""
    if not tracks.repeat or tracks.subgrid:
        return 0
    others = -gap
    for size in tracks.before.sizes + tracks.after.sizes:
        others += _definite_size(size, room.minimum) + gap
    once = 0.0
    for size in tracks.repeated.sizes:
        once += max(_definite_size(size, room.minimum), 1.0) + gap
    if room.maximum == math.inf:
        return max(math.ceil((room.minimum - others) / once), 1)
    return max(math.floor((room.maximum - others) / once), 1)


def _definite_size(size: TrackSize, basis: float) -> float:
    return max(size.minimum.resolve(basis), size.maximum.resolve(basis) if size.flex is None else 0.0)


def _numbered(line_names: tuple[tuple[str, ...], ...], first: int) -> list[tuple[int, str]]:
    return [(first + index, name) for index, names in enumerate(line_names) for name in names]


def _area_spans(cells: tuple[tuple[str, ...], ...], rows: bool) -> dict[str, tuple[int, int]]:
    spans: dict[str, tuple[int, int]] = {}
    for row, names in enumerate(cells):
        for column, name in enumerate(names):
            if name != ".":
                track = row if rows else column
                spans[name] = spans[name][0] if name in spans else track, track + 1
    return spans
