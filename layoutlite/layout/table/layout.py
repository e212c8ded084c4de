"""The steps of table layout."""

from layoutlite.boxes.table_parts import Table
from layoutlite.css.values import AUTO
from layoutlite.layout.context import Context, Frame
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.table.captions import Captions, captions_width
from layoutlite.layout.table.cells import CellLayout
from layoutlite.layout.table.heights import MeasuredSection, grid_height, grow_sections
from layoutlite.layout.table.placement import Placement
from layoutlite.layout.table.rows import measure_rows
from layoutlite.layout.table.tracks import Tracks
from layoutlite.layout.table.widths import Columns, column_widths, columns_of


def layout_table(context: Context, box: Table, frame: Frame) -> BoxFragment:
    """css-tables §3.1."""
    table = frame.fragment(box, 0.0, [])
    inset = frame.edges.inset
    columns = columns_of(context, box)  # §3.8
    widths = column_widths(box, columns, frame.inner_width)  # §3.9
    tracks = Tracks(widths, columns.spacing_x)
    row_width = tracks.extent if widths else frame.inner_width

    cells = CellLayout(context, row_width, box.style.height is not AUTO)
    spacing = columns.spacing_y
    sections = [MeasuredSection(section, measure_rows(cells, section, tracks), spacing) for section in box.sections]
    natural_height = grid_height(sections, spacing)  # §3.10.1
    above, below = Captions(context, box, frame.width, "top"), Captions(context, box, frame.width, "bottom")
    wanted_height = _wanted_height(context, box, frame, above.height + below.height)
    slack = grow_sections(sections, wanted_height, spacing) if wanted_height > natural_height else 0.0  # §3.10.3

    if columns.has_collapsed:
        tracks = _without_collapsed(columns, widths)
        row_width = tracks.extent
        table.width = max(row_width + 2 * columns.spacing_x, captions_width(context, box)) + inset.horizontal
    above.add_to(table, 0.0)
    placement = Placement(cells, tracks, box.style.direction, row_width)  # §3.11
    content_end = placement.add_grid(table, box, sections, columns, above.height + inset.top, frame.inner_height)
    below.add_to(table, content_end + slack + inset.bottom)
    table.height = content_end + slack + inset.bottom + below.height
    table.natural_height = min(above.height + natural_height + inset.vertical + below.height, table.height)
    return table


def _wanted_height(context: Context, box: Table, frame: Frame, captions_height: float) -> float:
    """The least content height of the grid. A height from the parent includes the captions; the table's own not."""
    if context.quirks and not box.sections:
        return 0.0  # Quirks Mode §3.10
    if frame.inner_height is None:
        return frame.min_inner_height
    return frame.inner_height - captions_height if frame.height_is_imposed else frame.inner_height


def _without_collapsed(columns: Columns, widths: list[float | None]) -> Tracks:
    """Columns under `visibility: collapse` take part in sizing, and then give up their room (CSS 2.1 §17.5.5)."""
    kept = [None if column.collapsed else width for column, width in zip(columns.measures, widths, strict=True)]
    return Tracks(kept, columns.spacing_x)
