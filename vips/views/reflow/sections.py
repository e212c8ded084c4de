"""Which section of the small page each block goes to."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple, get_args

from layoutlite import Node, Page, Rect
from vips.analysis.content import main_content
from vips.analysis.typography import HEADINGS
from vips.block import Block, segment
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC
from vips.views.reflow.pieces import Piece

Kind = Literal["main", "more", "header", "left", "right", "links", "forms", "footer", "notices"]
"""In the order in which they are shown."""

PURE: Final = 0.9
"""A block with some of an article's text, but less than this share, is divided further."""
LEAST_MAIN_SHARE: Final = 0.25
RUNNING_TEXT_DOC: Final = HIGHEST_DOC - 1


class _Part(NamedTuple):
    block: Block
    pieces: list[Piece]
    main_share: float


def sort_into_sections(page: Page, pieces: dict[Node, Piece]) -> dict[Kind, list[Piece]]:
    """Each piece goes to one section, where it follows the order of the blocks. Empty sections are left out."""
    content = main_content(page)
    main = [*([] if content.headline is None else content.headline.walk()), *[run.node for run in content.runs]]
    rects = [rect for node in main if (rect := node.visible_rect) is not None]
    area = Rect.around(rects) if rects else page.rect
    parts = list(_parts(segment(page, HIGHEST_DOC), pieces, set(main), content.is_article))
    kinds = [_kind(part, area, content.is_article) for part in parts]
    for index in reversed(range(len(parts) - 1)):
        if kinds[index] != "main" and _is_title_of(parts[index], parts[index + 1]):
            kinds[index] = kinds[index + 1]
    sections: dict[Kind, list[Piece]] = {kind: [] for kind in get_args(Kind)}
    for part, kind in zip(parts, kinds, strict=True):
        sections[kind] += part.pieces
    return {kind: found for kind, found in sections.items() if found}


def _parts(block: Block, pieces: dict[Node, Piece], main: set[Node], is_article: bool) -> Iterator[_Part]:
    """The leaves at the default PDoC, and finer ones where a leaf mixes an article with other text."""
    if block.doc > DEFAULT_PDOC or not block.children:
        held = [pieces[node] for outer in block.nodes for node in outer.walk() if node in pieces]
        characters = sum([len(piece.text) for piece in held if piece.node.tag == "#text"])
        share = sum([len(piece.text) for piece in held if piece.node in main]) / max(characters, 1)
        if not (is_article and 0 < share < PURE) or block.doc >= RUNNING_TEXT_DOC or not block.children:
            if held:
                yield _Part(block, held, share)
            return
    for child in block.children:
        yield from _parts(child, pieces, main, is_article)


def _kind(part: _Part, main_area: Rect, is_article: bool) -> Kind:
    block = part.block
    if part.main_share >= LEAST_MAIN_SHARE:
        return "main"
    if block.is_overlay:
        return "notices"
    if block.region == "header" or block.region == "footer":
        return block.region
    is_amid_main = block.region == "main" and main_area.contains_point(*block.rect.center)
    if is_amid_main and (
        any(piece.is_figure for piece in part.pieces) or not (is_article or block.role == "navigation")
    ):
        return "main"
    if block.role != "navigation":
        return "more" if block.role == "information" else "forms"
    return "links" if block.region == "main" else block.region


def _is_title_of(part: _Part, following: _Part) -> bool:
    if part.block.parent is not following.block.parent:
        return False
    return all(any(outer.tag in HEADINGS for outer in piece.node.ancestors()) for piece in part.pieces)
