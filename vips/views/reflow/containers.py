"""Opening and closing the lists, quotations and tables around paragraphs."""

from itertools import takewhile

from markupsafe import Markup

from layoutlite import Node
from vips.views.numbering import displayed_children, item_numbers, whole_number
from vips.views.tables import CELLS


class Containers:
    """Those that are open. A section may start or end in the middle of any."""

    def __init__(self) -> None:
        self._open: tuple[Node, ...] = ()
        self._numbers: dict[Node, int] = {}

    def move_to(self, wanted: tuple[Node, ...]) -> list[Markup]:
        """The tags that lead from the open containers to these."""
        shared = len(list(takewhile(lambda pair: pair[0] is pair[1], zip(self._open, wanted, strict=False))))
        closed = self._open[shared:]
        tags = [Markup("</{}>").format(node.tag) for node in reversed(closed)]
        for node in wanted[shared:]:
            tags += [self._start(cell) for cell in _skipped_cells(node, closed[0] if closed else None)]
            tags.append(self._start(node))
        self._open = wanted
        return tags

    def _start(self, node: Node) -> Markup:
        attributes: dict[str, object] = {}
        if node.tag in CELLS:
            attributes = {
                name: whole_number(node, name, 1) for name in ("colspan", "rowspan") if name in node.attributes
            }
        elif node.tag == "li" and (node.computed.display != "list-item" or node.style["list-style-type"] == "none"):
            attributes = {"class": "plain"}
        elif node.tag == "li" and node.parent is not None and node.parent.tag == "ol":
            attributes = {"value": self._number(node, node.parent)}
        written = Markup("").join([Markup(' {}="{}"').format(*pair) for pair in attributes.items()])
        return Markup("<{}{}>").format(node.tag, written)

    def _number(self, item: Node, parent: Node) -> int:
        if item not in self._numbers:
            self._numbers |= item_numbers(parent)
        return self._numbers[item]


def _skipped_cells(cell: Node, last: Node | None) -> list[Node]:
    """The cells since the last one that was written, which have no text but keep the columns in line."""
    if cell.tag not in CELLS or cell.parent is None:
        return []
    row = displayed_children(cell.parent, *CELLS)
    return row[row.index(last) + 1 if last in row else 0 : row.index(cell)]
