"""What changes at the end of a line: spaces go or hang, a soft hyphen shows, a bracket narrows (css-text §4.1.2)."""

from layoutlite.geometry import EPSILON
from layoutlite.layout.inline.pieces import BrokenLine, Piece
from layoutlite.layout.inline.runs import SOFT_HYPHEN, AtomicRun, TabRun, TextRun, spaces_collapse, spaces_hang


def finish_line_end(line: BrokenLine, room: float) -> None:
    """Remove the collapsible space at the end, and measure the line and what hangs from it."""
    pieces = line.pieces
    last = _last_content(pieces)
    if last is not None and isinstance(run := last.run, TextRun) and run.text[last.end - 1] in " \t\u3000":
        if run.text[last.end - 1] == " " and spaces_collapse(run.style):
            last.width = run.width_before_spaces(last.start, last.end - 1, last.end)
            last.end -= 1
        line.hanging = trailing_spaces(pieces, 0, 0.0)
    for piece in pieces:
        line.width += piece.width
    if line.is_last and line.hanging:  # before a forced break they hang only as far as they overflow
        line.hanging = min(line.hanging, max(line.width - room, 0.0))
    if last is not None and line.width > room + EPSILON:
        blank = blank_at_end(pieces)
        if line.width - blank <= room + EPSILON:
            last.width -= blank
            line.width -= blank


def hyphen_width(piece: Piece) -> float:
    run = piece.run
    if isinstance(run, TextRun) and piece.end > piece.start and run.text[piece.end - 1] == SOFT_HYPHEN:
        return run.hyphen_width()
    return 0.0


def blank_at_end(pieces: list[Piece]) -> float:
    last = _last_content(pieces)
    return last.run.blank_at_end(last.end) if last is not None and isinstance(last.run, TextRun) else 0.0


def trailing_spaces(pieces: list[Piece], known_count: int, known_width: float) -> float:
    """The width of the spaces at the end that need no room, given that width for the first so many pieces."""
    width = 0.0
    for index in range(len(pieces) - 1, known_count - 1, -1):
        piece = pieces[index]
        run = piece.run
        if isinstance(run, TabRun):
            if not spaces_hang(run.style):
                return width
            width += piece.width
        elif isinstance(run, TextRun):
            end = run.trimmed(piece.start, piece.end)
            if end < piece.end:
                width += piece.width - run.width_before_spaces(piece.start, end, piece.end)
            if end > piece.start:
                return width
        elif isinstance(run, AtomicRun):
            return width
    return width + known_width


def _last_content(pieces: list[Piece]) -> Piece | None:
    for piece in reversed(pieces):
        if piece.end > piece.start:
            return piece
    return None
