"""A multi-column container: rows of columns, with spanners between them."""

from typing import Final

from layoutlite.boxes.tree import Box, ColumnContainer
from layoutlite.css.style import Style
from layoutlite.css.values import NORMAL
from layoutlite.geometry import snap
from layoutlite.layout.alignment import auto_margin_anchor
from layoutlite.layout.columns.balance import fill_row
from layoutlite.layout.columns.cut import Column, Progress
from layoutlite.layout.columns.pieces import make_root
from layoutlite.layout.context import Constraints, Context, Frame, Widths
from layoutlite.layout.flow import Margins
from layoutlite.layout.fragments import BoxFragment, Placed

MAX_COLUMN_COUNT: Final = 1_000


def layout_columns(context: Context, box: ColumnContainer, frame: Frame) -> BoxFragment:
    rows = _Rows(context, box.style, frame)
    content = context.layout(box.content, Constraints(rows.width, frame.percent_height, width=rows.width))
    progress: Progress | None = Progress(make_root(content))
    while progress is not None:
        last = rows.add_columns(progress)
        if last.spanner is not None:
            rows.add_spanner(last.spanner)
        progress = last.rest
    fragment = frame.fragment(box, max(rows.y + rows.margins.collapsed(), 0.0), rows.children)
    if content.first_baseline is not None:
        fragment.first_baseline = frame.edges.inset.top + content.first_baseline
    fragment.last_baseline = rows.last_baseline
    return fragment


def columns_widths(context: Context, box: ColumnContainer, inner_height: float | None) -> Widths:
    style = box.style
    content = context.content_widths(box.content, inner_height)
    count = min(style.column_count or 1, MAX_COLUMN_COUNT)
    gaps = _gap(style, 0.0) * (count - 1)
    minimum, maximum = content.minimum * count + gaps, content.maximum * count + gaps
    if style.column_width is not None:
        width = snap(style.column_width)
        minimum, maximum = min(content.minimum, width), max(content.maximum, width) * count + gaps
    for spanner in box.spanners:
        widths = context.contribution(spanner, inner_height)
        minimum, maximum = max(minimum, widths.minimum), max(maximum, widths.maximum)
    return Widths(minimum, maximum)


def _gap(style: Style, inner_width: float) -> float:
    return snap(style.font_size) if style.column_gap is NORMAL else max(style.column_gap.resolve(inner_width), 0.0)


def _column_count(style: Style, inner_width: float, gap: float) -> int:
    """§3.4."""
    count = min(style.column_count or MAX_COLUMN_COUNT, MAX_COLUMN_COUNT)
    if style.column_width is None:
        return count
    return max(min(count, int((inner_width + gap) / (max(snap(style.column_width), 1.0) + gap))), 1)


class _Rows:
    """The content box of a container, while it is being filled from the top."""

    __slots__ = ("context", "style", "frame", "gap", "count", "width", "y", "margins", "children", "last_baseline")

    def __init__(self, context: Context, style: Style, frame: Frame) -> None:
        self.context = context
        self.style = style
        self.frame = frame
        self.gap = _gap(style, frame.inner_width)
        self.count = _column_count(style, frame.inner_width, self.gap)
        self.width = max(snap((frame.inner_width + self.gap) / self.count) - self.gap, 0.0)
        self.y = 0.0
        self.margins = Margins()
        """Those of spanners collapse where no columns come between them."""
        self.children: list[Placed] = []
        self.last_baseline: float | None = None

    def add_columns(self, progress: Progress) -> Column:
        """Add a row of columns, and return the last."""
        frame = self.frame
        top = self.y + self.margins.collapsed()
        limit = frame.max_inner_height if frame.inner_height is None or frame.grows_to_content else frame.inner_height
        balances = self.style.column_fill != "auto"
        columns = fill_row(self.context.steps, progress, self.count, max(limit - top, 0.0), balances)
        for index, column in enumerate(columns):
            self._place(column.fragment, index * (self.width + self.gap), top)
        height = max([column.used for column in columns])
        if height:
            if balances:
                height = min(columns[0].height, max(limit - top, 0.0))
            self.y = top + height
            self.margins.clear()
        return columns[-1]

    def add_spanner(self, box: Box) -> None:
        """§6."""
        frame = self.frame
        fragment = self.context.layout(
            box, Constraints(frame.inner_width, frame.percent_height, shrink=box.fits_content)
        )
        margin, style = fragment.edges.margin, box.style
        if self.style.direction == "rtl":
            offset, anchor = margin.right, auto_margin_anchor(style.margin_right, style.margin_left)
        else:
            offset, anchor = margin.left, auto_margin_anchor(style.margin_left, style.margin_right)
        offset += snap(max(frame.inner_width - fragment.width - margin.horizontal, 0.0) * (anchor or 0.0))
        self.margins.add(margin.top, False)
        top = self.y + self.margins.collapsed()
        self._place(fragment, offset, top)
        self.y = top + fragment.height
        self.margins.clear()
        self.margins.add(margin.bottom, False)

    def _place(self, fragment: BoxFragment, offset: float, top: float) -> None:
        inset = self.frame.edges.inset
        x = self.frame.inner_width - offset - fragment.width if self.style.direction == "rtl" else offset
        self.children.append(Placed(inset.left + x, inset.top + top, fragment))
        if fragment.last_baseline is not None:
            self.last_baseline = max(self.last_baseline or 0.0, inset.top + top + fragment.last_baseline)
