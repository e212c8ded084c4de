"""How text looks. The small page shows only where it differs from most of the page's text."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Final, NamedTuple, TypeVar

import regex

from vips.views.reflow.pieces import Piece

BOLD: Final = 600
RIGHT_TO_LEFT: Final = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")

T = TypeVar("T")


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
    looks = [(look_of(piece), len(piece.text)) for piece in pieces]

    def commonest(respect: Callable[[Look], T], default: T) -> T:
        characters: Counter[T] = Counter()
        for look, length in looks:
            characters[respect(look)] += length
        return max(characters, key=characters.__getitem__, default=default)

    return Look(
        commonest(lambda look: look.direction, "ltr"),
        commonest(lambda look: look.font_size, 0.0),
        commonest(lambda look: look.is_bold, False),
        commonest(lambda look: look.is_slanted, False),
    )
