"""Stacking a paragraph's lines in its container, around the floats (CSS 2.1 §9.4.2, §9.5)."""

from layoutlite.boxes.tree import InlineContainer
from layoutlite.geometry import EPSILON
from layoutlite.layout.alignment import block_anchor, inline_anchor
from layoutlite.layout.floats import Band
from layoutlite.layout.flow import Container
from layoutlite.layout.fragments import Line, Placed, StaticPosition, TextFragment
from layoutlite.layout.inline.assemble import assemble, wrap_block, wrap_out_of_flow
from layoutlite.layout.inline.breaker import Breaker
from layoutlite.layout.inline.horizontal import justify, line_offset, used_text_align
from layoutlite.layout.inline.pieces import BrokenLine, Piece
from layoutlite.layout.inline.prepare import prepare
from layoutlite.layout.inline.reorder import reorder, split_hanging_spaces
from layoutlite.layout.inline.runs import (
    BlockRun,
    CloseRun,
    FloatRun,
    OpenRun,
    Paragraph,
    PositionedRun,
    Run,
    TextRun,
    has_edge,
    wraps,
)
from layoutlite.layout.inline.vertical import Aligner, has_line_height_quirk
from layoutlite.layout.inline.wrap_style import balancing_slack, orphan_slack


def layout_lines(container: Container, box: InlineContainer) -> None:
    """Append the lines of a paragraph to its container, with the floats, static positions and blocks among them."""
    paragraph = prepare(container.context, box)
    indent = box.style.text_indent.resolve(container.frame.inner_width) if box.indents else 0.0
    if paragraph.runs and (indent or not _add_single_line(container, paragraph)):
        _Stacker(container, paragraph, indent).add_all()


def _add_single_line(container: Container, paragraph: Paragraph) -> bool:
    """The short path, for one text that fits on one line. The result is whether that is the case."""
    run = paragraph.runs[0]
    if len(paragraph.runs) > 1 or type(run) is not TextRun or paragraph.is_bidi or run.needs_fallback:
        return False
    strut = run.strut
    free = container.frame.inner_width - run.width
    if free < 0.0 or strut is not paragraph.root.strut:
        return False
    y = container.settle()
    if y < container.floats.clearance("both"):
        return False
    text_align = used_text_align(container.style, True)
    if text_align == "justify":
        return False
    text = Placed(0.0, strut.above - strut.ascent, TextFragment(run.width, strut.height, run.item, run.text, False))
    line = Line(run.width, strut.above + strut.below, strut.above, [text])
    container.children.append(container.add_line(line, container.left + line_offset(text_align, "ltr", free), y))
    return True


def _closes_empty_box(line: BrokenLine, index: int) -> bool:
    return index > 0 and isinstance(line.pieces[index - 1].run, OpenRun)


