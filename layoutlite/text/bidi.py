"""The Unicode bidirectional algorithm, UAX #9."""

import re
from typing import Final

_MAY_BE_RIGHT_TO_LEFT: Final = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_LETTER: Final = re.compile("[A-Za-z]")


def embedding_levels(text: str, base_level: int) -> list[int] | None:
    """The level of each character of a paragraph; None, quickly, if it is left-to-right throughout."""
    if base_level == 0 and (text.isascii() or not _MAY_BE_RIGHT_TO_LEFT.search(text)):
        return None
    from layoutlite.text.uax9 import resolve_levels  # its tables take a while to load

    return resolve_levels(text, base_level)


def first_strong_level(text: str) -> int | None:
    """0 or 1 by the first strong character (P2, P3); None if there is none."""
    if text.isascii():
        return 0 if _LETTER.search(text) else None
    from layoutlite.text.uax9 import classify, first_strong

    return first_strong(classify(text), 0, len(text))


def visual_order(levels: list[int]) -> list[int]:
    """The indexes of a line's runs from left to right, given the level of each (L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(levels) + 1):
            if end == len(levels) or levels[end] < level:
                if end - start > 1:
                    order[start:end] = order[start:end][::-1]
                start = end + 1
    return order
