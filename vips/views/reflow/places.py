"""What the elements around a piece make of it. Of a page's markup, only this meaning is carried over."""

from typing import Final, NamedTuple

from layoutlite import Node
from vips.analysis.typography import CODE_TAGS, HEADINGS
from vips.views.destinations import destination
from vips.views.tables import CELLS, data_grid

CONTAINERS: Final = frozenset({"ul", "ol", "li", "blockquote", "figcaption"})
TABLE_PARTS: Final = frozenset({"caption", "tr", "td", "th"})
DEEPEST: Final = 8
"""Containers nest no further, since a narrow screen has no room to indent them."""
MARKS: Final = {
    **dict.fromkeys(CODE_TAGS, "code"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    "sub": "sub",
    "sup": "sup",
}


class Place(NamedTuple):
    containers: tuple[Node, ...] = ()
    """Lists, quotations, tables of data and their parts, outermost first."""
    box: Node | None = None
    """The block whose lines it is on."""
    leaf: Node | None = None
    """A heading or a listing."""
    link: str = ""
    marks: tuple[str, ...] = ()
    """The tags for code, subscripts and the like."""


class Places:
    def __init__(self, address: str) -> None:
        self._address = address
        self._places: dict[Node | None, Place] = {None: Place()}

    def of(self, element: Node | None) -> Place:
        if element is not None and element not in self._places:
            self._places[element] = self._inside(element, self.of(element.parent))
        return self._places[element]

    def _inside(self, element: Node, place: Place) -> Place:
        if element.tag == "a":
            place = place._replace(link=destination(element, self._address))
        if (mark := MARKS.get(element.tag)) and mark not in place.marks:
            place = place._replace(marks=(*place.marks, mark))
        if place.leaf is not None:
            return place
        if not element.computed.display.startswith(("inline", "contents", "ruby")):
            place = place._replace(box=element)
        if element.tag in HEADINGS or element.tag == "pre":
            return place._replace(leaf=element)
        if _is_container(element, place.containers):
            return place._replace(containers=(*place.containers, element))
        return place


def _is_container(element: Node, outer: tuple[Node, ...]) -> bool:
    tag, innermost = element.tag, outer[-1] if outer else None
    if tag in TABLE_PARTS or tag == "li":
        parent = element.parent
        owner = parent.parent if tag == "tr" and parent is not None else parent
        return innermost is not None and innermost is owner
    return len(outer) < DEEPEST and (tag in CONTAINERS or (tag == "table" and _holds_data(element)))


def _holds_data(table: Node) -> bool:
    """One that only places images and spacers has text in few of its cells."""
    if data_grid(table) is None:
        return False
    has_text = [bool(node.text) for node in table.walk() if node.tag in CELLS]
    return 2 * sum(has_text) > len(has_text)
