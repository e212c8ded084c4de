"""What items ask of the tracks that they span (§6.6, §12.5). Nothing is measured until it is asked for."""

from typing import Final

from layoutlite.css.values import AUTO, FIT_CONTENT, MAX_CONTENT, STRETCH, Length
from layoutlite.layout.context import Context, Widths
from layoutlite.layout.grid.items import Item
from layoutlite.layout.grid.lines import Span
from layoutlite.layout.grid.tracks import Axis, fixed_size
from layoutlite.layout.sizing import contribution, resolve_height, resolve_width

_TRACKS_TO_A_STEP: Final = 4


class Contributor:
    """An item as one axis sees it. Its contributions are outer sizes, with the margins that subgrids add."""

    __slots__ = ("context", "item", "sets", "count", "is_flexible", "before", "after", "_gap")

    def __init__(self, context: Context, item: Item, axis: Axis, span: Span) -> None:
        self.context = context
        self.item = item
        self.sets = axis.sets_of(span)
        context.steps.take(len(self.sets) // _TRACKS_TO_A_STEP)
        self.count = span.end - span.start
        self.is_flexible = False
        for tracks in self.sets:
            if tracks.flex is not None:
                self.is_flexible = True
        self.before = axis.margin_before(span.start)
        self.after = axis.margin_after(span.end)
        self._gap = axis.root().gap

    def minimum(self) -> float:
        raise NotImplementedError

    def min_content(self) -> float:
        raise NotImplementedError

    def max_content(self) -> float:
        raise NotImplementedError

    def _has_automatic_minimum(self, min_size: Length) -> bool:
        """§6.6."""
        if min_size is not AUTO or self.item.box.style.is_scroll_container() or (self.is_flexible and self.count > 1):
            return False
        for tracks in self.sets:  # noqa: SIM110
            if tracks.minimum is AUTO:
                return True
        return False

    def _automatic_minimum(self, least: float) -> float:
        """The min-content contribution, as far as fixed tracks have room for it, and no less than empty content."""
        return min(self.min_content(), max(fixed_size(self.sets, self._gap), least))


class ColumnContributor(Contributor):
    __slots__ = ("_rows", "_height", "_widths")

    def __init__(self, context: Context, item: Item, columns: Axis, rows: Axis | None) -> None:
        super().__init__(context, item, columns, item.column)
        self._rows = rows
        self._height: float | None = None
        self._widths: Widths | None = None

    def minimum(self) -> float:
        box, style = self.item.box, self.item.box.style
        if not _is_automatic(style.width):
            return self.max_content() if style.width is MAX_CONTENT else self.min_content()
        edges = self.context.edges(style, 0.0)
        least = edges.inset.horizontal + edges.margin.horizontal + self.before + self.after
        if self._has_automatic_minimum(style.min_width):
            return self._automatic_minimum(least)
        return max(least + (resolve_width(self.context, box, style.min_width, edges, 0.0, 0.0, None) or 0.0), 0.0)

    def min_content(self) -> float:
        return max(self._measured().minimum + self.before + self.after, 0.0)

    def max_content(self) -> float:
        return max(self._measured().maximum + self.before + self.after, 0.0)

    def needs_rows(self) -> bool:
        """Whether its contribution counted, and depends on the height of its area."""
        return self._widths is not None and self.item.follows_height(self.context)

    def is_outdated(self) -> bool:
        """Whether the rows have turned out otherwise than its contribution assumed (§12.1, step 3)."""
        return self._rows is not None and self.needs_rows() and self._rows.size(self.item.row) != self._height

    def _measured(self) -> Widths:
        if self._widths is None:
            context, item = self.context, self.item
            if self._rows is not None and item.follows_height(context):
                self._height = self._rows.known_size(item.row)
            height = item.stretched_height(context, 0.0, self._height)
            if height is None:
                self._widths = context.contribution(item.box, self._height)
            else:
                self._widths = contribution(context, item.box, self._height, height)
        return self._widths


class RowContributor(Contributor):
    __slots__ = ("columns", "rows", "_width", "_margin", "_inset", "_height")

    def __init__(self, context: Context, item: Item, columns: Axis, rows: Axis) -> None:
        super().__init__(context, item, rows, item.row)
        self.columns = columns
        self.rows = rows
        self._width = columns.size(item.column)
        edges = context.edges(item.box.style, self._width)
        self._margin = edges.margin.vertical + self.before + self.after
        self._inset = edges.inset.vertical
        self._height: float | None = None

    def minimum(self) -> float:
        style = self.item.box.style
        if not _is_automatic(style.height):
            return self.min_content()
        least = self._inset + self._margin + self.item.shim_y
        if self._has_automatic_minimum(style.min_height):
            return self._automatic_minimum(least)
        edges = self.context.edges(style, self._width)
        return max(least + (resolve_height(style.min_height, style, edges, 0.0) or 0.0), 0.0)

    def min_content(self) -> float:
        if self._height is None:
            self._height = self.item.measure(self.context, self.columns)
        return max(self._height + self._margin + self.item.shim_y, 0.0)

    def max_content(self) -> float:
        return self.min_content()


def _is_automatic(size: Length) -> bool:
    """Whether a preferred size behaves as `auto` or depends on the area."""
    return size is AUTO or size.has_percent or size is FIT_CONTENT or size is STRETCH
