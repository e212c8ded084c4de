"""What keeps the embedded data small."""

from collections.abc import Hashable
from typing import Final

from layoutlite import Rect

LONGEST_TEXT: Final = 300


class Table:
    """Values that many rows share, each stored once and referred to by its number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[Hashable]:
        return list(self._numbers)


def packed_rect(rect: Rect | None) -> list[float] | None:
    return rect and [int(number) if number == int(number) else round(number, 2) for number in rect]


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…"
