"""A page for a small screen, written anew from its blocks."""

from collections import Counter
from typing import Final

from layoutlite import Page
from layoutlite.garbage import collection_paused
from vips.views.reflow.markup import Heading, Writer
from vips.views.reflow.pieces import Piece, read_pieces
from vips.views.reflow.sections import sort_into_sections
from vips.views.standalone import standalone_page

FORMAT_VERSION: Final = 1
MOST_CONTENTS: Final = 25
"""The table of contents has the lower levels of heading only while it stays as short as this."""


@collection_paused()
def reflow(page: Page, images: bool = True) -> str:
    """HTML that needs no other file: a table of contents, the main content, and then the rest, navigation folded."""
    page = page.revealed()
    pieces = read_pieces(page, images)
    direction = _main_direction(list(pieces.values()))
    writer = Writer(page.url or "", direction, _text_size(list(pieces.values())))
    sections = {kind: writer.write(its_pieces) for kind, its_pieces in sort_into_sections(page, pieces).items()}
    return standalone_page(
        "reflow/page.html",
        ["reflow/reflow.css"],
        about={"format": "vips-reflow", "version": FORMAT_VERSION, "images": images, **page.summary()},
        language=page.root.attributes.get("lang", ""),
        direction=direction,
        sections=sections,
        contents=_contents(sections["main"].headings if "main" in sections else []),
    )


def _main_direction(pieces: list[Piece]) -> str:
    balance = sum([len(piece.text) * (1 if piece.node.computed.direction == "rtl" else -1) for piece in pieces])
    return "rtl" if balance > 0 else "ltr"


def _text_size(pieces: list[Piece]) -> float:
    """The font size of the most characters."""
    characters: Counter[float] = Counter()
    for piece in pieces:
        characters[piece.node.computed.font_size] += len(piece.text)
    return max(characters, key=characters.__getitem__, default=0.0)


def _contents(headings: list[Heading]) -> list[Heading]:
    """With their levels counted from 1, without gaps."""
    levels = sorted({heading.level for heading in headings})
    while len(levels) > 1 and sum([heading.level in levels for heading in headings]) > MOST_CONTENTS:
        levels.pop()
    return [heading._replace(level=levels.index(heading.level) + 1) for heading in headings if heading.level in levels]
