"""Captions, which stack above and below the grid and are as wide as its border box (CSS 2.1 §17.4)."""

from layoutlite.boxes.table_parts import Table
from layoutlite.geometry import snap
from layoutlite.layout.alignment import auto_margin_anchor
from layoutlite.layout.context import Constraints, Context
from layoutlite.layout.fragments import BoxFragment, Placed


class Captions:
    """The captions on one side of a table. Their margins collapse with nothing."""

    __slots__ = ("fragments", "height")

    def __init__(self, context: Context, table: Table, width: float, side: str) -> None:
        self.fragments: list[BoxFragment] = []
        self.height = 0.0
        for caption in table.captions:
            if caption.style.caption_side == side:
                fragment = context.layout(caption, Constraints(width, None))
                self.fragments.append(fragment)
                self.height += fragment.height + fragment.edges.margin.vertical

    def add_to(self, table: BoxFragment, y: float) -> None:
        for fragment in self.fragments:
            style, margin = fragment.box.style, fragment.edges.margin
            free = table.width - margin.horizontal - fragment.width
            anchor = auto_margin_anchor(style.margin_left, style.margin_right)
            if anchor is None or free < 0:
                anchor = 1.0 if table.box.style.direction == "rtl" else 0.0
            table.children.append(Placed(margin.left + snap(free * anchor), y + margin.top, fragment))
            y += fragment.height + margin.vertical


def captions_width(context: Context, table: Table) -> float:
    """The content width that the table needs for its captions to fit."""
    if not table.captions:
        return 0.0
    widest = max([context.contribution(caption, None).minimum for caption in table.captions])
    return max(widest - context.edges(table.style, 0.0).inset.horizontal, 0.0)
