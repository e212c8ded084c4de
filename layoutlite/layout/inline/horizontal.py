"""`text-align` and justification (css-text §6)."""

from typing import Final

from layoutlite.css.style import Style
from layoutlite.geometry import snap
from layoutlite.layout.alignment import text_anchor
from layoutlite.layout.inline.pieces import BrokenLine
from layoutlite.layout.inline.runs import AtomicRun, TextRun
from layoutlite.text.patterns import unicode_pattern

_CJK: Final = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\u3000-\u303f\u30fb\u30fc\uff00-\uffef"
_CJK_LETTER: Final = f"[{_CJK}]"
# Room is added after a space, and on both sides of an ideograph.
_EXPANSION: Final = f"[ \\t\\xa0{_CJK}]|.(?=[{_CJK}])"


def line_offset(text_align: str, direction: str, free: float) -> float:
    """How far from the left a line starts. One that is too long overflows at its end."""
    if free < 0.0:
        return 0.0 if direction == "ltr" else free
    return snap(free * text_anchor(text_align, direction))


def used_text_align(style: Style, is_last: bool) -> str:
    if is_last and style.text_align_last != "auto":
        return style.text_align_last
    if style.text_align == "justify" and (is_last or style.text_justify == "none"):
        return "start"
    return style.text_align


def justify(line: BrokenLine, free: float) -> None:
    """Share the free room equally between the line's expansion opportunities."""
    counts = _count_opportunities(line)
    total = sum(counts)
    if total == 0 or free <= 0.0:
        return
    seen, given = 0, 0.0
    for piece, count in zip(line.pieces, counts, strict=True):
        seen += count
        share = snap(free * seen / total)
        piece.width += share - given
        given = share
    line.width += given


def _count_opportunities(line: BrokenLine) -> list[int]:
    counts = [0] * len(line.pieces)
    is_at_end = True
    for index in range(len(counts) - 1, -1, -1):
        piece = line.pieces[index]
        run = piece.run
        if isinstance(run, AtomicRun):
            is_at_end = False
        elif type(run) is TextRun:
            text = run.text[piece.start : run.trimmed(piece.start, piece.end) if is_at_end else piece.end]
            counts[index] = text.count(" ") if text.isascii() else len(unicode_pattern(_EXPANSION).findall(text))
            if is_at_end and text:
                is_at_end = False
                if not text.isascii() and unicode_pattern(_CJK_LETTER).match(text[-1]):
                    counts[index] -= 1
    return counts
