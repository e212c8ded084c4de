"""How high a row of columns is (css-multicol-1 §7), found the way that Chromium finds it."""

import heapq
import math
from typing import Final

from layoutlite.geometry import snap_up
from layoutlite.layout.columns.cut import Column, Progress, fill_column
from layoutlite.layout.columns.pieces import PERFECT
from layoutlite.layout.steps import Steps

MAX_COLUMNS: Final = 2_000
"""The last of this many takes all that is left, so that a huge box in low columns costs bounded time."""
EXACT_STRETCHES: Final = 40
"""After this many attempts the columns grow by doubling steps."""


def fill_row(steps: Steps, progress: Progress, count: int, max_height: float, balances: bool) -> list[Column]:
    """The columns up to the next spanner, or to the end. Those before a spanner are always balanced."""
    runs = _fill(steps, progress, math.inf, MAX_COLUMNS)
    if not balances and runs[-1].spanner is None:
        return runs if max_height == math.inf else _fill(steps, progress, max_height, MAX_COLUMNS)
    height = min(_least_height(runs, count), max_height)
    attempts = 0
    while height < max_height:
        columns = _fill(steps, progress, height, max(count, len(runs)))
        shortage = min([column.shortage for column in columns])
        is_flawless = max([column.penalty for column in columns]) == PERFECT
        if _ends_row(columns[-1]) and (is_flawless or shortage == math.inf):
            return columns
        if shortage == math.inf:
            break
        attempts += 1
        height = min(height + max(shortage, snap_up(2.0 ** (attempts - EXACT_STRETCHES) / 64)), max_height)
    return _fill(steps, progress, height, MAX_COLUMNS)


def _fill(steps: Steps, progress: Progress, height: float, most: int) -> list[Column]:
    height = max(height, 1.0)  # css-break-3 §4: so that there is progress
    columns = [fill_column(progress, height)]
    while len(columns) < most and not _ends_row(columns[-1]):
        steps.take(columns[-1].parts)
        rest = columns[-1].rest
        assert rest is not None
        columns.append(fill_column(rest, height if len(columns) + 1 < MAX_COLUMNS else math.inf))
    return columns


def _ends_row(column: Column) -> bool:
    return column.rest is None or column.spanner is not None


def _least_height(runs: list[Column], count: int) -> float:
    """Share the columns out among the runs between forced breaks, as if those could be cut anywhere."""
    shares = [(-run.used, run.used, 1) for run in runs]
    heapq.heapify(shares)
    for _ in range(count - len(runs)):
        _, height, columns = shares[0]
        heapq.heapreplace(shares, (-height / (columns + 1), height, columns + 1))
    return max(snap_up(-shares[0][0]), max([run.tallest for run in runs]))
