"""How text looks. The small page shows only where it differs from most of the page's text."""

from collections import Counter
from collections.abc import Collection
from typing import Final, NamedTuple

import regex

from vips.analysis.typography import BOLD, commonest
from vips.views.reflow.pieces import Piece

RIGHT_TO_LEFT: Final = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


class Look(NamedTuple):
    direction: str
    font_size: float
    is_bold: bool
    is_slanted: bool


def look_of(piece: Piece) -> Look:
    """Old pages set Arabic or Hebrew flush right, and leave its direction alone."""
    style, text = piece.node.computed, piece.text
    is_rtl = style.direction == "rtl" or (not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > len(text))
    return Look("rtl" if is_rtl else "ltr", style.font_size, style.font_weight >= BOLD, style.font_style != "normal")


def usual_look(pieces: Collection[Piece]) -> Look:
    """In each respect, that of the most characters."""
    shares: Counter[Look] = Counter()
    for piece in pieces:
        shares[look_of(piece)] += len(piece.text)
    if not shares:
        return Look("ltr", 0.0, False, False)
    return Look(
        commonest(shares, lambda look: look.direction),
        commonest(shares, lambda look: look.font_size),
        commonest(shares, lambda look: look.is_bold),
        commonest(shares, lambda look: look.is_slanted),
    )
