"""The steps of table layout, and the stacking of captions and sections."""

from layoutlite.boxes.table_parts import Table
from layoutlite.css.values import AUTO
from layoutlite.geometry import snap
from layoutlite.layout.alignment import auto_margin_anchor
from layoutlite.layout.context import Constraints, Context, Frame
from layoutlite.layout.fragments import BoxFragment, Placed
from layoutlite.layout.table.cells import CellLayout
from layoutlite.layout.table.heights import MeasuredSection, grow_sections
from layoutlite.layout.table.placement import Placement
from layoutlite.layout.table.rows import measure_rows
from layoutlite.layout.table.widths import Columns, Tracks, captions_width, column_widths, columns_of


def layout_table(context: Context, box: Table, frame: Frame) -> BoxFragment:
    """css-tables §3.1."""
    columns = columns_of(context, box)  # §3.8
    widths = column_widths(box, columns, frame.inner_width)  # §3.9
    tracks = Tracks(widths, columns.spacing_x)
    row_width = tracks.width if widths else frame.inner_width
    cells = CellLayout(context, row_width, box.style.height is not AUTO)
    sections = [  # §3.10.1
        MeasuredSection(section, measure_rows(cells, section, tracks), columns.spacing_y) for section in box.sections
    ]
    table = BoxFragment(box, frame.width, 0.0, frame.edges, [])
    table.shift_x, table.shift_y = frame.shift_x, frame.shift_y
    if _collapse_columns(box, widths):
        tracks = Tracks(widths, columns.spacing_x)
        row_width = tracks.width
        table.width = (
            max(row_width + 2 * columns.spacing_x, captions_width(context, box)) + frame.edges.inset.horizontal
        )

    top, top_height = _layout_captions(context, box, table.width, "top")
    bottom, bottom_height = _layout_captions(context, box, table.width, "bottom")
    natural = _content_height(sections, columns.spacing_y)
    wanted = _wanted_height(context, box, frame, top_height + bottom_height)
    if wanted:
        grow_sections(sections, wanted, columns.spacing_y)  # §3.10.3
    slack = max(wanted - _content_height(sections, columns.spacing_y), 0.0)

    table.children += top
    placement = Placement(cells, tracks, box.style.direction, row_width)
    content_top = top_height + frame.edges.inset.top
    content_bottom = _place_grid(table, box, placement, sections, columns, content_top, frame.inner_height)  # §3.11
    grid_bottom = content_bottom + slack + frame.edges.inset.bottom
    table.children += [Placed(caption.x, caption.y + grid_bottom, caption.fragment) for caption in bottom]
    table.height = grid_bottom + bottom_height
    table.natural_height = min(top_height + natural + frame.edges.inset.vertical + bottom_height, table.height)
    return table


def _collapse_columns(box: Table, widths: list[float | None]) -> bool:
    """Take out the columns under `visibility: collapse`, and say whether there are any (CSS 2.1 §17.5.5)."""
    collapsed = [index for index, column in enumerate(box.declared_columns) if column.style.visibility == "collapse"]
    for index in collapsed:
        widths[index] = None
    return bool(collapsed)


def _layout_captions(context: Context, box: Table, width: float, side: str) -> tuple[list[Placed], float]:
    """The captions of one side and their height. Their margins collapse with nothing."""
    placed: list[Placed] = []
    y = 0.0
    for caption in box.captions:
        style = caption.style
        if style.caption_side != side:
            continue
        fragment = context.layout(caption, Constraints(width, None))
        margin = fragment.edges.margin
        free = width - margin.horizontal - fragment.width
        anchor = auto_margin_anchor(style.margin_left, style.margin_right)
        if anchor is None or free < 0:
            anchor = 1.0 if box.style.direction == "rtl" else 0.0
        placed.append(Placed(margin.left + snap(free * anchor), y + margin.top, fragment))
        y += fragment.height + margin.vertical
    return placed, y


def _content_height(sections: list[MeasuredSection], spacing: float) -> float:
    filled = sum([1 for section in sections if section.rows])
    return sum([section.height for section in sections]) + (spacing * (filled + 1) if filled else 0.0)


def _wanted_height(context: Context, box: Table, frame: Frame, captions_height: float) -> float:
    """The least content height of the grid."""
    if context.quirks and not box.sections:
        return 0.0  # Quirks Mode §3.10
    return frame.min_inner_height if frame.inner_height is None else frame.inner_height


def _place_grid(
    table: BoxFragment,
    box: Table,
    placement: Placement,
    sections: list[MeasuredSection],
    columns: Columns,
    top: float,
    percent_height: float | None,
) -> float:
    """Add the columns and the sections to the table's fragment, and return where they end."""
    inset = table.edges.inset
    x = inset.left + columns.spacing_x
    if placement.direction == "rtl":
        x = table.width - inset.right - columns.spacing_x - placement.width
    y = top
    spacing = 0.0
    placed: list[Placed] = []
    for section in sections:
        fragment = placement.section(section, percent_height)
        if fragment.first_baseline is not None and fragment.last_baseline is not None:
            spacing = columns.spacing_y
            y += spacing
            table.last_baseline = y + fragment.last_baseline
            if table.first_baseline is None:
                table.first_baseline = y + fragment.first_baseline
        placed.append(Placed(x, y, fragment))
        y += fragment.height
    for column in box.column_boxes:  # They are painted under the rows.
        strip = placement.column(column, y - top - spacing, -x)
        table.children.append(Placed(strip.x, top + spacing, strip.fragment))
    table.children += placed
    return y + spacing
