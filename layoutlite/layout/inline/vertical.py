"""The height of a line, and the baseline of each box on it (CSS 2.1 §10.8)."""

from layoutlite.boxes.tree import BlockContainer, ColumnContainer, Fieldset, InlineContainer
from layoutlite.css.strut import line_height, resolve_line_height, snap_nearest, with_leading
from layoutlite.css.style import Style
from layoutlite.css.values import Length
from layoutlite.geometry import snap
from layoutlite.layout.flow import Container
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.inline.pieces import Piece, Side, Span, tag_width
from layoutlite.layout.inline.runs import (
    AnnotationRun,
    AtomicRun,
    BreakRun,
    CloseRun,
    Inline,
    OpenRun,
    Run,
    TextRun,
    box_before,
    has_edge,
)


class Aligner:
    """Aligns one line. Under the line-height quirk, a box has a strut only where it holds text or has an edge."""

    __slots__ = ("root", "pieces", "_container", "_has_quirk", "_span", "_spans", "_atomics")

    def __init__(self, container: Container, root: Inline) -> None:
        self._container = container
        self.root = self._span = Span(root, None)
        self.pieces: list[Piece] = []
        """Those of the line, with the sides of the boxes that go on from or to other lines."""
        self._has_quirk = has_line_height_quirk(container)
        self._spans: list[Span] = []
        self._atomics: list[tuple[Piece, Span, float]] = []
        if not self._has_quirk:
            _add_strut(self.root)

    def align(self, pieces: list[Piece]) -> None:
        self._reopen(pieces[0])
        if self._has_quirk and self.root.inline.style.display == "list-item":
            _add_borrowed_strut(self._span, self.root.inline.style)  # the quirk spares list items
        for piece in pieces:
            self._add(piece)
        while self._span is not self.root:
            self._add(self._cut_side(CloseRun(self._span.inline, "")))
        root = self.root
        if root.waiting is not None:
            self._align_waiting(root, root.waiting)
        if root.is_empty():
            root.above = root.below = 0.0
        root.baseline = root.above
        for span in self._spans:
            span.baseline = (span.parent or root).baseline + span.shift
        for piece, span, ascent in self._atomics:
            piece.top = span.baseline - ascent

    def _reopen(self, first: Piece) -> None:
        inline = box_before(first.run)
        continued: list[Inline] = []
        while inline.parent is not None:
            continued.append(inline)
            inline = inline.parent
        for inline in reversed(continued):
            self._add(self._cut_side(OpenRun(inline, "")))

    def _cut_side(self, tag: Run) -> Piece:
        if not tag.inline.clones:
            return Side(tag, 0, 0, 0.0)
        return Piece(tag, 0, 0, tag_width(self._container.context, tag, self._container.frame.inner_width))

    def _add(self, piece: Piece) -> None:
        run = piece.run
        span = piece.span = self._span
        self.pieces.append(piece)
        if isinstance(run, TextRun):
            if piece.end > piece.start:
                span.include(run.strut.above, run.strut.below)
                if run.needs_fallback:
                    _add_fallback_fonts(span, run, piece)
        elif isinstance(run, OpenRun):
            span = piece.span = self._span = Span(run.inline, span)
            self._spans.append(span)
            if not self._has_quirk or _has_edge(piece):
                _add_strut(span)
        elif isinstance(run, CloseRun):
            if self._has_quirk and _has_edge(piece):
                _add_strut(span)
            self._span = span.parent or span
            self._close(span, span.inline.style)
        elif isinstance(run, BreakRun):
            if span.is_empty() and span.waiting is None:
                _add_borrowed_strut(span, run.inline.style if run.box is None else run.box.style)
        elif piece.fragment is not None:
            self._add_box(piece, piece.fragment)

    def _add_box(self, piece: Piece, fragment: BoxFragment) -> None:
        if isinstance(piece.run, AtomicRun):
            self._add_atomic(piece, fragment)
        elif isinstance(piece.run, AnnotationRun):
            self._add_annotation(piece, fragment)

    def _add_annotation(self, piece: Piece, fragment: BoxFragment) -> None:
        """It rests on the em box of its base, and may use the leading under the line above, taken to be like this."""
        span = self._span
        strut = span.inline.strut
        ascent = strut.ascent + fragment.height - round(span.inline.style.font_size / 16)
        span.include(ascent - max(span.below - (strut.height - strut.ascent), 0.0), 0.0)
        self._atomics.append((piece, span, ascent))

    def _add_atomic(self, piece: Piece, fragment: BoxFragment) -> None:
        margin, style = fragment.edges.margin, fragment.box.style
        ascent = _atomic_baseline(fragment)
        span = self._span
        if style.vertical_align != "baseline":
            span = Span(span.inline, span)
            self._spans.append(span)
        span.include(ascent + margin.top, fragment.height + margin.bottom - ascent)
        self._atomics.append((piece, span, ascent))
        if span is not self._span:
            self._close(span, style)

    def _close(self, span: Span, style: Style) -> None:
        """Align a finished box in its parent, or leave that to the box whose extent it depends on."""
        parent, align = self._span, style.vertical_align
        if span.waiting is not None:
            self._align_waiting(span, span.waiting)
        if isinstance(align, Length):
            span.shift = -align.resolve(line_height(style))
        elif align in ("top", "bottom", "text-top", "text-bottom"):
            while align in ("top", "bottom") and parent.parent is not None and not _is_edge_aligned(parent):
                parent = parent.parent
            if parent.waiting is None:
                parent.waiting = []
            parent.waiting.append((span, align))
            return
        elif align != "baseline":
            span.shift = _keyword_shift(align, span, parent.inline.style)
        parent.include(span.above - span.shift, span.below + span.shift)

    def _align_waiting(self, box: Span, waiting: list[tuple[Span, str]]) -> None:
        strut = box.inline.strut
        for span, align in waiting:
            if span.is_empty():
                span.above = span.below = 0.0
            if align == "text-top":
                _move(span, span.above - strut.ascent, box)
            elif align == "text-bottom":
                _move(span, strut.height - strut.ascent - span.below, box)
        above, below = self._extent_for_edges(box, waiting)
        for span, align in waiting:
            if align == "top":
                _move(span, span.above - above, box)
            elif align == "bottom":
                _move(span, below - span.below, box)
        waiting.clear()  # they point back at it

    def _extent_for_edges(self, box: Span, waiting: list[tuple[Span, str]]) -> tuple[float, float]:
        """What `top` and `bottom` align to: the rest of the box, which the tallest of them extends on its far side."""
        rest = Span(box.inline, None)
        rest.include(box.above, box.below)
        if self._has_quirk and box is self.root:  # here Chromium does count the struts that the quirk leaves out
            for piece in self.pieces:
                span = piece.span
                if isinstance(piece.run, OpenRun) and span and not (span.inline.is_culled or _is_edge_aligned(span)):
                    rest.include(span.inline.strut.above - span.shift, span.inline.strut.below + span.shift)
        if rest.is_empty():
            rest.include(0.0, 0.0)
        above, below = rest.above, rest.below
        for span, align in waiting:
            height = span.above + span.below
            if height > above + below and align == "top":
                above, below = rest.above, height - rest.above
            elif height > above + below and align == "bottom":
                above, below = height - rest.below, rest.below
        return above, below


