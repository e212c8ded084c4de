"""`text-wrap-style` (css-text-4 §5.4), by leaving some of a line's room unused.

Chromium scores whole sets of breaks instead, which mostly comes to the same.
"""

from typing import Final

from layoutlite.geometry import snap
from layoutlite.layout.inline.breaker import Breaker
from layoutlite.layout.inline.pieces import BrokenLine

_MOST_BALANCED_LINES: Final = 6
_SHORT_LAST_LINE: Final = 1 / 3


def balancing_slack(breaker: Breaker, width: float, indent: float) -> float:
    """`balance`: the most room that the lines before the first forced break can spare without becoming more."""
    count = _count_lines(breaker, width, indent)
    if not 1 < count <= _MOST_BALANCED_LINES:
        return 0.0
    too_little, enough = 0.0, width
    while enough - too_little > 1.0:
        room = snap((too_little + enough) / 2)
        if _count_lines(breaker, room, indent) > count:
            too_little = room
        else:
            enough = room
    return width - enough


def _count_lines(breaker: Breaker, room: float, indent: float) -> int:
    """Counts no further than one past the most that are balanced."""
    count = 1
    line = breaker.fill(0, 0, room - indent, indent, 0.0)
    while not line.is_last and count <= _MOST_BALANCED_LINES:
        line = _line_after(breaker, line, room)
        count += 1
    return count


def orphan_slack(breaker: Breaker, index: int, offset: int, width: float, indent: float) -> float:
    """`pretty`: what the line from here on gives up so that one short word is not alone on the last line."""
    line = breaker.fill(index, offset, width - indent, indent, 0.0)
    if line.is_last:
        return 0.0
    last = _line_after(breaker, line, width)
    if not last.is_last or last.width >= width * _SHORT_LAST_LINE or not _line_after(breaker, line, 0.0).is_last:
        return 0.0
    room = line.width - line.hanging - 1.0
    shorter = breaker.fill(index, offset, room, indent, 0.0)
    return width - indent - room if _line_after(breaker, shorter, width).is_last else 0.0


def _line_after(breaker: Breaker, line: BrokenLine, room: float) -> BrokenLine:
    return breaker.fill(line.next_index, line.next_offset, room, 0.0, 0.0)
