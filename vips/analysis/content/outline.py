"""A page's visible text as paragraphs, and the tree of the elements that hold them."""

import re
from typing import Final

from layoutlite import Gap, Node, Page, Run, join_runs, read_runs
from vips.analysis.typography import HEADINGS

IDEOGRAPHS: Final = "\u3040-\u30ff\u3400-\u9fff"
"""With kana: the scripts that put no space between words."""
DENSE_SCRIPTS: Final = re.compile(f"[{IDEOGRAPHS}\uac00-\ud7af]+")
"""Of these and Hangul, one character says about as much as three letters."""
INSETS: Final = frozenset({"blockquote", "pre", "table"})
LABEL_SIZE: Final = 30
LABEL_WORTH: Final = 0.2
"""The first letters of a paragraph count for little as prose, since any label has as many."""


class Part:
    """An element with visible text in it."""

    __slots__ = (
        "node", "tag", "parent", "children", "in_link", "start", "end", "size", "linked", "inset", "kind", "prose",
        "density", "_outer_block", "_outer_heading",
    )  # fmt: skip

    def __init__(self, node: Node, parent: "Part | None", start: int) -> None:
        self.node = node
        self.tag = node.tag
        self.parent = parent
        self.children: list[Part] = []
        is_inline = node.computed.display in ("inline", "contents")
        self._outer_block: Part | None = parent.block if parent is not None and is_inline else None
        self._outer_heading: Part | None = parent and parent.heading
        self.in_link: bool = (parent is not None and parent.in_link) or (node.tag == "a" and self._is_link())
        self.start = self.end = start
        """The range of the page's runs that it holds."""
        self.size = 0
        """The amount of its text, in letters."""
        self.linked = 0
        self.inset = 0
        """The amount in quotations, listings and tables."""
        self.kind = ""
        """What sort of furniture it seems to be, if any."""
        self.prose = 0.0
        """The amount of running text in it, outside any furniture in it."""
        self.density = 0.0
        """The same, but counting less the deeper it lies."""

    @property
    def block(self) -> "Part":
        """Itself, or if it is inline, the nearest around it that is not."""
        return self._outer_block or self

    @property
    def heading(self) -> "Part | None":
        """The heading that it is or is in."""
        return self if self.tag in HEADINGS else self._outer_heading

    def holds(self, other: "Part | None") -> bool:
        return other is not None and self.start <= other.start and other.end <= self.end

    def _is_link(self) -> bool:
        """A heading's link to itself does not count."""
        target = self.node.attributes.get("href")
        return target is not None and not (self.heading is not None and target.startswith("#"))


class Paragraph:
    """The text from one edge of a block, or one blank line, to the next."""

    __slots__ = ("part", "start", "end", "size", "linked")

    def __init__(self, part: Part, start: int) -> None:
        self.part = part
        """The innermost that holds all of it."""
        self.start = self.end = start
        self.size = 0
        self.linked = 0

    @property
    def prose(self) -> float:
        """The amount of running text: what lies outside links and headings, beyond the length of a label."""
        plain = self.size - self.linked
        if plain == 0 or self.part.heading is not None:
            return 0.0
        return (max(0, plain - LABEL_SIZE) + LABEL_WORTH * min(plain, LABEL_SIZE)) * plain / self.size


class Outline:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.root = Part(page.root, None, 0)
        self.parts = {page.root: self.root}
        """Each before those in it."""
        self.runs = read_runs([page.root])
        self.paragraphs: list[Paragraph] = []
        self.part_of: list[Part] = []
        """By the index of a run, as is `paragraph_of`."""
        self.paragraph_of: list[Paragraph] = []
        for index, run in enumerate(self.runs):
            self._add(run, index)
        self._total_up()

    def __del__(self) -> None:
        for part in self.parts.values():
            part.children.clear()

    def text_of(self, span: Part | Paragraph) -> str:
        return join_runs(self.runs[span.start : span.end])

    def is_one_paragraph(self, part: Part) -> bool:
        return self.paragraph_of[part.start] is self.paragraph_of[part.end - 1]

    def paragraphs_in(self, part: Part) -> list[Paragraph]:
        return list(dict.fromkeys(self.paragraph_of[part.start : part.end]))

    def _add(self, run: Run, index: int) -> None:
        part = self._part_around(run.node, index)
        if run.gap == Gap.PARAGRAPH or not self.paragraphs:
            self.paragraphs.append(Paragraph(part, index))
        paragraph = self.paragraphs[-1]
        self.part_of.append(part)
        self.paragraph_of.append(paragraph)
        size = _size_of(run.text)
        part.end = paragraph.end = index + 1
        part.size += size
        paragraph.size += size
        if part.in_link:
            part.linked += size
            paragraph.linked += size

    def _part_around(self, node: Node, start: int) -> Part:
        element = node.parent or self.root.node
        part = self.parts.get(element)
        if part is None:
            parent = self._part_around(element, start)
            part = self.parts[element] = Part(element, parent, start)
            parent.children.append(part)
        return part

    def _total_up(self) -> None:
        for part in reversed(self.parts.values()):
            if part.tag in INSETS:
                part.inset = part.size
            if (parent := part.parent) is not None:
                parent.size += part.size
                parent.linked += part.linked
                parent.inset += part.inset
                parent.end = max(parent.end, part.end)
        for paragraph in self.paragraphs:
            while paragraph.part.end < paragraph.end and paragraph.part.parent is not None:
                paragraph.part = paragraph.part.parent


def _size_of(text: str) -> int:
    size = len(text.strip())
    return size if text.isascii() else size + 2 * sum(map(len, DENSE_SCRIPTS.findall(text)))
