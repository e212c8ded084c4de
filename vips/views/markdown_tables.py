"""Telling a table of data from one that lays out a page, and writing the first kind as GitHub's Markdown."""

import re
from typing import Final

from layoutlite import Node
from vips.views.numbering import whole_number

SIGNS_OF_LAYOUT: Final = frozenset({"table", "h1", "h2", "h3", "pre", "blockquote", "form", "hr"})
LONGEST_CELL: Final = 600
"""In characters."""
WIDEST: Final = 64
"""A table of more columns is written as a line for each row, since spans could make it huge."""


class Grid:
    def __init__(self, captions: list[Node], rows: list[list[Node | None]]) -> None:
        self._captions = captions
        self._rows = rows
        """A cell that spans is in its first slot alone."""

    def lines(self, texts: dict[Node | None, str]) -> list[str]:
        """Given the Markdown of its cells. The first row is the head, which Markdown cannot do without."""
        rows = [[texts.get(cell, "") if cell else "" for cell in row] for row in self._rows]
        rows = [row for row in rows if any(row)]
        lines = [line for caption in self._captions if caption in texts for line in (f"Table: {texts[caption]}", "")]
        if not rows:
            return lines[:-1]
        width = max(map(len, rows))
        rows.insert(1, ["---"] * width)
        for row in rows:
            cells = [re.sub(r"(?<!\\)\|", r"\\|", text) for text in row]  # code spans are not escaped yet
            lines.append(f"| {' | '.join(cells + [''] * (width - len(row)))} |")
        return lines


def data_grid(table: Node) -> Grid | None:
    """None unless it has two rows and two columns of short, plain cells."""
    if table.attributes.get("role") in ("presentation", "none"):
        return None
    groups = [child for child in table.children if child.tag in ("thead", "tbody", "tfoot")]
    rows = [[cell for cell in row.children if cell.tag in ("td", "th")] for group in groups for row in group.children]
    rows = [row for row in rows if row]
    if len(rows) < 2 or max(map(len, rows)) < 2 or not all(_is_plain(cell) for row in rows for cell in row):
        return None
    slots = _slots(rows)
    return None if slots is None else Grid([child for child in table.children if child.tag == "caption"], slots)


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
