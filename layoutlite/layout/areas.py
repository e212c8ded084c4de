"""Fragments at their places on the page, and what their ancestors do to them."""

from typing import Final

from layoutlite.boxes.tree import InlineBox
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO
from layoutlite.geometry import MAX_LENGTH, Rect, intersection, make_rect
from layoutlite.layout.fragments import BoxFragment, Fragment
from layoutlite.layout.transforms import Matrix, transform_of

PAGE: Final = Rect(0.0, 0.0, MAX_LENGTH, MAX_LENGTH)
"""A reader can scroll right and down, but not left or up."""
NOWHERE: Final = Rect(0.0, 0.0, 0.0, 0.0)


class Scope:
    """What a subtree inherits from the boxes around it. Most boxes add nothing, and pass theirs on."""

    __slots__ = ("matrix", "clip", "mask", "absolute", "fixed", "scroller")

    def __init__(self, matrix: Matrix | None, mask: Rect) -> None:
        self.matrix = matrix
        self.clip = PAGE
        """What hidden overflow leaves in sight. A positioned box escapes the clips inside its containing block."""
        self.mask = mask
        """What `clip`, `clip-path` and `opacity` leave in sight, which nothing escapes."""
        self.absolute: Area | None = None
        """The containing block of absolute boxes; None for the initial one."""
        self.fixed: Area | None = None
        self.scroller: Area | None = None

    def copy(self) -> "Scope":
        copy = Scope(self.matrix, self.mask)
        copy.clip, copy.absolute, copy.fixed, copy.scroller = self.clip, self.absolute, self.fixed, self.scroller
        return copy

    def on_page(self, rect: Rect) -> Rect:
        return rect if self.matrix is None else self.matrix.bounds(rect)

    def in_sight(self, rect: Rect) -> Rect | None:
        """The part of a rectangle of the page that a reader can see or scroll to."""
        seen = intersection(rect, self.clip)
        return seen if seen is None or self.mask is PAGE else intersection(seen, self.mask)


class Area:
    """A box's or a text's fragment at its place, which is given before any transform."""

    __slots__ = ("fragment", "x", "y", "container", "scope", "inner_scope", "children")

    def __init__(self, fragment: Fragment, x: float, y: float, container: "Area | None", scope: Scope) -> None:
        self.fragment = fragment
        self.x = x
        self.y = y
        self.container = container
        """The area that it was laid out in: the nearest around it that is not inline."""
        self.scope = scope
        self.inner_scope = scope
        self.children: list[Area] = NO_AREAS
        """In tree order, with positioned boxes at their static positions."""

    def border_box(self) -> Rect:
        return make_rect(self.x, self.y, self.fragment.width, self.fragment.height)

    def padding_box(self) -> Rect:
        assert isinstance(self.fragment, BoxFragment)
        return self.fragment.edges.border.inside(self.border_box())

    def content_box(self) -> Rect:
        assert isinstance(self.fragment, BoxFragment)
        return self.fragment.edges.inset.inside(self.border_box())

    def rect(self) -> Rect:
        """The border box as it appears on the page."""
        return self.scope.on_page(self.border_box())

    def unlink(self) -> None:
        """Undo the links between it and its descendants, which form cycles."""
        pending = [self]
        while pending:
            area = pending.pop()
            pending += area.children
            area.children.clear()
            area.inner_scope = area.scope


NO_AREAS: Final[list[Area]] = []


def page_scope() -> Scope:
    return Scope(None, PAGE)


def frame_scope(frame: Area) -> Scope:
    """The scope of the document in a frame, which a reader can scroll if the frame is in sight."""
    content = frame.content_box()
    matrix = Matrix(e=content.x, f=content.y)
    if frame.scope.matrix is not None:
        matrix = frame.scope.matrix.after(matrix)
    is_shown = isinstance(frame.fragment, BoxFragment) and frame.fragment.box.style.visibility == "visible"
    seen = frame.scope.in_sight(frame.scope.on_page(content)) if is_shown else None
    return Scope(matrix, NOWHERE if seen is None else Rect(seen.x, seen.y, MAX_LENGTH, MAX_LENGTH))


def enter_scope(area: Area, fragment: BoxFragment) -> None:
    """Work out what a box does to itself and to its content."""
    box, style = fragment.box, fragment.box.style
    is_inline = isinstance(box, InlineBox)
    contains_fixed = style.contains_fixed and not is_inline
    if contains_fixed or style.opacity == 0.0 or style.clip is not None or style.clip_path is not None:
        own = area.scope = area.inner_scope = area.scope.copy()
        matrix = None if is_inline else transform_of(style, area.border_box())
        if matrix is not None:
            own.matrix = matrix if own.matrix is None else own.matrix.after(matrix)
        own.mask = _masked(own, style, area.border_box())
    clips = (
        style.overflow_x != "visible" or style.overflow_y != "visible" or "paint" in style.contain
    ) and not is_inline
    if style.position == "static" and not contains_fixed and not clips:
        return
    inner = area.inner_scope = area.scope.copy()
    if style.position != "static" or contains_fixed:
        inner.absolute = area
    if contains_fixed:
        inner.fixed = area
    if clips and (box.element is None or box.element.tag != "body"):  # a body that clips is there to be scrolled
        inner.clip = _clipped(inner.clip, style, inner.on_page(area.padding_box()))
    if clips and style.is_scroll_container():
        inner.scroller = area


def _clipped(clip: Rect, style: Style, edge: Rect) -> Rect:
    """Content that a reader can scroll to stays in sight."""
    x, y, width, height = clip
    if style.overflow_x in ("hidden", "clip") or (style.overflow_x == "visible" and "paint" in style.contain):
        x, width = edge.x, edge.width
    if style.overflow_y in ("hidden", "clip") or (style.overflow_y == "visible" and "paint" in style.contain):
        y, height = edge.y, edge.height
    return clip.intersection(Rect(x, y, width, height)) or NOWHERE


def _masked(scope: Scope, style: Style, border_box: Rect) -> Rect:
    if style.opacity == 0.0:
        return NOWHERE
    mask = scope.mask
    for shape in clip_shapes(style, border_box):
        mask = mask.intersection(scope.on_page(shape)) or NOWHERE
    return mask


def clip_shapes(style: Style, border_box: Rect) -> list[Rect]:
    """The rectangles to which `clip` and `clip-path` confine a box."""
    x, y, width, height = border_box
    edges = []
    if style.clip is not None and style.is_out_of_flow():
        top, right, bottom, left = style.clip
        edges.append(
            (left.fixed, top.fixed, width if right is AUTO else right.fixed, height if bottom is AUTO else bottom.fixed)
        )
    if style.clip_path is not None:
        top, right, bottom, left = style.clip_path
        edges.append(
            (left.resolve(width), top.resolve(height), width - right.resolve(width), height - bottom.resolve(height))
        )
    return [Rect(x + x0, y + y0, max(x1 - x0, 0.0), max(y1 - y0, 0.0)) for x0, y0, x1, y1 in edges]
