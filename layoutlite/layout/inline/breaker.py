"""Filling one line: as many pieces as fit, up to a break opportunity (css-text §5).

The breaker changes nothing outside itself, so a line can be tried at several widths.
"""

from bisect import bisect_right

from layoutlite.geometry import EPSILON
from layoutlite.layout.context import Constraints
from layoutlite.layout.flow import Container
from layoutlite.layout.inline.line_end import blank_at_end, finish_line_end, hyphen_width, trailing_spaces
from layoutlite.layout.inline.pieces import BrokenLine, Piece, cloned_width, tag_width, text_piece
from layoutlite.layout.inline.ruby import layout_annotation
from layoutlite.layout.inline.runs import (
    SOFT_HYPHEN,
    AnnotationRun,
    AtomicRun,
    BlockRun,
    BreakRun,
    CloseRun,
    FloatRun,
    Inline,
    OpenRun,
    Run,
    TabRun,
    TextRun,
    box_before,
    breaks_overflowing_words,
    spaces_collapse,
)


class Breaker:
    __slots__ = (
        "floats_from", "_container", "_runs", "_pieces", "_first", "_x", "_room", "_origin", "_y", "_has_content",
        "_fit_count", "_fit_end", "_may_break_words", "_spaces_count", "_spaces_width", "_float_sides",
        "_defers_floats",
    )  # fmt: skip

    def __init__(self, container: Container, runs: list[Run]) -> None:
        self.floats_from = 0
        """The floats among the runs before this one are placed already."""
        self._container = container
        self._runs = runs

    def fill(self, index: int, offset: int, room: float, origin: float, y: float) -> BrokenLine:
        """Break off the line that starts at this offset of this run, `origin` from where tab stops are counted."""
        self._pieces: list[Piece] = []
        self._first = index
        self._x = 0.0
        self._room = room + EPSILON
        self._origin = origin
        self._y = y
        self._has_content = False
        self._fit_count = 0
        """The number of pieces up to the last opportunity that fits, and where the last of them then ends."""
        self._fit_end = 0
        self._may_break_words = False
        self._spaces_count = 0
        """So many pieces were last found to end in spaces of this width."""
        self._spaces_width = 0.0
        self._float_sides = ""
        self._defers_floats = False
        inline = box_before(self._runs[index])
        start_edges = self._cloned_width(inline, OpenRun)
        self._room -= start_edges + self._cloned_width(inline, CloseRun)
        line = self._fill(index, offset)
        if line.next_index < len(self._runs):
            line.width = self._cloned_width(box_before(self._runs[line.next_index]), CloseRun)
        line.width += start_edges
        finish_line_end(line, room)
        return line

    def _cloned_width(self, inline: Inline, tag: type[Run]) -> float:
        if inline.cloning() is None:
            return 0.0
        return cloned_width(self._container.context, inline, tag, self._container.frame.inner_width)

    def _fill(self, first: int, offset: int) -> BrokenLine:
        runs, pieces = self._runs, self._pieces
        for index in range(first, len(runs)):
            run = runs[index]
            if run.breaks_before and self._has_content:
                if self._x + hyphen_width(pieces[-1]) > self._room and not self._is_pulled_back(run):
                    return self._break_earlier() or self._cut(len(pieces), pieces[-1].end)
                self._fit_count, self._fit_end = len(pieces), pieces[-1].end
            if type(run) is TextRun:
                line = self._add_text(run, offset)
                if line is not None:
                    return line
                offset = 0
            elif isinstance(run, BreakRun):
                return self._break_earlier(before_break=True) or self._force_break(run, index)
            elif isinstance(run, BlockRun):
                break
            else:
                self._add(self._piece(run, index))
        return self._break_earlier() or BrokenLine(pieces, first + len(pieces), 0, True)

    def _trailing_spaces(self) -> float:
        self._spaces_width = trailing_spaces(self._pieces, self._spaces_count, self._spaces_width)
        self._spaces_count = len(self._pieces)
        return self._spaces_width

    def _is_pulled_back(self, run: Run) -> bool:
        """Whether the negative margin of what comes next undoes an overflow that no earlier break would avoid."""
        if self._fit_count:
            return False
        context, width = self._container.context, self._container.frame.inner_width
        if isinstance(run, AtomicRun):
            margins = context.edges(run.box.style, width).margin.horizontal
            return self._x + margins < self._room and not self._trailing_spaces()
        return isinstance(run, OpenRun) and self._x + tag_width(context, run, width) <= self._room

    def _add(self, piece: Piece) -> None:
        self._pieces.append(piece)
        self._x += piece.width

    def _piece(self, run: Run, index: int) -> Piece:
        container = self._container
        frame = container.frame
        piece = Piece(run, 0, len(run.text), 0.0)
        if isinstance(run, (OpenRun, CloseRun)):
            piece.width = tag_width(container.context, run, frame.inner_width)
            if run.inline.clones:  # room is kept for its end edge for as long as it is open
                end_edge = tag_width(container.context, CloseRun(run.inline, ""), frame.inner_width)
                self._room += end_edge if isinstance(run, CloseRun) else -end_edge
        elif isinstance(run, AtomicRun):
            space = Constraints(frame.inner_width, frame.percent_height, shrink=True)
            fragment = piece.fragment = container.context.layout(run.box, space)
            piece.width = fragment.width + fragment.edges.margin.horizontal
            self._has_content = True
        elif isinstance(run, TabRun):
            piece.width = run.width_at(self._origin + self._x, container.style)
            self._has_content = True
        elif isinstance(run, AnnotationRun):
            piece.fragment = layout_annotation(container.context, run)
            piece.width = run.extra_width()
        elif isinstance(run, FloatRun) and index >= self.floats_from:
            if not self._defers_floats:
                self._try_float(run, piece)
            piece.is_deferred = self._defers_floats
        return piece

    def _try_float(self, run: FloatRun, piece: Piece) -> None:
        """A float goes beside the line if it fits there. If not, it goes below, and so do the floats after it."""
        container, style = self._container, run.box.style
        fragment = container.layout_float(run.box)
        margin = fragment.edges.margin
        width = fragment.width + margin.horizontal
        clear = container.side(style.clear)
        self._defers_floats = (
            self._x - self._trailing_spaces() + width > self._room
            or max(container.floats.last_top, container.floats.clearance(clear)) > self._y
            or (bool(self._float_sides) if clear == "both" else clear in self._float_sides)
        )
        if not self._defers_floats:
            piece.fragment = fragment
            side = container.side(style.float_side)
            if fragment.height + margin.vertical > 0.0:
                self._room -= max(width, 0.0)
                if side not in self._float_sides:
                    self._float_sides += side

    def _add_text(self, run: TextRun, start: int) -> BrokenLine | None:
        """Add the text from this offset on; the result is the line, if it ends in or before this text."""
        stops, length = run.stops, len(run.text)
        if breaks_overflowing_words(run.style):
            self._may_break_words = True
        if not self._has_content and run.text[start] == " " and spaces_collapse(run.style):
            start += 1
        piece = text_piece(run, start, length)
        room = self._room - self._x
        self._has_content = self._has_content or start < length
        end = length if piece.width <= room or start == length else _last_fitting_stop(run, start, room)
        if end == length:
            self._add(piece)
            if stops[-2] > start:
                self._note_last_word(run, start, room)
            return None
        if end > start:
            self._pieces.append(piece)
            return self._cut(len(self._pieces), end)
        end = stops[bisect_right(stops, start)]
        self._add(text_piece(run, start, end))
        line = self._break_earlier()
        return self._cut(len(self._pieces), end) if line is None and end < length else line

    def _note_last_word(self, run: TextRun, start: int, room: float) -> None:
        end = run.stops[-2]
        if run.text[end - 1] != SOFT_HYPHEN or run.width_at_line_end(start, end) <= room:
            self._fit_count, self._fit_end = len(self._pieces), end

    def _break_earlier(self, before_break: bool = False) -> BrokenLine | None:
        """If the pieces overflow, the line that ends at an earlier opportunity, if there is one."""
        x = self._x + hyphen_width(self._pieces[-1]) if self._pieces else 0.0
        if x <= self._room or x - self._trailing_spaces() <= self._room:
            return None
        if not before_break and x - blank_at_end(self._pieces) <= self._room:
            return None
        if self._fit_count:
            return self._cut(self._fit_count, self._fit_end)
        return self._break_word() if self._may_break_words else None

    def _break_word(self) -> BrokenLine | None:
        """`overflow-wrap`: break after the last grapheme that fits, or else after the first."""
        pieces = self._pieces
        last_content = max([index for index, piece in enumerate(pieces) if piece.end > piece.start], default=0)
        count = end = 0
        room = self._room
        for index, piece in enumerate(pieces):
            run = piece.run
            if count and room < 0.0:
                break
            if type(run) is TextRun and piece.end > piece.start and breaks_overflowing_words(run.style):
                fitting = _last_fitting_letter(run, piece.start, room, count == 0)
                is_all = index == last_content and fitting >= run.trimmed(piece.start, piece.end)
                if fitting > piece.start and not is_all:
                    count, end = index + 1, min(fitting, piece.end)
            room -= piece.width
        if not count:
            return None
        while end == pieces[count - 1].end and count < len(pieces) and isinstance(pieces[count].run, CloseRun):
            count, end = count + 1, 0
        return self._cut(count, end)

    def _cut(self, count: int, end: int) -> BrokenLine:
        """The line of so many pieces, the last of which ends at this offset."""
        pieces = self._pieces
        del pieces[count:]
        last = pieces[-1]
        run = last.run
        if isinstance(run, TextRun) and end < len(run.text):
            last.end, last.width = end, run.width_until_cut(last.start, end)
        hyphen = hyphen_width(last)
        last.width += hyphen
        last.is_hyphenated = hyphen > 0.0
        if end < len(run.text):
            return BrokenLine(pieces, self._first + count - 1, end, False)
        return BrokenLine(pieces, self._first + count, 0, False)

    def _force_break(self, run: BreakRun, index: int) -> BrokenLine:
        """The boxes that close right after a forced break close on its line."""
        runs = self._runs
        self._add(Piece(run, 0, 0, 0.0))
        index += 1
        while index < len(runs) and isinstance(runs[index], CloseRun):
            self._add(self._piece(runs[index], index))
            index += 1
        line = BrokenLine(self._pieces, index, 0, True)
        line.break_box = run.box
        return line


def _last_fitting_stop(run: TextRun, start: int, room: float) -> int:
    """The last stop up to which the text fits, or `start` if there is none."""
    stops = run.stops
    # One stop past those that fit with their spaces: it may fit without.
    index = min(bisect_right(run.positions, run.position(start) + room), len(stops) - 1)
    while stops[index] > start:
        if run.width_at_line_end(start, stops[index]) - run.blank_at_end(stops[index]) <= room:
            return stops[index]
        index -= 1
    return start


def _last_fitting_letter(run: TextRun, start: int, room: float, takes_one: bool) -> int:
    letters = run.letters(bisect_right(run.stops, start) - 1)
    index = bisect_right(letters.positions, run.position(start) + room) - 1
    end = letters.stops[max(index, bisect_right(letters.stops, start) - (0 if takes_one else 1))]
    return letters.stops[-1] if end >= run.trimmed(start, letters.stops[-1]) else end
