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
OPENING: Final = "([{“‘«（「『"
CLOSING: Final = ")]}”’».,;:!?）」』、。，،"
REORDERING: Final = frozenset({"flex", "inline-flex", "grid", "inline-grid"})
WORD_SPACE: Final = 2.0
"""Boxes that are more pixels apart than this hold separate words."""


class Gap:
    """What can part one text from the next, from least to most."""

    NONE: Final = 0
    SPACE: Final = 1
    LINE: Final = 2
    """One `br`."""
    PARAGRAPH: Final = 3
    """The edge of a block, or a blank line."""


class Run:
    """The visible characters of one text node, and what parts them from the text before."""

    __slots__ = ("node", "text", "gap")

    def __init__(self, node: "Node", text: str, gap: int) -> None:
        self.node = node
        self.text = text
        self.gap = gap


def read_text(nodes: "Iterable[Node]") -> str:
    """The visible text of some nodes in turn, in the case in which it was written.

    Each block and `br` starts a line, and boxes that stand apart on a line are parted by a space. White space is
    collapsed unless the style preserves it. Generated content, ruby annotations and the labels inside controls are
    left out.
    """
    return join_runs(read_runs(nodes))


def read_runs(nodes: "Iterable[Node]") -> list[Run]:
    """What `read_text` is made of, for those who choose among the text or mark it up."""
    reader = _Reader()
    previous: Node | None = None
    for node in nodes:
        if previous is not None:
            reader.part(_gap_between(previous, node))
        reader.read(node, node.computed)
        previous = node
    return reader.runs


def join_runs(runs: Iterable[Run]) -> str:
    pieces: list[str] = []
    for run in runs:
        if run.gap != Gap.NONE and pieces and not pieces[-1].endswith("\n"):
            pieces.append(" " if run.gap == Gap.SPACE else "\n")
        pieces.append(run.text)
    return "".join(pieces).strip("\n")


class _Reader:
    def __init__(self) -> None:
        self.runs: list[Run] = []
        self._gap = Gap.NONE
        """What will part the next text from the last."""
        self._is_padded = False
        """Whether a margin or padding lies between them, which parts words but not a word from its punctuation."""

    def part(self, gap: int) -> None:
        if gap > self._gap:
            self._gap = gap

    def read(self, node: "Node", style: Style) -> None:
        tag = node.tag
        if tag == "#text":
            self._read_text_node(node, style.white_space_collapse)
        elif style.display == "none" or style.display == "ruby-text":
            return
        elif tag == "br":
            self._gap = Gap.LINE if self._gap < Gap.LINE else Gap.PARAGRAPH
        elif node.is_replaced and tag != "iframe" and tag != "frame":
            self.part(max(Gap.SPACE, _gap_around(style)))
        elif style.display == "inline":
            self._read_inline(node, style)
        elif _is_initial(node, style):
            self._read_children(node, style)
        else:
            gap = _gap_around(style)
            self.part(gap)
            self._read_children(node, style)
            self.part(gap)

    def _read_inline(self, node: "Node", style: Style) -> None:
        left = style.margin_left.px + style.padding_left.px > WORD_SPACE
        right = style.margin_right.px + style.padding_right.px > WORD_SPACE
        self._is_padded |= left if style.direction == "ltr" else right
        self._read_children(node, style)
        self._is_padded |= right if style.direction == "ltr" else left

    def _read_children(self, node: "Node", style: Style) -> None:
        for child in _in_reading_order(node.children, style):
            self.read(child, style if child.tag == "#text" else child.computed)

    def _read_text_node(self, node: "Node", collapse: str) -> None:
        text = node.text
        if collapse == "collapse" and text.isspace():
            self.part(Gap.SPACE)
        elif not node.visible:
            self._pass_over(node, text, collapse)
        elif collapse == "collapse" or collapse == "preserve-breaks":
            if "  " in text or not text.isprintable():
                text = (SPACES if collapse == "collapse" else SPACES_IN_LINE).sub(" ", text)
            self.part(Gap.SPACE if text.startswith(" ") else Gap.NONE)
            self._write(node, text.strip(" ").replace(" \n", "\n").replace("\n ", "\n"))
            self.part(Gap.SPACE if text.endswith(" ") else Gap.NONE)
        else:
            self._write(node, text)

    def _pass_over(self, node: "Node", text: str, collapse: str) -> None:
        """Text that takes no room: hidden words leave a space, and the newlines between a listing's tokens stay."""
        if collapse != "collapse" and "\n" in text and text.isspace():
            if self._gap < Gap.LINE and self.runs and self.runs[-1].node.computed.white_space_collapse != "collapse":
                self._write(node, text)
            else:
                self.part(Gap.LINE)
        elif UNSEEN.sub("", text):
            self.part(Gap.SPACE)

    def _write(self, node: "Node", text: str) -> None:
        if not text.isascii():
            text = UNSEEN.sub("", text)
        if text:
            if self._is_padded and self.runs and text[0] not in CLOSING and self.runs[-1].text[-1] not in OPENING:
                self.part(Gap.SPACE)
            self.runs.append(Run(node, text, self._gap))
            self._gap = Gap.NONE
            self._is_padded = False


def _in_reading_order(children: "list[Node]", style: Style) -> "list[Node]":
    """The order of the source, unless a flex or grid container shows them in another."""
    if style.display not in REORDERING or len(children) < 2:
        return children
    ordered = sorted(children, key=_order)
    return ordered[::-1] if style.flex_direction.endswith("reverse") and style.display.endswith("flex") else ordered


def _order(node: "Node") -> int:
    return 0 if node.tag == "#text" else node.computed.order


def _is_initial(node: "Node", style: Style) -> bool:
    """A drop capital: a floated letter, perhaps after a quotation mark, that begins the word beside it."""
    if not style.was_inline or style.float_side == "none" or node.tag == "a":
        return False
    children = node.children
    if len(children) != 1 or children[0].tag != "#text":
        return False
    letter = children[0].text.lstrip("\"'“‘«")
    return len(letter) == 1 and letter.isupper()


def _gap_around(style: Style) -> int:
    display = style.display
    if display == "contents" or display == "ruby":
        return Gap.NONE
    return Gap.SPACE if display == "table-cell" or "inline" in display else Gap.PARAGRAPH


def _gap_between(first: "Node", second: "Node") -> int:
    """Of two nodes with others between them, whose white space and blocks are not read."""
    before, after = first.rects[-1:], second.rects[:1]
    if not before or not after:
        return Gap.SPACE
    if _block_of(first) is not _block_of(second):
        return Gap.PARAGRAPH if after[0].y >= before[0].bottom - 1 else Gap.SPACE
    touch = abs(after[0].x - before[0].right) < 1 or abs(before[0].x - after[0].right) < 1
    return Gap.NONE if touch and after[0].y < before[0].bottom else Gap.SPACE


def _block_of(node: "Node") -> "Node | None":
    outer = node.parent
    while outer is not None and outer.computed.display in ("inline", "contents"):
        outer = outer.parent
    return outer
