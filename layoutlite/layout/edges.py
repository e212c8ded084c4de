"""The used margins, borders and padding of a box."""

from typing import Final

from layoutlite.css.style import Style
from layoutlite.css.values import ZERO, Length
from layoutlite.geometry import MAX_LENGTH, Rect, make_rect


class Edges:
    __slots__ = ("top", "right", "bottom", "left", "horizontal", "vertical")

    def __init__(self, top: float, right: float, bottom: float, left: float) -> None:
        self.top = top
        self.right = right
        self.bottom = bottom
        self.left = left
        self.horizontal = left + right
        self.vertical = top + bottom

    def inside(self, rect: Rect) -> Rect:
        """What is left of a rectangle within these edges."""
        width, height = max(rect.width - self.horizontal, 0.0), max(rect.height - self.vertical, 0.0)
        return make_rect(rect.x + self.left, rect.y + self.top, width, height)

    def plus(self, other: "Edges") -> "Edges":
        return Edges(self.top + other.top, self.right + other.right, self.bottom + other.bottom, self.left + other.left)


NO_EDGES: Final = Edges(0.0, 0.0, 0.0, 0.0)


class BoxEdges:
    """An `auto` margin is 0 here: the parent, who places the box, gives it its share."""

    __slots__ = ("margin", "border", "padding", "inset", "has_percent")

    def __init__(self, margin: Edges, border: Edges, padding: Edges, has_percent: bool = False) -> None:
        self.margin = margin
        self.border = border
        self.padding = padding
        self.inset = border if padding is NO_EDGES else border.plus(padding)
        """From the border edge to the content edge."""
        self.has_percent = has_percent


NO_BOX_EDGES: Final = BoxEdges(NO_EDGES, NO_EDGES, NO_EDGES)


def resolve_edges(style: Style, percent_width: float) -> BoxEdges:
    margin = (style.margin_top, style.margin_right, style.margin_bottom, style.margin_left)
    padding = (style.padding_top, style.padding_right, style.padding_bottom, style.padding_left)
    border = Edges(style.border_top_width, style.border_right_width, style.border_bottom_width, style.border_left_width)
    if style.gutters is not None:
        left, right = scrollbar_gutters(style)
        border = border.plus(Edges(0.0, right, 0.0, left))  # outside the padding box, as the border is
    has_percent = _has_percent(margin) or _has_percent(padding)
    return BoxEdges(
        _resolve(margin, percent_width, -MAX_LENGTH), border, _resolve(padding, percent_width, 0.0), has_percent
    )


def scrollbar_gutters(style: Style) -> tuple[float, float]:
    """Left and right. A box whose overflow went to the viewport has none, nor has one that cannot scroll."""
    scrolls = style.is_scroll_container() and style.display not in ("inline", "table", "inline-table")
    return style.gutters if scrolls and style.gutters is not None else (0.0, 0.0)


def _resolve(lengths: tuple[Length, Length, Length, Length], basis: float, least: float) -> Edges:
    top, right, bottom, left = lengths
    if top is ZERO and right is ZERO and bottom is ZERO and left is ZERO:
        return NO_EDGES
    return Edges(
        max(top.resolve(basis), least),
        max(right.resolve(basis), least),
        max(bottom.resolve(basis), least),
        max(left.resolve(basis), least),
    )


def _has_percent(lengths: tuple[Length, Length, Length, Length]) -> bool:
    top, right, bottom, left = lengths
    return top.has_percent or right.has_percent or bottom.has_percent or left.has_percent
