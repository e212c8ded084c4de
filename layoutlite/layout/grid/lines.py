"""From placement properties to lines (§8.3)."""

from bisect import bisect_left, bisect_right

from layoutlite.css.values import GridLine
from layoutlite.layout.grid.template import MAX_TRACKS, Template


class Span:
    """The tracks between two lines. Until one that is not definite has been placed, only its length counts."""

    __slots__ = ("start", "end", "definite")

    def __init__(self, start: int, end: int, definite: bool) -> None:
        self.start = start
        self.end = end
        self.definite = definite

    def move_to(self, start: int) -> None:
        self.end += start - self.start
        self.start = start

    def confine(self, first: int, last: int) -> None:
        """Cut off what lies outside these lines, but keep one track (§5.4)."""
        self.start = min(max(self.start, first), last - 1)
        self.end = max(min(self.end, last), first + 1)


def is_line(value: GridLine) -> bool:
    """Whether it is neither `auto` nor a span."""
    return not value.span and (value.number != 0 or value.name != "")


def resolve_span(template: Template, start: GridLine, end: GridLine) -> Span:
    """With the conflicts of §8.3.1 settled."""
    if is_line(start):
        first = _line(template, start, "-start")
        last = _line(template, end, "-end") if is_line(end) else _line_after(template, first, end.name, end.number or 1)
    elif is_line(end):
        last = _line(template, end, "-end")
        first = _line_before(template, last, start.name, start.number or 1)
    else:
        length = start if start.span else end
        return Span(0, 1 if length.name else min(length.number or 1, MAX_TRACKS), False)
    span = Span(min(first, last), first + 1 if first == last else max(first, last), True)
    span.confine(-MAX_TRACKS, MAX_TRACKS)
    return span


def _line(template: Template, value: GridLine, area_suffix: str) -> int:
    if value.number == 0:
        edges = template.lines_named(value.name + area_suffix)
        if edges:
            return edges[0]
    if value.number < 0:
        return _line_before(template, template.count + 1, value.name, min(-value.number, MAX_TRACKS))
    return _line_after(template, -1, value.name, min(value.number or 1, MAX_TRACKS))


def _line_after(template: Template, line: int, name: str, nth: int) -> int:
    """Where the explicit grid has too few lines of a name, every implicit line has it."""
    if not name:
        return line + nth
    lines = template.lines_named(name)
    index = bisect_right(lines, line) + nth - 1
    return lines[index] if index < len(lines) else max(line, template.count) + index - len(lines) + 1


def _line_before(template: Template, line: int, name: str, nth: int) -> int:
    if not name:
        return line - nth
    lines = template.lines_named(name)
    index = bisect_left(lines, line) - nth
    return lines[index] if index >= 0 else min(line, 0) + index