class _Stacker:
    __slots__ = ("_container", "_paragraph", "_breaker", "_indent", "_index", "_offset", "_slack")

    def __init__(self, container: Container, paragraph: Paragraph, indent: float) -> None:
        self._container = container
        self._paragraph = paragraph
        self._breaker = Breaker(container, paragraph.runs)
        self._indent = indent
        self._index = 0
        """The next line starts at this offset of this run."""
        self._offset = 0
        self._slack = 0.0
        """The room that lines leave unused, under `text-wrap-style`."""

    def add_all(self) -> None:
        container, runs = self._container, self._paragraph.runs
        while self._index < len(runs):
            run = runs[self._index]
            if isinstance(run, BlockRun):
                container.children.append(wrap_block(container, container.add_block(run.box), run.inline))
                self._index += 1
                self._indent = 0.0
                continue
            content = self._first_content()
            if content == len(runs) or isinstance(runs[content], BlockRun):
                self._add_phantom_line(content)
            else:
                self._add_line(content)

    def _first_content(self) -> int:
        """The first run from here on that gives its line a height, or that is a block."""
        runs = self._paragraph.runs
        for index in range(self._index, len(runs)):
            run = runs[index]
            if run.text or (isinstance(run, (OpenRun, CloseRun)) and self._has_edge(run)):
                return index
        return len(runs)

    def _has_edge(self, tag: Run) -> bool:
        return not tag.inline.is_culled and has_edge(tag, not has_line_height_quirk(self._container))

    def _add_phantom_line(self, end: int) -> None:
        """A line without content has no height, and margins collapse through it (css-inline §2.1)."""
        container = self._container
        runs = self._paragraph.runs[self._index : end]
        self._index = end
        for run in runs:
            if isinstance(run, FloatRun):
                self._append(container.add_float(run.box), run)
            elif isinstance(run, PositionedRun):
                self._append(container.add_static_position(run.box, self._indent != 0.0), run)
        tags = [Piece(run, 0, 0, 0.0) for run in runs if isinstance(run, (OpenRun, CloseRun))]
        if not tags:
            return
        aligner = Aligner(container, self._paragraph.root)
        aligner.align(tags)
        y = container.flow.next_edge()
        band = container.floats.band(y, 0.0, container.left, container.right)
        x = self._line_left(BrokenLine(tags, end, 0, True), band, container.style.direction)
        line = Line(0.0, 0.0, 0.0, assemble(container, aligner.pieces, True))
        container.children.append(Placed(x - container.x, y - container.top if container.is_settled else 0.0, line))

    def _add_line(self, content: int) -> None:
        container, paragraph = self._container, self._paragraph
        y = container.settle()
        if paragraph.has_floats:
            self._place_leading_floats(content, y)
        elif container.style.text_wrap_style != "auto":
            self._choose_slack()
        broken, aligner, y, band = self._fit_line(y)
        root = aligner.root
        height = root.above + root.below
        if paragraph.has_floats and self._place_floats_beside(broken, y):
            band = container.floats.band(y, height, container.left, container.right)
        direction = "rtl" if paragraph.runs[content].base_level else "ltr"
        x = self._line_left(broken, band, direction)
        pieces = reorder(aligner.pieces, root) if paragraph.is_bidi else aligner.pieces
        placed = container.add_line(Line(broken.width, height, root.above, assemble(container, pieces, False)), x, y)
        container.children.append(placed)
        if paragraph.has_floats or paragraph.has_static_positions:
            self._place_out_of_flow(broken, placed)
        if broken.break_box is not None:
            container.clear(broken.break_box.style)
        self._index, self._offset, self._indent = broken.next_index, broken.next_offset, 0.0
        if broken.is_last:
            self._slack = 0.0

    def _fit_line(self, y: float) -> tuple[BrokenLine, Aligner, float, Band]:
        """Break the line at the first height from here down where it fits between the floats."""
        container = self._container
        floats, left, right = container.floats, container.left, container.right
        band = floats.band(y, 0.0, left, right)
        while True:
            room = band.right - band.left - self._indent
            start = band.left - left if container.style.direction == "ltr" else right - band.right
            broken = self._breaker.fill(self._index, self._offset, room - self._slack, start + self._indent, y)
            if (
                band.is_narrowed()
                and right > left  # or there is no more room below the floats
                and broken.width - broken.hanging > max(room, 0.0) + EPSILON
                and wraps(container.style)
            ):
                y = band.bottom
                band = floats.band(y, 0.0, left, right)
                continue
            if self._paragraph.is_bidi:
                split_hanging_spaces(broken)
            aligner = Aligner(container, self._paragraph.root)
            aligner.align(broken.pieces)
            taller = floats.band(y, aligner.root.above + aligner.root.below, left, right)
            if taller.left <= band.left and taller.right >= band.right:
                return broken, aligner, y, band
            band = Band(max(band.left, taller.left), min(band.right, taller.right), min(band.bottom, taller.bottom))

    def _line_left(self, line: BrokenLine, band: Band, direction: str) -> float:
        room = band.right - band.left - self._indent
        text_align = used_text_align(self._container.style, line.is_last)
        if text_align == "justify":
            justify(line, room - line.width + line.hanging)
        offset = line_offset(text_align, direction, room - line.width + line.hanging)
        return band.left + offset + (self._indent if direction == "ltr" else -line.hanging)

    def _place_leading_floats(self, content: int, y: float) -> None:
        container = self._container
        for run in self._paragraph.runs[self._index : content]:
            if isinstance(run, FloatRun):
                self._append(container.place_float(container.layout_float(run.box), y), run)
        self._breaker.floats_from = content

    def _place_floats_beside(self, line: BrokenLine, y: float) -> bool:
        """The result is whether there were any."""
        found = False
        for piece in line.pieces:
            if isinstance(piece.run, FloatRun) and piece.fragment is not None:
                self._append(self._container.place_float(piece.fragment, y), piece.run)
                found = True
        return found

    def _place_out_of_flow(self, line: BrokenLine, placed: Placed) -> None:
        """Place what depends on the line: static positions, and the floats that did not fit beside it."""
        container = self._container
        follows_content = False
        for index, piece in enumerate(line.pieces):
            run = piece.run
            if isinstance(run, FloatRun):
                if piece.is_deferred:
                    self._append(container.place_float(container.layout_float(run.box), container.flow.y), run)
            elif isinstance(run, PositionedRun):
                self._append(self._static_position(run, piece, placed, follows_content), run)
            elif piece.end > piece.start or (isinstance(run, CloseRun) and _closes_empty_box(line, index)):
                follows_content = True

    def _static_position(self, run: PositionedRun, piece: Piece, line: Placed, follows_content: bool) -> Placed:
        """An inline box would have been on the line; a block would have been below it, or else have started it."""
        container, style = self._container, run.box.style
        anchor_x = inline_anchor(style.justify_self, container.style, style)
        anchor_y = block_anchor(style.align_self)
        if style.was_inline:
            return Placed(line.x + piece.x, line.y, StaticPosition(run.box, 0.0, 0.0, anchor_x, anchor_y))
        position = StaticPosition(run.box, container.frame.inner_width, 0.0, anchor_x, anchor_y)
        return Placed(
            container.left - container.x, line.y + (line.fragment.height if follows_content else 0.0), position
        )

    def _append(self, placed: Placed, run: Run) -> None:
        self._container.children.append(wrap_out_of_flow(self._container, placed, run.inline))

    def _choose_slack(self) -> None:
        width, wrap_style = self._container.frame.inner_width, self._container.style.text_wrap_style
        if wrap_style == "pretty":
            self._slack = orphan_slack(self._breaker, self._index, self._offset, width, self._indent)
        elif wrap_style == "balance" and self._index == 0 and self._offset == 0:
            self._slack = balancing_slack(self._breaker, width, self._indent)
