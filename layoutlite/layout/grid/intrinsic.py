"""Sizing tracks to their content (§12.5)."""

import math
from typing import Final

from layoutlite.css.values import AUTO, MAX_CONTENT, MIN_CONTENT
from layoutlite.geometry import snap
from layoutlite.layout.grid.contributions import Contributor
from layoutlite.layout.grid.tracks import TrackSet

# The steps for spanning items, in order. The first three raise base sizes, and the others growth limits.
INTRINSIC_MINIMUMS: Final = 0
CONTENT_MINIMUMS: Final = 1
MAX_CONTENT_MINIMUMS: Final = 2
INTRINSIC_MAXIMUMS: Final = 3
MAX_CONTENT_MAXIMUMS: Final = 4


def resolve_intrinsic_sizes(items: list[Contributor], gap: float) -> None:
    by_span: dict[int, list[Contributor]] = {}
    flexible: list[Contributor] = []
    for item in items:
        if item.is_flexible:
            flexible.append(item)
        elif item.count == 1:
            _fit_single_track(item.sets[0], item)
        else:
            by_span.setdefault(item.count, []).append(item)
    for span in sorted(by_span):
        for step in range(MAX_CONTENT_MAXIMUMS + 1):
            _accommodate(by_span[span], step, gap)
    if flexible:
        for step in range(MAX_CONTENT_MINIMUMS + 1):
            _accommodate(flexible, step, gap)


def share_equally(sets: list[TrackSet], potentials: list[float], space: float) -> float:
    """Add to the increase of each set, as far as its potential goes, and return the space that is left."""
    order = sorted([(potentials[at] / sets[at].count, at) for at in range(len(sets)) if potentials[at] > 0])
    count = 0
    for _, index in order:
        count += sets[index].count
    for _, index in order:
        tracks = sets[index]
        share = min(snap(space * tracks.count / count), potentials[index])
        tracks.increase += share
        space -= share
        count -= tracks.count
    return space


def _fit_single_track(track: TrackSet, item: Contributor) -> None:
    if track.minimum is AUTO:
        track.raise_base(item.minimum())
    elif track.minimum is not None:
        track.raise_base(item.min_content() if track.minimum is MIN_CONTENT else item.max_content())
    if track.maximum is not None:
        size = item.min_content() if track.maximum is MIN_CONTENT else min(item.max_content(), track.fit)
        track.limit = max(size, _finite_limit(track))


def _accommodate(items: list[Contributor], step: int, gap: float) -> None:
    """Distribute extra space across spanned tracks (§12.5.1)."""
    touched: list[TrackSet] = []
    for item in items:
        affected = [each for each in item.sets if _is_affected(each, step, item.is_flexible)]
        if not affected:
            continue
        space = _contribution(item, step) - gap * (item.count - 1)
        for each in item.sets:
            space -= each.base if step < INTRINSIC_MAXIMUMS else _finite_limit(each)
            each.increase = 0.0
        if space > 0 and not (item.is_flexible and _share_by_flex(affected, space)):
            _share_to_and_beyond_limits(affected, space, step)
        for each in affected:
            if each.planned < 0:
                touched.append(each)
            each.planned = max(each.planned, each.increase)
    for each in touched:
        _apply_planned_increase(each, step)
    if step == MAX_CONTENT_MAXIMUMS:
        for item in items:
            for each in item.sets:
                each.growable = False


def _is_affected(tracks: TrackSet, step: int, only_flexible: bool) -> bool:
    if only_flexible and tracks.flex is None:
        return False
    if step == INTRINSIC_MINIMUMS:
        return tracks.minimum is not None
    if step == CONTENT_MINIMUMS:
        return tracks.minimum is MIN_CONTENT or tracks.minimum is MAX_CONTENT
    if step == MAX_CONTENT_MINIMUMS:
        return tracks.minimum is MAX_CONTENT  # Chromium leaves out `auto` under a max-content constraint
    return tracks.maximum is not None and (step == INTRINSIC_MAXIMUMS or tracks.maximum is not MIN_CONTENT)


def _contribution(item: Contributor, step: int) -> float:
    if step == INTRINSIC_MINIMUMS:
        return item.minimum()
    return item.min_content() if step in (CONTENT_MINIMUMS, INTRINSIC_MAXIMUMS) else item.max_content()


def _share_by_flex(sets: list[TrackSet], space: float) -> bool:
    """False if the factors are all zero."""
    factors = 0.0
    for each in sets:
        factors += each.flex or 0.0
    if not factors:
        return False
    for each in sets:
        if each.flex:
            each.increase = space if factors - each.flex < 1e-9 else snap(space * each.flex / factors)
            space -= each.increase
            factors -= each.flex
    return True


def _share_to_and_beyond_limits(sets: list[TrackSet], space: float, step: int) -> None:
    if step < INTRINSIC_MAXIMUMS:
        space = share_equally(sets, [each.limit - each.base for each in sets], space)
        like_step = MAX_CONTENT_MAXIMUMS if step == MAX_CONTENT_MINIMUMS else INTRINSIC_MAXIMUMS
        beyond = [each for each in sets if _is_affected(each, like_step, False)] or sets
        share_equally(beyond, [math.inf] * len(beyond), space)
    else:
        potentials = [_room_to_fit(each) if each.growable or each.limit == math.inf else 0.0 for each in sets]
        space = share_equally(sets, potentials, space)
        share_equally(sets, [_room_to_fit(each) for each in sets], space)


def _apply_planned_increase(tracks: TrackSet, step: int) -> None:
    if step < INTRINSIC_MAXIMUMS:
        tracks.raise_base(tracks.base + tracks.planned)
    else:
        tracks.growable = tracks.limit == math.inf
        tracks.limit = _finite_limit(tracks) + tracks.planned
    tracks.planned = -1.0


def _room_to_fit(tracks: TrackSet) -> float:
    """How much more its growth limit can grow before it reaches the argument of `fit-content()`."""
    return tracks.fit - _finite_limit(tracks) - tracks.increase


def _finite_limit(tracks: TrackSet) -> float:
    return tracks.base if tracks.limit == math.inf else tracks.limit
