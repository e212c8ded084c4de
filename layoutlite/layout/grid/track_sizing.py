"""The track sizing algorithm (§12.3)."""

import math

from layoutlite.css.values import AUTO
from layoutlite.geometry import EPSILON, snap
from layoutlite.layout.grid.contributions import Contributor
from layoutlite.layout.grid.intrinsic import resolve_intrinsic_sizes, share_equally
from layoutlite.layout.grid.room import Room
from layoutlite.layout.grid.tracks import Tracks, TrackSet


def size_tracks(tracks: Tracks, items: list[Contributor], room: Room, stretch: bool, min_content: bool) -> None:
    """Leave each track's size in its base size. In unknown room the constraint is min-content or max-content."""
    if tracks.is_intrinsic:
        resolve_intrinsic_sizes(items, tracks.gap)  # §12.5
    if min_content:
        return
    _maximize(tracks, room)  # §12.6
    if tracks.is_flexible:
        _expand_flexible_tracks(tracks, items, room)  # §12.7
    if stretch and tracks.is_intrinsic:
        _stretch_auto_tracks(tracks, room)  # §12.8


def _maximize(tracks: Tracks, room: Room) -> None:
    growing = [each for each in tracks.sets if each.base < each.limit < math.inf]
    if room.size is None:
        for each in growing:
            each.base = each.limit
    elif growing:
        _grow(growing, [each.limit - each.base for each in growing], room.size - tracks.total())


def _stretch_auto_tracks(tracks: Tracks, room: Room) -> None:
    free = room.minimum - tracks.total()
    if free > 0:
        growing = [each for each in tracks.sets if each.maximum is AUTO]
        _grow(growing, [math.inf] * len(growing), free)


def _grow(sets: list[TrackSet], potentials: list[float], free: float) -> None:
    if free > 0:
        for each in sets:
            each.increase = 0.0
        share_equally(sets, potentials, free)
        for each in sets:
            each.base += each.increase


def _expand_flexible_tracks(tracks: Tracks, items: list[Contributor], room: Room) -> None:
    if room.size is None:
        fraction = _content_fraction(tracks, items)
    else:
        fraction = _fraction(tracks.sets, room.size - tracks.gap * (tracks.count - 1))
    carried = 0.0  # what rounding took from earlier tracks, so that the tracks fill the room
    for each in tracks.sets:
        if each.flex is not None:
            share = fraction * each.flex + carried
            size = snap(share + 1e-9)
            if size >= each.base:
                each.base = size
                carried = min(max(share - size, 0.0), EPSILON)


def _content_fraction(tracks: Tracks, items: list[Contributor]) -> float:
    """The least size of an `fr` that gives every track its base size and every item its max-content size."""
    fraction = 0.0
    for item in items:
        if item.is_flexible:
            fraction = max(fraction, _fraction(item.sets, item.max_content() - tracks.gap * (item.count - 1)))
    for each in tracks.sets:
        if each.flex is not None:
            fraction = max(fraction, each.base / max(each.flex, each.count))
    return fraction


def _fraction(sets: list[TrackSet], space: float) -> float:
    """Find the size of an `fr` (§12.7.1)."""
    flexible: list[tuple[float, float, float]] = []
    factors = 0.0
    for each in sets:
        if each.flex:
            flexible.append((each.base / each.flex, each.base, each.flex))
            factors += each.flex
        else:
            space -= each.base
    flexible.sort(reverse=True)
    for needed, base, factor in flexible:
        fraction = space / max(factors, 1.0)
        if fraction >= needed:
            return fraction
        space -= base
        factors -= factor
    return 0.0
