"""The steps of table layout."""

from layoutlite.boxes.table_parts import Table
from layoutlite.css.values import AUTO
from layoutlite.layout.context import Context, Frame
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.table.captions import Captions, captions_width
from layoutlite.layout.table.cells import CellLayout
from layoutlite.layout.table.heights import MeasuredSection, collapsed_height, grid_height, grow_sections
from layoutlite.layout.table.placement import Placement
from layoutlite.layout.table.rows import measure_rows
from layoutlite.layout.table.tracks import Tracks
from layoutlite.layout.table.widths import Columns, column_widths, columns_of


def layout_table(context: Context, box: Table, frame: Frame) -> BoxFragment:
    """css-tables §3.1."""
    inset = frame.edges.inset
    columns = columns_of(context, box)  # §3.8
    widths = column_widths(box, columns, frame.inner_width)  # §3.9
    tracks = Tracks(widths, columns.spacing_x)
    cells = CellLayout(context, frame.inner_width, box.style.height is not AUTO)
    spacing = columns.spacing_y
    sections = [MeasuredSection(section, measure_rows(cells, section, tracks), spacing) for section in box.sections]
    natural_height = grid_height(sections, spacing if widths else 0.0)  # §3.10.1

    if columns.has_collapsed:
        tracks = _without_collapsed(columns, widths)
    inner_width = _final_width(context, box, frame, columns, tracks)
    table = frame.fragment(box, 0.0, [])
    table.width = inner_width + inset.horizontal
    above, below = Captions(context, box, table.width, "top"), Captions(context, box, table.width, "bottom")

    least_height = _wanted_height(context, box, frame, above.height + below.height)
    if least_height > 0:
        grow_sections(sections, least_height, spacing)  # §3.10.3
        least_height -= collapsed_height(sections, spacing)

    above.add_to(table, 0.0)
    top = above.height + inset.top
    placement = Placement(box, cells, columns, tracks, inner_width)
    height = max(placement.add_grid(table, sections, top, frame.inner_height), least_height)  # §3.11
    below.add_to(table, top + height + inset.bottom)
    table.height = top + height + inset.bottom + below.height
    table.natural_height = table.height - max(height - natural_height, 0.0)
    return table


def _final_width(context: Context, box: Table, frame: Frame, columns: Columns, tracks: Tracks) -> float:
    """The content width, less collapsed columns, and less the spacing that a table without columns asked for."""
    if columns.has_collapsed:
        return max(tracks.extent + 2 * columns.spacing_x, captions_width(context, box))
    is_automatic = box.style.width is AUTO and box.style.min_width is AUTO
    if not box.column_count and is_automatic and frame.inner_width <= columns.total_spacing:
        return captions_width(context, box)
    return frame.inner_width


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
