"""Bidirectional text (css-writing-modes §2): the levels of a paragraph's runs, and the visual order of a line."""

from typing import Final

from layoutlite.css.style import Style
from layoutlite.layout.inline.pieces import BrokenLine, Piece, Side, Span, text_piece
from layoutlite.layout.inline.runs import (
    OBJECT,
    CloseRun,
    OpenRun,
    Paragraph,
    PositionedRun,
    Run,
    TextRun,
    box_before,
)
from layoutlite.text.bidi import embedding_levels, first_strong_level, visual_order

# §2.4.2: the controls that open a left-to-right box, open a right-to-left one, and close either.
_CONTROLS: Final = {
    "normal": ("", "", ""),
    "embed": ("\u202a", "\u202b", "\u202c"),
    "bidi-override": ("\u202d", "\u202e", "\u202c"),
    "isolate": ("\u2066", "\u2067", "\u2069"),
    "isolate-override": ("\u2068\u202d", "\u2068\u202e", "\u202c\u2069"),
    "plaintext": ("\u2068", "\u2068", "\u2069"),
}


def assign_levels(paragraph: Paragraph) -> None:
    """Give each run its level, splitting texts where that changes. A forced break starts a new bidi paragraph."""
    runs = paragraph.runs
    if paragraph.root.style.direction == "ltr" and _is_left_to_right(runs):
        return
    paragraph.is_bidi = True
    paragraph.runs = []
    first = 0
    for index, run in enumerate(runs):
        if run.text == "\n" or index == len(runs) - 1:
            paragraph.runs += _resolve(runs[first : index + 1], paragraph.root.style)
            first = index + 1


def _is_left_to_right(runs: list[Run]) -> bool:
    for run in runs:
        if run.inline.style.direction != "ltr" or not (run.text.isascii() or embedding_levels(run.text, 0) is None):
            return False
    return True


def _opening(style: Style) -> str:
    left_to_right, right_to_left, _ = _CONTROLS[style.unicode_bidi]
    return left_to_right if style.direction == "ltr" else right_to_left


def _bidi_text(run: Run) -> str:
    if isinstance(run, OpenRun):
        return _opening(run.inline.style)
    if isinstance(run, CloseRun):
        return _CONTROLS[run.inline.style.unicode_bidi][2]
    return OBJECT if isinstance(run, PositionedRun) else run.text


def _controls_in_force(first: Run, block_style: Style) -> str:
    controls = ""
    inline = box_before(first)
    while inline.parent is not None:
        controls = _opening(inline.style) + controls
        inline = inline.parent
    return _opening(block_style)[-1] + controls if block_style.unicode_bidi.endswith("override") else controls


def _resolve(runs: list[Run], block_style: Style) -> list[Run]:
    controls = _controls_in_force(runs[0], block_style)
    texts = [_bidi_text(run) for run in runs]
    text = controls + "".join(texts)
    base = int(block_style.direction == "rtl")
    if block_style.unicode_bidi == "plaintext":
        base = first_strong_level(text) or 0
    levels = embedding_levels(text, base) or [base] * len(text)
    resolved: list[Run] = []
    offset = len(controls)
    for run, run_text in zip(runs, texts, strict=True):
        if type(run) is TextRun:
            resolved += _split(run, levels[offset : offset + len(run_text)])
        else:
            run.level = levels[offset] if offset < len(levels) else base
            resolved.append(run)
        offset += len(run_text)
    for run in resolved:
        run.base_level = base
    return resolved


def _split(run: TextRun, levels: list[int]) -> list[Run]:
    parts: list[Run] = []
    start = 0
    for end in range(1, len(levels) + 1):
        if end == len(levels) or levels[end] != levels[start]:
            part = TextRun(run.inline, run.text[start:end], run.item)
            part.level = levels[start]
            parts.append(part)
            start = end
    parts[-1].breaks_after = run.breaks_after
    return parts


def split_hanging_spaces(line: BrokenLine) -> None:
    """Spaces at the end of a line take the paragraph's direction (UAX #9, L1), so they are a piece of their own."""
    pieces = line.pieces
    for index in range(len(pieces) - 1, -1, -1):
        piece = pieces[index]
        run = piece.run
        if piece.end == piece.start:
            continue
        if not isinstance(run, TextRun):
            return
        end = run.trimmed(piece.start, piece.end)
        if end == piece.start:
            piece.level = run.base_level
            continue
        if end < piece.end and run.level != run.base_level:
            visible = text_piece(run, piece.start, end)
            piece.start, piece.width, piece.level = end, piece.width - visible.width, run.base_level
            pieces.insert(index, visible)
        return


def reorder(pieces: list[Piece], root: Span) -> list[Piece]:
    """The pieces from left to right. Each part of a box is then between two tags that stand for its left and right.

    Of a box that is cut into several parts, the outermost ones have its edges (CSS 2.1 §8.6).
    """
    leaves, edges = _leaves_and_edges(pieces)
    ordered: list[Piece] = []
    lefts: dict[Span, int] = {}
    rights: dict[Span, int] = {}
    current = root
    for index in visual_order([leaf.level for leaf in leaves]):
        leaf = leaves[index]
        _move_between(current, leaf.span or root, ordered, lefts, rights)
        current = leaf.span or root
        if not isinstance(leaf.run, CloseRun):
            ordered.append(leaf)
    _move_between(current, root, ordered, lefts, rights)
    for edge in edges:
        span = edge.span or root
        is_left = isinstance(edge.run, OpenRun) == (span.inline.style.direction == "ltr")
        index = lefts[span] if is_left else rights[span]
        ordered[index] = Piece(ordered[index].run, 0, 0, edge.width)
        ordered[index].span = span
    return ordered


def _leaves_and_edges(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """What is reordered, where the closing tag of an empty box stands for that box; and the tags with an edge."""
    leaves: list[Piece] = []
    edges: list[Piece] = []
    is_empty = False
    for piece in pieces:
        run = piece.run
        if isinstance(run, (OpenRun, CloseRun)):
            if is_empty and isinstance(run, CloseRun):
                leaves.append(piece)
            if not isinstance(piece, Side):
                edges.append(piece)
            is_empty = isinstance(run, OpenRun)
        elif piece.end > piece.start or not isinstance(run, TextRun):
            leaves.append(piece)
            is_empty = False
    return leaves, edges


def _move_between(
    source: Span, target: Span, ordered: list[Piece], lefts: dict[Span, int], rights: dict[Span, int]
) -> None:
    """Close the boxes that only the source is in, and open those that only the target is in."""
    entered: list[Span] = []
    while source is not target:
        if source.inline.depth >= target.inline.depth:
            rights[source] = len(ordered)
            ordered.append(_side(CloseRun(source.inline, ""), source))
            source = source.parent or source
        else:
            entered.append(target)
            target = target.parent or target
    for span in reversed(entered):
        lefts.setdefault(span, len(ordered))
        ordered.append(_side(OpenRun(span.inline, ""), span))


def _side(tag: Run, span: Span) -> Side:
    side = Side(tag, 0, 0, 0.0)
    side.span = span
    return side
