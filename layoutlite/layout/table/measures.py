"""What a cell or a column asks of the table's width (css-tables §3.8)."""

from layoutlite.boxes.table_parts import DeclaredColumn, outer_size, percent_width, pixels
from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, NONE
from layoutlite.geometry import snap
from layoutlite.layout.context import Context
from layoutlite.layout.table.cell_heights import dependents


class Measure:
    """Widths are of the border box."""

    __slots__ = ("minimum", "maximum", "percent", "percent_inset", "constrained", "vacant", "collapsed")

    def __init__(self, minimum: float, maximum: float, percent: float | None, constrained: bool) -> None:
        self.minimum = minimum
        self.maximum = maximum
        self.percent = percent
        self.percent_inset = 0.0
        """The borders and padding that come on top of the percentage, as they do in fixed layout only."""
        self.constrained = constrained
        """Whether it has a width in pixels, which then stands in the maximum."""
        self.vacant = False
        """It has no width and no cell starts in it. In automatic layout it then takes no room, and no spacing."""
        self.collapsed = False

    def percent_of(self, width: float) -> float:
        return max(self.minimum, snap((self.percent or 0.0) * width / 100) + self.percent_inset)

    def add_cell(self, cell: "Measure") -> None:
        """Join two cells of one column. A pixel width on either overrules the other's max-content width."""
        if self.constrained == cell.constrained:
            self.maximum = max(self.maximum, cell.maximum)
        elif cell.constrained:
            self.maximum = cell.maximum
        self._join(cell)

    def add_cells(self, cells: "Measure") -> None:
        """Join a column with all of its cells. Its own width overrules their max-content width, but not the reverse."""
        if cells.constrained or not self.constrained:
            self.maximum = max(self.maximum, cells.maximum)
        self._join(cells)

    def _join(self, other: "Measure") -> None:
        if other.minimum > self.minimum:
            self.minimum = other.minimum
        if self.minimum > self.maximum:
            self.maximum = self.minimum
        if other.percent is not None and (self.percent is None or other.percent > self.percent):
            self.percent, self.percent_inset = other.percent, other.percent_inset
        self.constrained = self.constrained or other.constrained
        self.vacant = False


def measure_column(declared: DeclaredColumn | None, fixed: bool) -> Measure:
    """A column before its cells are taken into account."""
    if declared is None:
        column = Measure(0.0, 0.0, None, False)
        column.vacant = True
        return column
    style, width = declared.style, declared.width
    column = Measure(pixels(style.min_width) or 0.0, width or 0.0, declared.percent, width is not None)
    column.vacant = not (fixed or width or declared.percent)
    column.collapsed = style.visibility == "collapse"
    return column


def measure_cell(context: Context, box: Box, fixed: bool) -> Measure:
    """§3.8.2. Fixed layout lets the content overflow."""
    style = box.style
    inset = context.edges(style, 0.0).inset.horizontal
    width = None if style.width is AUTO else outer_size(style.width, style, inset)
    if fixed:
        cell = Measure(0.0, inset if width is None else width, None, width is not None)
    else:
        content = context.content_widths(box, None if style.height is AUTO else _percent_height(context, box))
        cell = Measure(content.minimum + inset, content.maximum + inset, None, width is not None)
        if width is not None:
            if context.quirks and box.element is not None and "nowrap" in box.element.attributes:
                cell.minimum = max(cell.minimum, width)  # Quirks Mode §3.9
            cell.maximum = max(cell.minimum, width)
    if style.max_width is not NONE or style.min_width is not AUTO:
        _apply_bounds(cell, style, inset, fixed)
    if style.width.has_percent:
        cell.percent = percent_width(style)
        if fixed and cell.percent is not None and style.box_sizing == "content-box":
            cell.percent_inset = inset
    return cell


def _percent_height(context: Context, box: Box) -> float | None:
    """The content height from which a box with a ratio and a percentage height takes its width."""
    inset = context.edges(box.style, 0.0).inset.vertical
    height = outer_size(box.style.height, box.style, inset)
    return None if height is None or not dependents(box) else height - inset


def _apply_bounds(cell: Measure, style: Style, inset: float, fixed: bool) -> None:
    high = outer_size(style.max_width, style, inset)
    if high is not None:
        cell.minimum, cell.maximum = min(cell.minimum, high), min(cell.maximum, high)
    low = outer_size(style.min_width, style, inset)
    if low is not None:
        cell.minimum, cell.maximum = 0.0 if fixed else max(cell.minimum, low), max(cell.maximum, low)
