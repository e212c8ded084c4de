"""A flex container's axes, gaps and alignment.

Offsets and anchors in this package run from the top and from the inline start, whichever way the items flow. An anchor
is the share of some free space that goes before a box.
"""

from typing import Final

from layoutlite.boxes.tree import Box, FlexContainer
from layoutlite.css.style import Style
from layoutlite.css.values import Alignment
from layoutlite.layout.alignment import block_anchor, self_alignment, start_anchor
from layoutlite.layout.context import Context, Frame

BOX_PACK: Final = {
    "start": Alignment("flex-start"),
    "center": Alignment("center"),
    "end": Alignment("flex-end"),
    "justify": Alignment("space-between"),
}
BOX_ALIGN: Final = {
    "start": Alignment("flex-start"),
    "center": Alignment("center"),
    "end": Alignment("flex-end"),
    "baseline": Alignment("baseline"),
    "stretch": Alignment("stretch"),
}


class Flexbox:
    """What a flex container means to its items, during one layout or one measurement of its widths."""

    __slots__ = (
        "context", "box", "style", "frame", "width", "percent_height", "is_legacy", "is_column", "is_reversed",
        "wraps", "wraps_reversed", "main_gap", "cross_gap", "line_cross",
    )  # fmt: skip

    def __init__(self, context: Context, box: FlexContainer, frame: Frame, width: float | None) -> None:
        style = box.style
        self.context = context
        self.box = box
        self.style = style
        self.frame = frame
        self.width = width
        """Of the content box; None while its intrinsic widths are being found."""
        self.percent_height = frame.percent_height
        self.is_legacy = _is_legacy(style)
        self.is_column = is_column(style)
        if self.is_legacy:
            self.is_reversed = style.box_direction == "reverse"
        else:
            self.is_reversed = style.flex_direction.endswith("reverse")
        self.wraps = style.flex_wrap != "nowrap" and not self.is_legacy
        self.wraps_reversed = self.wraps and style.flex_wrap == "wrap-reverse"
        row_gap = max(style.row_gap.resolve(frame.percent_height or 0.0), 0.0)
        column_gap = max(style.column_gap.resolve(width or 0.0), 0.0)
        self.main_gap = row_gap if self.is_column else column_gap
        self.cross_gap = column_gap if self.is_column else row_gap
        self.line_cross = None if self.wraps else width if self.is_column else frame.percent_height
        """The cross size of the only line, if it is known before the items are laid out (§9.8)."""

    def in_flow_children(self) -> list[Box]:
        """In order-modified document order (§5.4)."""
        children = [child for child in self.box.children if not child.style.is_out_of_flow()]
        children.sort(key=_ordinal_group if self.is_legacy else _order)
        return children

    def justification(self) -> Alignment:
        return BOX_PACK[self.style.box_pack] if self.is_legacy else self.style.justify_content

    def alignment(self, child: Style) -> Alignment:
        if self.is_legacy:
            return BOX_ALIGN[self.style.box_align]
        return self_alignment(child.align_self, self.style.align_items)

    def main_anchor(self) -> float:
        """For `justify-content`, or what it falls back on."""
        position = self.justification().position
        if position == "left" or position == "right":
            return 0.0 if self.is_column or (position == "left") == (self.style.direction == "ltr") else 1.0
        return content_anchor(position, self.is_reversed)

    def cross_anchor(self, alignment: Alignment, child: Style) -> float:
        """For an item's `align-self`. A baseline's is the side that the items which share it are flush with."""
        position = alignment.position
        if position == "self-start" or position == "self-end":
            return start_anchor(alignment, self.style, child) if self.is_column else block_anchor(alignment)
        if position == "last baseline":
            position = "flex-end"
        return content_anchor(position, self.wraps_reversed)


def is_column(style: Style) -> bool:
    return style.box_orient == "vertical" if _is_legacy(style) else style.flex_direction.startswith("column")


def content_anchor(position: str, is_reversed: bool) -> float:
    """The anchor of an alignment keyword, along an axis whose `flex-start` may be at the end."""
    if position == "start":
        return 0.0
    if position == "end":
        return 1.0
    if position in ("center", "anchor-center", "space-around", "space-evenly"):
        return 0.5
    return 1.0 if (position == "flex-end") != is_reversed else 0.0


def _is_legacy(style: Style) -> bool:
    return style.display.startswith("-webkit")


def _order(box: Box) -> int:
    return box.style.order


def _ordinal_group(box: Box) -> int:
    return box.style.box_ordinal_group