def has_line_height_quirk(container: Container) -> bool:
    return container.context.mode != "no-quirks"


def _move(span: Span, shift: float, within: Span) -> None:
    span.shift = shift
    within.include(span.above - shift, span.below + shift)


def _is_edge_aligned(span: Span) -> bool:
    return span.inline.style.vertical_align in ("top", "bottom")


def _has_edge(tag: Piece) -> bool:
    return not (tag.run.inline.is_culled or isinstance(tag, Side)) and has_edge(tag.run, False)


def _add_strut(span: Span) -> None:
    span.include(span.inline.strut.above, span.inline.strut.below)


def _add_borrowed_strut(span: Span, style: Style) -> None:
    """A strut of the box's own font, with the line height of another style."""
    strut = span.inline.strut
    height = resolve_line_height(style.line_height, span.inline.style)
    above = with_leading(strut.ascent, strut.height, height)
    span.include(above, height - above)


def _add_fallback_fonts(span: Span, run: TextRun, piece: Piece) -> None:
    for metrics in run.style.font.fallback_metrics(run.text[piece.start : piece.end]):
        above = with_leading(metrics.ascent, metrics.ascent + metrics.descent, metrics.line_height)
        span.include(above, metrics.line_height - above)


def _keyword_shift(align: str, span: Span, parent_style: Style) -> float:
    if align == "sub":
        return snap(snap_nearest(parent_style.font_size) / 5) + 1.0
    if align == "super":
        return -snap(snap_nearest(parent_style.font_size) / 3) - 1.0
    centred = 0.0 if span.is_empty() else snap((span.above - span.below) / 2)
    return centred - snap_nearest(parent_style.font.metrics().x_height / 2) if align == "middle" else centred


def _atomic_baseline(fragment: BoxFragment) -> float:
    """From the top border edge: the last line of an inline block, the first of the rest, or the bottom margin edge."""
    box = fragment.box
    baseline = fragment.first_baseline
    if "layout" in box.style.contain:
        baseline = None
    elif box.element is not None and box.element.tag == "button":  # whatever its overflow, and even if it is empty
        baseline = baseline if box.style.display != "inline-block" else fragment.last_baseline
        return fragment.height - fragment.edges.inset.bottom if baseline is None else baseline
    elif isinstance(box, (InlineContainer, BlockContainer, ColumnContainer, Fieldset)):
        baseline = None if box.style.is_scroll_container() else fragment.last_baseline
    return fragment.height + fragment.edges.margin.bottom if baseline is None else baseline
