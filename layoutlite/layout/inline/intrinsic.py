"""The min-content and max-content widths of a paragraph (css-sizing §5.1)."""

import math

from layoutlite.boxes.tree import InlineContainer, Replaced
from layoutlite.css.style import Style
from layoutlite.geometry import snap_up
from layoutlite.layout.context import Context, Widths
from layoutlite.layout.inline.pieces import tag_width
from layoutlite.layout.inline.prepare import prepare
from layoutlite.layout.inline.runs import (
    AnnotationRun,
    AtomicRun,
    BlockRun,
    BreakRun,
    CloseRun,
    FloatRun,
    OpenRun,
    Run,
    TabRun,
    TextRun,
    spaces_hang,
    wraps,
)


def inline_widths(context: Context, box: InlineContainer, inner_height: float | None) -> Widths:
    """The widest part that cannot be broken, and the widest line if none is broken."""
    style = box.style
    runs = prepare(context, box).runs
    measure = _Measure(context, style, inner_height, style.text_indent.resolve(0.0) if box.indents else 0.0)
    # The quirk of table cells: images do not wrap where no space parts them from their neighbours.
    images_stick = context.quirks and style.display == "table-cell" and bool(style.width.keyword)
    for index, run in enumerate(runs):
        if run.breaks_before and not (images_stick and _sticks_to_image(runs, index)):
            measure.break_before(run)
        measure.add(run)
    measure.end_line()
    return Widths(measure.minimum, max(measure.minimum, measure.maximum))


class _Measure:
    __slots__ = (
        "minimum", "maximum", "_context", "_style", "_inner_height", "_word", "_spaces", "_outdent", "_line",
        "_has_content", "_floats", "_widest_floats", "_float_side",
    )  # fmt: skip

    def __init__(self, context: Context, style: Style, inner_height: float | None, indent: float) -> None:
        self.minimum = 0.0
        self.maximum = 0.0
        self._context = context
        self._style = style
        self._inner_height = inner_height
        self._word = indent
        self._spaces = 0.0
        """The spaces after the word, which count only if it goes on."""
        self._outdent = 0.0 if indent < 0.0 else -math.inf
        """What a negative indent has left of the first line: the words that fit there need no width."""
        self._line = indent
        self._has_content = False
        self._floats = 0.0
        """The floats of this line that stand side by side, since the last one that cleared."""
        self._widest_floats = 0.0
        self._float_side = ""

    def add(self, run: Run) -> None:
        if isinstance(run, TabRun):
            self._add_tab(run)
        elif isinstance(run, TextRun):
            self._add_text(run)
        elif isinstance(run, (OpenRun, CloseRun, AnnotationRun)):
            width = run.extra_width() if isinstance(run, AnnotationRun) else tag_width(self._context, run, 0.0)
            self._word += width
            self._line += width
            self._has_content = self._has_content or width != 0.0
        elif isinstance(run, AtomicRun):
            widths = self._context.contribution(run.box, self._inner_height)
            self._extend_word(widths.minimum, 0.0)
            self._line += widths.maximum
        elif isinstance(run, BreakRun):
            self._has_content = True
            self.end_line()
        elif isinstance(run, FloatRun):
            self._add_float(run)
        elif isinstance(run, BlockRun):
            self.end_line()
            widths = self._context.contribution(run.box, self._inner_height)
            self.minimum = max(self.minimum, widths.minimum)
            self.maximum = max(self.maximum, widths.maximum)

    def break_before(self, run: Run) -> None:
        """An inline box whose negative margin takes back the whole word stays with it."""
        word = self._word + self._spaces
        if not (isinstance(run, OpenRun) and 0.0 < word <= -tag_width(self._context, run, 0.0)):
            self.end_word()

    def end_word(self) -> None:
        if self._word <= self._outdent:
            self._outdent -= self._word + self._spaces
        else:
            self._outdent = -math.inf
            if self._word > self.minimum:
                self.minimum = self._word
        self._word = self._spaces = 0.0

    def end_line(self) -> None:
        if not self._has_content:  # a phantom line is not indented
            self._word = self._line = 0.0
        self.end_word()
        self.maximum = max(self.maximum, self._line + max(self._floats, self._widest_floats))
        self._line = self._floats = self._widest_floats = 0.0
        self._outdent = -math.inf
        self._float_side = ""

    def _extend_word(self, width: float, spaces: float) -> None:
        self._word += self._spaces + width
        self._spaces = spaces
        self._has_content = True

    def _add_tab(self, run: TabRun) -> None:
        width = run.width_at(self._word + self._spaces, self._style)
        if spaces_hang(run.style):
            self._spaces += width
            self._has_content = True
        else:
            self._extend_word(width, 0.0)
        self._line += run.width_at(self._line, self._style)

    def _add_text(self, run: TextRun) -> None:
        self._line += run.width
        style, stops, positions = run.style, run.stops, run.positions
        if (style.overflow_wrap == "anywhere" or style.word_break == "break-word") and wraps(style):
            self._add_letters(run)
            return
        last = len(stops) - 2
        if last:
            self._add_word(run, 0, stops[1])
            self.end_word()
            margin = style.font_size  # more than a hyphen adds, so that few words need measuring exactly
            for word in range(1, last):
                if positions[word + 1] - positions[word] + margin > self.minimum or self._outdent > 0.0:
                    self._add_word(run, stops[word], stops[word + 1])
                    self.end_word()
        self._add_word(run, stops[last], stops[last + 1])

    def _add_word(self, run: TextRun, start: int, end: int) -> None:
        width = run.width_between(start, end)
        needed = run.width_at_line_end(start, end)
        if needed or width == 0.0:
            self._extend_word(needed, width - needed)
        else:
            self._spaces += width
            self._has_content = True

    def _add_letters(self, run: TextRun) -> None:
        for word in range(len(run.stops) - 1):
            positions = run.letters(word).positions
            for index in range(1, len(positions)):
                if word or index > 1:
                    self.end_word()
                self._extend_word(snap_up(positions[index] - positions[index - 1]), 0.0)
        self.end_word()

    def _add_float(self, run: FloatRun) -> None:
        style = run.box.style
        widths = self._context.contribution(run.box, self._inner_height)
        if style.clear == "both" or style.clear == self._float_side:
            self._widest_floats = max(self._widest_floats, self._floats)
            self._floats = 0.0
        self._floats += max(widths.maximum, 0.0)
        self._float_side = style.float_side
        self.minimum = max(self.minimum, widths.minimum)


def _sticks_to_image(runs: list[Run], boundary: int) -> bool:
    before, after = boundary - 1, boundary
    while not runs[before].text:
        before -= 1
    while not runs[after].text:
        after += 1
    return runs[before].text[-1] not in " \t-\u200b" and (_is_image(runs[before]) or _is_image(runs[after]))


def _is_image(run: Run) -> bool:
    if not isinstance(run, AtomicRun) or not isinstance(run.box, Replaced) or run.box.is_control:
        return False
    return run.box.element is None or run.box.element.tag in ("img", "input", "video")
