"""Segmenting a page, and the blocks that result."""

from collections.abc import Iterator
from functools import cached_property

import vips
from layoutlite import Node, Page, read_text
from layoutlite.garbage import collection_paused
from vips.analysis.features import Features, Role
from vips.analysis.meaning import Meaning, Region
from vips.segmentation.fitted import Fitted, shipped_weights
from vips.segmentation.published import Published
from vips.segmentation.separators import Separator
from vips.segmentation.settings import DEFAULT_PDOC, HIGHEST_DOC, LOWEST_DOC, Rules, Settings
from vips.segmentation.structure import Segment
from vips.segmentation.visual import outermost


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
        self.page = segment.method.page.source
        """The page that it is part of, as it was segmented."""
        self.is_overlay: bool = segment.members[0].is_overlay or (parent is not None and parent.is_overlay)
        """Whether it is, or is in, something that lies over the page, such as a cookie notice."""
        self._meaning: Meaning = Meaning(segment.method.page.root) if parent is None else parent._meaning

    def __repr__(self) -> str:
        return f"<Block {self.id} DoC {self.doc}>"

    def _repr_png_(self) -> bytes:
        return vips.picture(self)._repr_png_()

    @cached_property
    def children(self) -> "list[Block]":
        """None if its DoC is above the PDoC."""
        segments = self.segment.children if self.doc <= self.pdoc else []
        prefix = self.id if self.parent is None else f"{self.id}_"
        return [Block(segment, f"{prefix}{number}", self.pdoc, self) for number, segment in enumerate(segments, 1)]

    @property
    def separators(self) -> list[Separator]:
        """The first parts the first child from the second, and so on. Overlays have none."""
        return self.segment.separators if self.children else []

    @cached_property
    def nodes(self) -> list[Node]:
        """The outermost nodes that it consists of, in document order."""
        if self.parent is None:
            return [self.page.root]
        return [visual.node for visual in outermost(self.segment.members)]

    @cached_property
    def text(self) -> str:
        return read_text(self.nodes)

    @cached_property
    def role(self) -> Role:
        """`navigation`, `information` or `interaction`."""
        return self._meaning.role(self.segment.members)

    @cached_property
    def region(self) -> Region:
        """`header`, `footer`, `left`, `right` or `main`."""
        return self._meaning.region(self.segment.members)

    @cached_property
    def features(self) -> Features:
        """What the published method for roles reads; `features.published_role()` is its verdict."""
        return self._meaning.features(self.segment.members, bool(self.children))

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


@collection_paused()
def segment(page: Page, pdoc: int = DEFAULT_PDOC, settings: Settings | None = None, rules: Rules = "default") -> Block:
    """The tree of a page's blocks. A page that is hidden until a script runs is taken as the script would show it.

    :param pdoc: from 1 to 10. A higher one gives finer leaves, which refine those of a lower.
    :param rules: "published" gives the method of 2003.
    """
    if not LOWEST_DOC <= pdoc <= HIGHEST_DOC:
        raise ValueError(f"pdoc must be from {LOWEST_DOC} to {HIGHEST_DOC}, not {pdoc}")
    if rules not in ("default", "published"):
        raise ValueError(f'rules must be "default" or "published", not {rules!r}')
    page, settings = page.revealed(), settings or Settings()
    method = Published(page, settings) if rules == "published" else Fitted(page, settings, shipped_weights())
    return Block(Segment.of_page(method), "VB", pdoc, None)
