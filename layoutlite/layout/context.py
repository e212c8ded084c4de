"""The contract between layout modes.

A parent states `Constraints` and calls `Context.layout`. The engine turns them into the child's `Frame`, the same way
for every mode, and calls the child's mode, which is a pair of functions:

    layout_<mode>(context, box, frame) -> BoxFragment
    <mode>_widths(context, box, inner_height) -> Widths

Results are cached by box and frame, so asking twice costs little and nesting never costs exponential time.
"""

import math

from layoutlite.boxes.tree import Box, GridContainer
from layoutlite.css.style import Style
from layoutlite.diagnostics import Diagnostics
from layoutlite.dom.tree import DocumentMode
from layoutlite.geometry import clamp
from layoutlite.layout.edges import BoxEdges, resolve_edges
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.steps import Steps


class Widths:
    """The min-content and max-content widths of something."""

    __slots__ = ("minimum", "maximum")

    def __init__(self, minimum: float, maximum: float) -> None:
        self.minimum = minimum
        self.maximum = maximum

    def plus(self, extra: float) -> "Widths":
        return Widths(self.minimum + extra, self.maximum + extra)

    def fit(self, available: float) -> float:
        return clamp(available, self.minimum, self.maximum)


class Constraints:
    """What a parent tells a child. Sizes that it imposes are of the border box, and override the child's style."""

    __slots__ = (
        "percent_width",
        "percent_height",
        "available_width",
        "shrink",
        "width",
        "height",
        "definite",
        "measure",
    )

    def __init__(
        self,
        percent_width: float,
        percent_height: float | None,
        *,
        available_width: float | None = None,
        shrink: bool = False,
        width: float | None = None,
        height: float | None = None,
        definite: bool = True,
        measure: bool = False,
    ) -> None:
        self.percent_width = percent_width
        """The width of the containing block."""
        self.percent_height = percent_height
        """Its height, if percentages can resolve against it."""
        self.available_width = percent_width if available_width is None else available_width
        """The room for the margin box."""
        self.shrink = shrink
        """Whether an `auto` width fits the content, rather than fills the room."""
        self.width = width
        self.height = height
        self.definite = definite
        """Whether percentages inside the child resolve against the imposed height."""
        self.measure = measure
        """Ignore `height`, `min-height` and `max-height`: the parent wants the height of the content."""


class Frame:
    """The sizes of a box as far as they are known before its content is laid out. `inner` is of the content box."""

    __slots__ = (
        "edges", "width", "inner_width", "inner_height", "height_is_imposed", "min_inner_height", "max_inner_height",
        "grows_to_content", "grows_past_maximum", "shrinks_to_content", "percent_height", "shift_x", "shift_y",
    )  # fmt: skip

    def __init__(self, edges: BoxEdges) -> None:
        self.edges = edges
        self.width = 0.0
        self.inner_width = 0.0
        self.inner_height: float | None = None
        """Already within its bounds; None if the content decides."""
        self.height_is_imposed = False
        self.min_inner_height = 0.0
        self.max_inner_height = math.inf
        self.grows_to_content = False
        """The minimum height is that of the content, as under `aspect-ratio` or `min-height: min-content`."""
        self.grows_past_maximum = False
        """That minimum is not the automatic one, so it wins over `max-height`."""
        self.shrinks_to_content = False
        """The maximum height is that of the content."""
        self.percent_height: float | None = None
        """What the children's percentage heights resolve against, if anything."""
        self.shift_x = 0.0
        self.shift_y = 0.0

    def set_inner_width(self, inner_width: float) -> None:
        self.inner_width = inner_width
        self.width = inner_width + self.edges.inset.horizontal

    def used_inner_height(self, content_height: float) -> float:
        if self.grows_past_maximum and content_height > self.max_inner_height:
            return content_height
        if self.inner_height is None:
            return clamp(content_height, self.min_inner_height, self.max_inner_height)
        if self.grows_to_content:
            return max(self.inner_height, min(content_height, self.max_inner_height))
        if self.shrinks_to_content:
            return clamp(content_height, self.min_inner_height, self.inner_height)
        return self.inner_height

    def fragment(self, box: Box, content_height: float, children: list[Placed]) -> BoxFragment:
        """The box's fragment, around content of this height."""
        inset = self.edges.inset.vertical
        if "size" in box.style.contain and not isinstance(box, GridContainer):  # whose empty tracks still count
            content_height = box.style.contain_intrinsic_height or 0.0
        fragment = BoxFragment(box, self.width, self.used_inner_height(content_height) + inset, self.edges, children)
        fragment.natural_height = content_height + inset
        fragment.shift_x = self.shift_x
        fragment.shift_y = self.shift_y
        return fragment


class Context:
    """One layout of one document, as the modes see it."""

    def __init__(
        self, mode: DocumentMode, viewport: tuple[float, float], diagnostics: Diagnostics, steps: Steps
    ) -> None:
        self.mode = mode
        self.quirks = mode == "quirks"
        self.viewport = viewport
        self.diagnostics = diagnostics
        self.steps = steps
        self.prepared: dict[Box, object] = {}
        """What a mode has worked out about a box whatever its size, such as a paragraph's measured words."""
        self.follows_height: dict[Box, bool] = {}
        """Whether a box's intrinsic widths depend on its height."""
        self._fixed_edges: dict[Style, BoxEdges] = {}

    def layout(self, box: Box, space: Constraints) -> BoxFragment:
        """Lay out a box as the root of its own formatting context."""
        raise NotImplementedError

    def content_widths(self, box: Box, inner_height: float | None) -> Widths:
        """The widths of a box's content alone, given what the percentage heights in it resolve against."""
        raise NotImplementedError

    def contribution(self, box: Box, percent_height: float | None) -> Widths:
        """The widths of a box's margin box, as its own sizing properties leave them (css-sizing §5.2)."""
        raise NotImplementedError

    def edges(self, style: Style, percent_width: float) -> BoxEdges:
        edges = self._fixed_edges.get(style)
        if edges is None:
            edges = resolve_edges(style, percent_width)
            if not edges.has_percent:
                self._fixed_edges[style] = edges
        return edges
