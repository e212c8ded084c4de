"""What one line is made of while it is being laid out."""

import math

from layoutlite.boxes.tree import Box
from layoutlite.layout.context import Context
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.inline.runs import Inline, OpenRun, Run, TextRun


class Span:
    """An inline box on one line, or an atomic inline: something with a baseline to align."""

    __slots__ = ("inline", "parent", "above", "below", "shift", "baseline", "waiting")

    def __init__(self, inline: Inline, parent: "Span | None") -> None:
        self.inline = inline
        self.parent = parent
        self.above = -math.inf
        """How far it and its descendants reach from its baseline; infinitely little while there is nothing in it."""
        self.below = -math.inf
        self.shift = 0.0
        """How far its baseline is below its parent's."""
        self.baseline = 0.0
        """From the top of the line."""
        self.waiting: list[tuple[Span, str]] | None = None
        """The descendants that are aligned once its extent is known, with their `vertical-align`."""

    def include(self, above: float, below: float) -> None:
        if above > self.above:
            self.above = above
        if below > self.below:
            self.below = below

    def is_empty(self) -> bool:
        return self.above == -math.inf


class Piece:
    """The part of a run that is on one line. Its width includes any margins."""

    __slots__ = (
        "run",
        "start",
        "end",
        "width",
        "level",
        "is_hyphenated",
        "is_deferred",
        "fragment",
        "span",
        "x",
        "top",
    )

    def __init__(self, run: Run, start: int, end: int, width: float) -> None:
        self.run = run
        self.start = start
        self.end = end
        self.width = width
        self.level = run.level
        self.is_hyphenated = False
        self.is_deferred = False
        """Whether it is a float that goes below the line."""
        self.fragment: BoxFragment | None = None
        """Of an atomic inline, or of a float that fits beside the line."""
        self.span: Span | None = None
        """The box that it is in; for a tag, the box that it opens or closes."""
        self.x = 0.0
        self.top = 0.0
        """The top border edge of an atomic inline, from the top of the line."""


class Side(Piece):
    """A tag that is not in the source: the side where a box is cut by the end of a line or by reordering."""

    __slots__ = ()


class BrokenLine:
    __slots__ = ("pieces", "width", "hanging", "is_last", "break_box", "next_index", "next_offset")

    def __init__(self, pieces: list[Piece], next_index: int, next_offset: int, is_last: bool) -> None:
        self.pieces = pieces
        self.width = 0.0
        """Of all pieces, hanging spaces included."""
        self.hanging = 0.0
        self.is_last = is_last
        """Whether the paragraph ends or a forced break follows."""
        self.break_box: Box | None = None
        """The `br` that ends it."""
        self.next_index = next_index
        self.next_offset = next_offset


def tag_width(context: Context, tag: Run, percent_width: float) -> float:
    """The margin, border and padding on the side of an inline box that a tag stands for."""
    inline = tag.inline
    if inline.is_culled:
        return 0.0
    edges = context.edges(inline.style, percent_width)
    if isinstance(tag, OpenRun) == (inline.style.direction == "ltr"):
        return edges.margin.left + edges.inset.left
    return edges.margin.right + edges.inset.right


def cloned_width(context: Context, inline: Inline, tag: type[Run], percent_width: float) -> float:
    """The edges that this box and those around it repeat on one side of a line (`box-decoration-break: clone`)."""
    width = 0.0
    cloning = inline.cloning()
    while cloning is not None and cloning.parent is not None:
        width += tag_width(context, tag(cloning, ""), percent_width)
        cloning = cloning.parent.cloning()
    return width


def text_piece(run: TextRun, start: int, end: int) -> Piece:
    return Piece(run, start, end, run.width if end - start == len(run.text) else run.width_between(start, end))
