"""Segmenting a page, and the blocks that result."""

from collections.abc import Iterator
from functools import cached_property
from weakref import ref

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


class _Facts:
    """What has been found out about a block. It leads only to the facts of its children, and so forms no cycle."""

    def __init__(self, segment: Segment, name: str, pdoc: int, parent: "_Facts | None") -> None:
        self.segment = segment
        self.name = name
        self.pdoc = pdoc
        self.is_root = parent is None
        self.meaning: Meaning = Meaning(segment.method.page.root) if parent is None else parent.meaning
        self.block: ref[Block] | None = None

    @cached_property
    def children(self) -> "list[_Facts]":
        segments = self.segment.children if self.segment.doc <= self.pdoc else []
        prefix = self.name if self.is_root else f"{self.name}_"
        return [_Facts(segment, f"{prefix}{number}", self.pdoc, self) for number, segment in enumerate(segments, 1)]

    @cached_property
    def nodes(self) -> list[Node]:
        if self.is_root:
            return [self.segment.method.page.source.root]
        return [visual.node for visual in outermost(self.segment.members)]

    @cached_property
    def text(self) -> str:
        return read_text(self.nodes)

    @cached_property
    def role(self) -> Role:
        return self.meaning.role(self.segment.members)

    @cached_property
    def region(self) -> Region:
        return self.meaning.region(self.segment.members)

    @cached_property
    def features(self) -> Features:
        return self.meaning.features(self.segment.members, bool(self.children))


class Block:
    """A part of a page that a reader sees as one. A tree has one object for each at a time, so `is` compares them."""

    def __init__(self, facts: _Facts, parent: "Block | None") -> None:
        segment = facts.segment
        self.id = facts.name
        """Its path in the tree: `VB` for the page, then `VB2`, `VB2_1` and so on."""
        self.doc = segment.doc
        """Its degree of coherence, from 1 to 10, and never below its parent's."""
        self.rect = segment.rect
        self.parent = parent
        self.segment = segment
        self.pdoc = facts.pdoc
        self.page = segment.method.page.source
        """The page that it is part of, as it was segmented."""
        self.is_overlay: bool = segment.members[0].is_overlay or (parent is not None and parent.is_overlay)
        """Whether it is, or is in, something that lies over the page, such as a cookie notice."""
        self._facts = facts
        facts.block = ref(self)

    @staticmethod
    def root_of(segment: Segment, pdoc: int) -> "Block":
        """The tree of blocks that a page's segments make at a PDoC."""
        tree = [_Facts(segment, "VB", pdoc, None)]
        for facts in tree:  # grown now, while the collector is paused
            tree += facts.children
        return Block(tree[0], None)

    def __repr__(self) -> str:
        return f"<Block {self.id} DoC {self.doc}>"

    def _repr_png_(self) -> bytes:
        return vips.picture(self)._repr_png_()

    @property
    def children(self) -> "list[Block]":
        """Empty if its DoC is above the PDoC."""
        return [(facts.block and facts.block()) or Block(facts, self) for facts in self._facts.children]

    @property
    def separators(self) -> list[Separator]:
        """The first parts the first child from the second, and so on. Overlays have none."""
        return self.segment.separators if self._facts.children else []

    @property
    def nodes(self) -> list[Node]:
        """The outermost nodes that it consists of, in document order."""
        return self._facts.nodes

    @property
    def text(self) -> str:
        return self._facts.text

    @property
    def role(self) -> Role:
        """`navigation`, `information` or `interaction`."""
        return self._facts.role

    @property
    def region(self) -> Region:
        """`header`, `footer`, `left`, `right` or `main`."""
        return self._facts.region

    @property
    def features(self) -> Features:
        """What the published method for roles reads; `features.published_role()` is its verdict."""
        return self._facts.features

    def walk(self) -> "Iterator[Block]":
        """Itself and all blocks in it, each before its children."""
        stack = [self]
        while stack:
            block = stack.pop()
            yield block
            stack += reversed(block.children)

    def leaves(self) -> "Iterator[Block]":
        """Every visible text and replaced element is in exactly one of them."""
        return (block for block in self.walk() if not block._facts.children)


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
    return Block.root_of(Segment.of_page(method), pdoc)
