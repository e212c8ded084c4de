"""The fragments of a line whose pieces are aligned and in visual order."""

from layoutlite.geometry import Rect
from layoutlite.layout.edges import NO_BOX_EDGES, BoxEdges, Edges
from layoutlite.layout.flow import Container
from layoutlite.layout.fragments import BoxFragment, Placed, TextFragment, Wrapper
from layoutlite.layout.inline.pieces import Piece, Side
from layoutlite.layout.inline.runs import HYPHEN, AnnotationRun, AtomicRun, BreakRun, CloseRun, Inline, OpenRun, TextRun
from layoutlite.layout.sizing import relative_shift


class _Part:
    """The line, or a part of an inline box whose right side is not yet reached. Its corner is relative to the line."""

    __slots__ = ("x", "y", "outer", "edges", "has_left_edge", "children", "sticks_out")

    def __init__(self, x: float, y: float, outer: "_Part | None", edges: BoxEdges, has_left_edge: bool) -> None:
        self.x = x
        self.y = y
        self.outer = outer
        self.edges = edges
        self.has_left_edge = has_left_edge
        self.children: list[Placed] = []
        self.sticks_out = False
        """Whether some child may reach beyond its content area."""

    def add(self, x: float, y: float, fragment: BoxFragment | TextFragment) -> None:
        self.children.append(Placed(x - self.x, y - self.y, fragment))


def assemble(container: Container, pieces: list[Piece], is_phantom: bool) -> list[Placed]:
    """The children of a line, on which each piece learns its `x`. The boxes of a phantom line have no height."""
    part = line = _Part(0.0, 0.0, None, NO_BOX_EDGES, False)
    x = 0.0
    for piece in pieces:
        run = piece.run
        piece.x = x
        baseline = 0.0 if piece.span is None else piece.span.baseline
        if isinstance(run, TextRun):
            if piece.end > piece.start:
                part.add(x, baseline - run.strut.ascent, _text_fragment(run, piece))
        elif isinstance(run, OpenRun):
            part = _open(container, piece, part, baseline, is_phantom)
        elif isinstance(run, CloseRun):
            outer = part.outer or line
            _close(container, piece, part, outer, is_phantom)
            part = outer
        elif isinstance(run, AtomicRun) and piece.fragment is not None:
            part.add(x + piece.fragment.edges.margin.left, piece.top, piece.fragment)
        elif isinstance(run, AnnotationRun) and piece.fragment is not None:
            base_left = x if piece.level % 2 else x - run.base_width
            part.add(base_left - run.overhang, piece.top, piece.fragment)
        elif isinstance(run, BreakRun) and run.box is not None:
            strut = run.inline.strut
            part.add(x, baseline - strut.ascent, BoxFragment(run.box, 0.0, strut.height, NO_BOX_EDGES, []))
        x += piece.width
    return line.children


def _text_fragment(run: TextRun, piece: Piece) -> TextFragment:
    text = run.text[piece.start : piece.end]
    if piece.is_hyphenated:
        text = text[:-1] + HYPHEN
    return TextFragment(piece.width, run.strut.height, run.item, text, piece.level % 2 == 1)


def _open(container: Container, tag: Piece, outer: _Part, baseline: float, is_phantom: bool) -> _Part:
    inline = tag.run.inline
    edges = NO_BOX_EDGES if inline.is_culled else container.context.edges(inline.style, container.frame.inner_width)
    has_edge = not isinstance(tag, Side)
    y = 0.0 if is_phantom else baseline - inline.strut.ascent - edges.inset.top
    return _Part(tag.x + edges.margin.left if has_edge else tag.x, y, outer, edges, has_edge)


def _close(container: Container, tag: Piece, part: _Part, outer: _Part, is_phantom: bool) -> None:
    inline, edges = tag.run.inline, part.edges
    has_edge = not isinstance(tag, Side)
    width = max(tag.x + (edges.inset.right if has_edge else 0.0) - part.x, 0.0)
    height = 0.0 if is_phantom else inline.strut.height + edges.inset.vertical
    if edges.inset.horizontal and not (has_edge and part.has_left_edge):
        edges = _sliced(edges, part.has_left_edge, has_edge)
    fragment = BoxFragment(inline.box, width, height, edges, part.children)
    if inline.holds:
        _shift(container, fragment)
    if inline.is_culled and part.sticks_out:
        _fit_to_children(fragment, part)
    if part.sticks_out or not inline.is_culled:
        outer.sticks_out = True
    outer.add(part.x, part.y, fragment)


def _fit_to_children(fragment: BoxFragment, part: _Part) -> None:
    rects = [_shifted_rect(child) for child in part.children if child.fragment.width and child.fragment.height]
    if not rects:
        return
    around = Rect.around(rects)
    fragment.width, fragment.height = around.width, around.height
    part.x += around.x
    part.y += around.y
    for child in part.children:
        child.x -= around.x
        child.y -= around.y


def _shifted_rect(placed: Placed) -> Rect:
    fragment = placed.fragment
    rect = Rect(placed.x, placed.y, fragment.width, fragment.height)
    return rect.moved(fragment.shift_x, fragment.shift_y) if isinstance(fragment, BoxFragment) else rect


def _sliced(edges: BoxEdges, has_left: bool, has_right: bool) -> BoxEdges:
    margin, border, padding = [
        Edges(sides.top, sides.right if has_right else 0.0, sides.bottom, sides.left if has_left else 0.0)
        for sides in (edges.margin, edges.border, edges.padding)
    ]
    return BoxEdges(margin, border, padding)


def _shift(container: Container, fragment: BoxFragment) -> None:
    frame = container.frame
    fragment.shift_x, fragment.shift_y = relative_shift(
        fragment.box.style, frame.inner_width, frame.percent_height, container.style.direction
    )


def wrap_out_of_flow(container: Container, placed: Placed, inline: Inline) -> Placed:
    """Put a float or a static position in the inline boxes that move, fade or contain it."""
    holder = inline.holder()
    while holder is not None:
        wrapper = Wrapper(holder.box, 0.0, 0.0, NO_BOX_EDGES, [placed])
        _shift(container, wrapper)
        placed = Placed(0.0, 0.0, wrapper)
        holder = None if holder.parent is None else holder.parent.holder()
    return placed


def wrap_block(container: Container, block: Placed, inline: Inline) -> Placed:
    """Each inline box around a block has a part that covers the anonymous box of that block."""
    inner = block.fragment
    while inline.parent is not None:
        inner = BoxFragment(inline.box, inner.width, inner.height, NO_BOX_EDGES, [Placed(0.0, 0.0, inner)])
        if inline.holds:
            _shift(container, inner)
        inline = inline.parent
    return Placed(block.x, block.y, inner)
