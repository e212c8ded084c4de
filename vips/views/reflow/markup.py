"""Pieces as plain HTML. Its tags are from a fixed set, and all text and values are escaped."""

from itertools import groupby, pairwise
from typing import Final, NamedTuple

from markupsafe import Markup, escape

from layoutlite import Gap, Node
from vips.views.reflow.containers import Containers
from vips.views.reflow.looks import Look, look_of, usual_look
from vips.views.reflow.pieces import Piece
from vips.views.reflow.places import Places

LONGEST_HEADING: Final = 100
HEADING_SIZE: Final = 1.3
"""A short line in a font this much larger than the text is a heading, whatever its tag."""
WIDEST_SPACE: Final = 24
"""Boxes that stand side by side no further apart than this are read as one line."""


class Heading(NamedTuple):
    id: str
    level: int
    text: str


class Section(NamedTuple):
    html: Markup
    headings: list[Heading]
    links: int


class Writer:
    def __init__(self, address: str, norm: Look) -> None:
        self._places = Places(address)
        self._norm = norm
        self._headings: list[Heading] = []
        self._containers = Containers()

    def write(self, pieces: list[Piece]) -> Section:
        first_heading = len(self._headings)
        html = []
        for paragraph in self._paragraphs(pieces):
            html += self._containers.move_to(self._places.of(paragraph[0].node.parent).containers)
            html.append(self._paragraph(paragraph))
        html += self._containers.move_to(())
        links = {self._link(piece) for piece in pieces} - {""}
        return Section(Markup("\n").join(html), self._headings[first_heading:], len(links))

    def _link(self, piece: Piece) -> str:
        return self._places.of(piece.node.parent).link

    def _paragraphs(self, pieces: list[Piece]) -> list[list[Piece]]:
        paragraphs: list[list[Piece]] = []
        for piece in pieces:
            if not paragraphs or not self._continues(paragraphs[-1][-1], piece):
                paragraphs.append([])
            paragraphs[-1].append(piece)
        return paragraphs

    def _continues(self, last: Piece, piece: Piece) -> bool:
        before, place = self._places.of(last.node.parent), self._places.of(piece.node.parent)
        if last.is_figure or piece.is_figure or before.containers != place.containers or before.leaf is not place.leaf:
            return False
        if place.leaf is not None or _stands_beside(last.node, piece.node):
            return True
        return before.box is place.box and piece.rank == last.rank + 1 and piece.gap != Gap.PARAGRAPH

    def _paragraph(self, pieces: list[Piece]) -> Markup:
        first = pieces[0]
        leaf, direction = self._places.of(first.node.parent).leaf, usual_look(pieces).direction
        tag = "figure" if first.is_figure else leaf.tag if leaf else "h3" if self._looks_like_heading(pieces) else "p"
        attributes = Markup("") if direction == self._norm.direction else Markup(' dir="{}"').format(direction)
        text = " ".join("".join([" " * bool(piece.gap) + piece.text for piece in pieces]).split())
        if tag.startswith("h") and text:
            self._headings.append(Heading(f"heading-{len(self._headings) + 1}", int(tag[1]), text))
            attributes += Markup(' id="{}"').format(self._headings[-1].id)
        return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, self._inline(pieces, tag == "pre"))

    def _looks_like_heading(self, pieces: list[Piece]) -> bool:
        is_large = all(piece.node.computed.font_size >= HEADING_SIZE * self._norm.font_size for piece in pieces)
        text = "".join([piece.text for piece in pieces if piece.node.tag == "#text"])
        return is_large and 3 < len(text) <= LONGEST_HEADING and not text.endswith(".")

    def _inline(self, pieces: list[Piece], is_listing: bool) -> Markup:
        gaps = [Markup(""), *[_gap(last, piece) for last, piece in pairwise(pieces)]]
        html = []
        for link, group in groupby(zip(gaps, pieces, strict=True), lambda pair: self._link(pair[1])):
            first_gap, *inner = [part for gap, piece in group for part in (gap, self._piece(piece, is_listing))]
            joined = Markup("").join(inner)
            html += [first_gap, Markup('<a href="{}">{}</a>').format(link, joined) if link else joined]
        return Markup("").join(html)

    def _piece(self, piece: Piece, is_listing: bool) -> Markup:
        if piece.picture is not None:
            return Markup('<img src="{}" width="{}" height="{}" alt="{}">').format(*piece.picture, piece.text)
        html = escape(piece.text) if is_listing else Markup("<br>").join(piece.text.split("\n"))
        for mark in self._marks(piece):
            html = Markup("<{0}>{1}</{0}>").format(mark, html)
        return html

    def _marks(self, piece: Piece) -> list[str]:
        place, look = self._places.of(piece.node.parent), look_of(piece)
        is_bold = look.is_bold and not self._norm.is_bold and place.leaf is None
        return [*place.marks, *["b"] * is_bold, *["i"] * (look.is_slanted and not self._norm.is_slanted)]


def _gap(last: Piece, piece: Piece) -> Markup:
    if piece.gap == Gap.NONE or last.text.endswith("\n"):
        return Markup("")
    return Markup(" " if piece.gap == Gap.SPACE or _stands_beside(last.node, piece.node) else "<br>")


def _stands_beside(one: Node, other: Node) -> bool:
    """As the parts of a byline do, though each is a block of a flex container."""
    if len(first := one.rects) != 1 or not (second := other.rects):
        return False
    space = max(second[0].x - first[0].right, first[0].x - second[0].right)
    return -1 < space <= WIDEST_SPACE and first[0].y < second[0].center[1] < first[0].bottom
