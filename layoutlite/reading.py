"""Text as a reader sees it."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from layoutlite.css.style import Style

if TYPE_CHECKING:
    from layoutlite.node import Node

SPACES: Final = re.compile(r"[ \t\n\r\f\xa0]+")
SPACES_IN_LINE: Final = re.compile(r"[ \t\r\f\xa0]+")
UNSEEN: Final = re.compile("[\xad\u200b\ufeff]")


def read_text(nodes: "Iterable[Node]") -> str:
    """The visible text of some nodes in turn, in the case in which it was written.

    Each block and `br` starts a line, and boxes that stand apart on a line are parted by a space. White space is
    collapsed unless the style preserves it. Generated content, and the labels inside controls, are left out.
    """
    reader = _Reader()
    previous: Node | None = None
    for node in nodes:
        if previous is not None:
            reader.part(_gap_between(previous, node))
        reader.read(node)
        previous = node
    return "".join(reader.pieces).strip("\n")


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._gap = ""
        """What will part the next text from the last."""

    def part(self, gap: str) -> None:
        if gap and self._gap != "\n":
            self._gap = gap

    def read(self, node: "Node") -> None:
        if node.tag == "#text":
            self._read_text_node(node)
            return
        style = node.computed
        if style.display == "none":
            return
        gap = _gap_around(node, style)
        self.part(gap)
        if not node.is_replaced or node.tag in ("iframe", "frame"):
            for child in node.children:
                self.read(child)
        self.part(gap)

    def _read_text_node(self, node: "Node") -> None:
        text = node.text
        collapse = node.computed.white_space_collapse
        if collapse == "collapse" and text.isspace():
            self.part(" ")
        elif not node.visible:
            self.part("\n" if collapse != "collapse" and "\n" in text and text.isspace() else " ")
        elif collapse == "collapse" or collapse == "preserve-breaks":
            text = (SPACES if collapse == "collapse" else SPACES_IN_LINE).sub(" ", text)
            self.part(" " if text.startswith(" ") else "")
            self._write(text.strip(" ").replace(" \n", "\n").replace("\n ", "\n"))
            self.part(" " if text.endswith(" ") else "")
        else:
            self._write(text)

    def _write(self, text: str) -> None:
        if not text.isascii():
            text = UNSEEN.sub("", text)
        if text:
            if self.pieces and not self.pieces[-1].endswith("\n"):
                self.pieces.append(self._gap)
            self.pieces.append(text)
            self._gap = ""


def _gap_around(node: "Node", style: Style) -> str:
    display = style.display
    if node.tag == "br":
        return "\n"
    if display == "inline":
        edges = (style.margin_left, style.margin_right, style.padding_left, style.padding_right)
        return " " if node.is_replaced or any(edge.px > 2 for edge in edges) else ""
    if display == "contents" or display.startswith("ruby"):
        return ""
    return " " if display == "table-cell" or "inline" in display else "\n"


def _gap_between(first: "Node", second: "Node") -> str:
    """Of two nodes with others between them, whose white space and blocks are not read."""
    before, after = first.rects[-1:], second.rects[:1]
    if not before or not after:
        return " "
    if after[0].y >= before[0].bottom - 1 and _block_of(first) is not _block_of(second):
        return "\n"
    touch = abs(after[0].x - before[0].right) < 1 or abs(before[0].x - after[0].right) < 1
    return "" if touch and after[0].y < before[0].bottom and _block_of(first) is _block_of(second) else " "


def _block_of(node: "Node") -> "Node | None":
    return next((outer for outer in node.ancestors() if outer.computed.display not in ("inline", "contents")), None)
