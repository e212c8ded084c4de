"""Telling a table of data from one that lays out a page, and finding its rows and columns."""

from typing import Final, NamedTuple

from layoutlite import Node
from vips.views.numbering import displayed_children, whole_number

CELLS: Final = ("td", "th")
SIGNS_OF_LAYOUT: Final = frozenset({"table", "h1", "h2", "h3", "pre", "blockquote", "form", "hr"})
LONGEST_CELL: Final = 600
"""In characters."""
WIDEST: Final = 64
"""A table of more columns is not taken for data, since spans could make it huge."""


class Grid(NamedTuple):
    captions: list[Node]
    rows: list[list[Node | None]]
    """A cell that spans is in its first slot alone."""


def data_grid(table: Node) -> Grid | None:
    """None unless it has two rows and two columns of short, plain cells."""
    if table.attributes.get("role") in ("presentation", "none"):
        return None
    groups = [group for tag in ("thead", "tbody", "tfoot") for group in displayed_children(table, tag)]
    rows = [
        cells
        for group in groups
        for row in displayed_children(group, "tr")
        if (cells := displayed_children(row, *CELLS))
    ]
    if len(rows) < 2 or max(map(len, rows)) < 2 or not all(_is_plain(cell) for row in rows for cell in row):
        return None
    slots = _slots(rows)
    return None if slots is None else Grid(displayed_children(table, "caption"), slots)


def _is_plain(cell: Node) -> bool:
    characters = 0
    for node in cell.walk():
        if node.tag in SIGNS_OF_LAYOUT:
            return False
        characters += len(node.text.strip()) if node.tag == "#text" and node.rect is not None else 0
    return characters <= LONGEST_CELL


def _slots(rows: list[list[Node]]) -> list[list[Node | None]] | None:
    grid = []
    taken_until = [0] * WIDEST
    for number, cells in enumerate(rows):
        slots: list[Node | None] = []
        for cell in cells:
            while len(slots) < WIDEST and taken_until[len(slots)] > number:
                slots.append(None)
            span = max(1, whole_number(cell, "colspan", 1))
            if len(slots) + span > WIDEST:
                return None
            taken_until[len(slots) : len(slots) + span] = [number + whole_number(cell, "rowspan", 1)] * span
            slots += [cell] + [None] * (span - 1)
        grid.append(slots)
    return grid
