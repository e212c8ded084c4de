"""The box of `::first-letter` (css-pseudo §2.2)."""

from typing import Final

from layoutlite.boxes.tree import (
    Atomic,
    Block,
    BlockContainer,
    Box,
    Close,
    Floating,
    InlineBox,
    InlineContainer,
    Item,
    LineBreak,
    Open,
    TextItem,
)
from layoutlite.css.style import Style
from layoutlite.text.patterns import unicode_pattern

_PUNCTUATION: Final = r"[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}]"
_FIRST_LETTER: Final = rf"\s*+{_PUNCTUATION}*+(?!\s)\X{_PUNCTUATION}*"


def split_first_letter(box: Box, style: Style) -> None:
    """Set the first letter of a block's first line, with the punctuation around it, in a box of this style."""
    lines = _first_lines(box)
    if lines is None:
        return
    for index, item in enumerate(lines.items):
        if isinstance(item, (Atomic, Block, LineBreak)):
            return
        if isinstance(item, TextItem) and item.text.strip():
            if match := unicode_pattern(_FIRST_LETTER).match(item.text):
                rest = TextItem(item.text[match.end() :], item.style, item.node)
                lines.items[index : index + 1] = [*_letter_items(TextItem(match[0], style, item.node)), rest]
            return


def _first_lines(box: Box) -> InlineContainer | None:
    while isinstance(box, BlockContainer):
        in_flow = [
            child for child in box.children if child.style.float_side == "none" and not child.style.is_out_of_flow()
        ]
        if not in_flow:
            return None
        box = in_flow[0]
    return box if isinstance(box, InlineContainer) else None


def _letter_items(letter: TextItem) -> list[Item]:
    if letter.style.float_side != "none":
        return [Floating(InlineContainer(letter.style, None, [letter]))]
    inline = InlineBox(letter.style, None)
    return [Open(inline), letter, Close(inline)]
