"""A page for a small screen, written anew from its blocks."""

from bisect import bisect_right
from itertools import accumulate
from typing import Final

from layoutlite import Page
from layoutlite.garbage import collection_paused
from vips.views.reflow.looks import usual_look
from vips.views.reflow.markup import Heading, Writer
from vips.views.reflow.pieces import read_pieces
from vips.views.reflow.sections import sort_into_sections
from vips.views.standalone import standalone_page

FORMAT_VERSION: Final = 1
MOST_CONTENTS: Final = 25
"""The table of contents has the lower levels of heading while it stays as short as this, or has one entry."""


@collection_paused()
def reflow(page: Page, images: bool = True) -> str:
    """HTML that needs no other file: a table of contents, the main content, and then the rest, navigation folded."""
    page = page.revealed()
    pieces = read_pieces(page, images)
    norm = usual_look(pieces.values())
    writer = Writer(page.url or "", norm)
    sections = {kind: writer.write(its_pieces) for kind, its_pieces in sort_into_sections(page, pieces).items()}
    return standalone_page(
        "reflow/page.html",
        ["reflow/reflow.css"],
        about={"format": "vips-reflow", "version": FORMAT_VERSION, "images": images, **page.summary()},
        language=page.root.attributes.get("lang", ""),
        direction=norm.direction,
        sections=sections,
        contents=_contents(sections["main"].headings if "main" in sections else []),
    )


def _contents(headings: list[Heading]) -> list[Heading]:
    """With their levels counted from 1, without gaps."""
    levels = sorted({heading.level for heading in headings})
    counts = list(accumulate([sum([heading.level == level for heading in headings]) for level in levels]))
    levels = levels[: max(bisect_right(counts, MOST_CONTENTS), bisect_right(counts, 1) + 1)]
    return [heading._replace(level=levels.index(heading.level) + 1) for heading in headings if heading.level in levels]
