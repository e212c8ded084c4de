"""Segmenting a page, and the blocks that result."""

from collections.abc import Iterator
from functools import cached_property

from layoutlite import Node, Page, read_text
from vips.segmentation.rules import published_rules
from vips.segmentation.separators import PUBLISHED_CUES, Separator
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC, Settings
from vips.segmentation.structure import Method, Segment
from vips.segmentation.visual import VisualPage, outermost


class Block:
    """A part of a page that a reader sees as one."""

    def __init__(self, segment: Segment, name: str, pdoc: int, parent: "Block | None") -> None:
        self.id = name
        """Its path in the tree: `VB` for the page, then `VB2`, `VB2_1` and so on."""
        self.doc = segment.doc
        """Its degree of coherence, from 1 to 10, and never below its parent's."""
        self.rect = segment.rect
        self.parent = parent
        self.segment = segment
        self.pdoc = pdoc

    def __repr__(self) -> str:
        return f"<Block {self.id} DoC {self.doc}>"

    @cached_property
    def children(self) -> "list[Block]":
        """None if its DoC is above the PDoC."""
        segments = self.segment.children if self.doc <= self.pdoc else []
        prefix = self.id if self.parent is None else f"{self.id}_"
        return [Block(segment, f"{prefix}{number}", self.pdoc, self) for number, segment in enumerate(segments, 1)]

    @property
    def separators(self) -> list[Separator]:
        """The first parts the first child from the second, and so on. Children that overlap have none."""
        return self.segment.separators if self.children else []

    @cached_property
    def nodes(self) -> list[Node]:
        """The outermost nodes that it consists of, in document order."""
        return [visual.node for visual in outermost(self.segment.members)]

    @cached_property
    def text(self) -> str:
        return read_text(self.nodes)

    def walk(self) -> "Iterator[Block]":
        """Itself and all blocks in it, each before its children."""
        stack = [self]
        while stack:
            block = stack.pop()
            yield block
            stack += reversed(block.children)

    def leaves(self) -> "Iterator[Block]":
        """Every visible text and replaced element is in exactly one of them."""
        return (block for block in self.walk() if not block.children)


def segment(page: Page, pdoc: int = DEFAULT_PDOC, settings: Settings | None = None) -> Block:
    """The tree of a page's blocks. A higher `pdoc`, from 1 to 10, gives finer leaves that refine those of a lower."""
    if not LOWEST_DOC <= pdoc <= HIGHEST_DOC:
        raise ValueError(f"pdoc must be from {LOWEST_DOC} to {HIGHEST_DOC}, not {pdoc}")
    method = Method(published_rules, PUBLISHED_CUES, settings or Settings())
    return Block(Segment.of_page(VisualPage(page), method), "VB", pdoc, None)
