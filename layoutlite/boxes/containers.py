"""Makes a container of a flat list of content, adding the anonymous boxes that its layout mode needs."""

from typing import Final, TypeGuard

from layoutlite.boxes.frameset import Frameset
from layoutlite.boxes.spanners import take_spanners
from layoutlite.boxes.table import build_table
from layoutlite.boxes.tree import (
    Atomic,
    Block,
    BlockContainer,
    Box,
    BoxItem,
    Close,
    ColumnContainer,
    Fieldset,
    FlexContainer,
    Floating,
    GridContainer,
    InlineContainer,
    Item,
    Open,
    OutOfFlow,
    ParentBox,
    TextItem,
)
from layoutlite.css.compute import anonymous_style, copy_style
from layoutlite.css.style import Style
from layoutlite.css.values import Alignment
from layoutlite.dom.tree import Element

WHITE_SPACE: Final = " \t\n\r\f"
TABLE_TRACKS: Final = frozenset(
    {"table-row", "table-row-group", "table-header-group", "table-footer-group", "table-column", "table-column-group"}
)
FLEX_DISPLAYS: Final = frozenset({"flex", "inline-flex", "-webkit-box", "-webkit-inline-box"})
SAFE_CENTER: Final = Alignment("center", "safe")
PASSED_TO_FIELDSET_CONTENT: Final = (
    "flex_direction", "flex_wrap", "justify_content", "justify_items", "align_content", "align_items", "row_gap",
    "column_gap", "column_count", "column_width", "column_fill", "grid_template_rows", "grid_template_columns",
    "grid_template_areas", "grid_auto_rows", "grid_auto_columns", "grid_auto_flow", "unicode_bidi",
)  # fmt: skip


def make_container(style: Style, element: Element | None, content: list[Item]) -> Box:
    """The box of anything that is neither inline nor replaced."""
    display = style.display
    if element is not None and element.tag == "fieldset":
        return _fieldset(style, element, content)
    if element is not None and element.tag == "button":
        return _button(style, element, content)
    if element is not None and element.tag == "frameset":
        frames = [box for box in _boxes(content) if box.element is not None and box.element.tag.startswith("frame")]
        return Frameset(style, element, frames)
    if display == "table" or display == "inline-table":
        return build_table(style, element, _table_children(style, content))
    if display in TABLE_TRACKS:
        return ParentBox(style, element, _table_children(style, content))
    return _container_for_display(style, element, content)


def starts_own_context(box: Box) -> bool:
    """Whether an in-flow block-level box keeps its floats and its children's margins to itself."""
    style = box.style
    return (
        not isinstance(box, (BlockContainer, InlineContainer))
        or (style.display != "block" and style.display != "list-item")
        or box.fits_content
        or style.is_scroll_container()
        or "layout" in style.contain
        or "paint" in style.contain
        or "size" in style.contain
        or style.container_type != "normal"
        or style.align_content.position != "normal"
        or style.column_span != "none"
        or (box.element is not None and box.element.tag == "legend")
    )


def _container_for_display(style: Style, element: Element | None, content: list[Item]) -> Box:
    display = style.display
    if display in FLEX_DISPLAYS:
        return FlexContainer(style, element, _items_of_flex_or_grid(style, content))
    if display == "grid" or display == "inline-grid":
        return GridContainer(style, element, _items_of_flex_or_grid(style, content))
    if (style.column_count is not None or style.column_width is not None) and display != "table-cell":
        inner = _block_container(anonymous_style(style, "block"), None, content)
        inner.anonymous = True
        return ColumnContainer(style, element, inner, take_spanners(inner))
    return _block_container(style, element, content)


def _block_container(style: Style, element: Element | None, content: list[Item]) -> Box:
    """It holds only lines or only blocks (CSS 2.1 §9.2.1.1)."""
    has_blocks = has_table_parts = False
    for item in content:
        if isinstance(item, Block):
            has_blocks = True
            has_table_parts = has_table_parts or _is_table_part(item)
    if has_table_parts:
        content = _with_anonymous_tables(style, content, at_top=True)
    if has_blocks:
        children = _block_children(style, content, keeps_spaces=True)
        only = children[0] if len(children) == 1 else None
        if not (isinstance(only, InlineContainer) and only.anonymous):
            return BlockContainer(style, element, children)
    elif not _makes_lines(content, keeps_spaces=True):
        return BlockContainer(style, element, _boxes(content))
    return InlineContainer(style, element, content)


def _block_children(
    style: Style, content: list[Item], keeps_spaces: bool, floats_are_blocks: bool = False
) -> list[Box]:
    """The outermost blocks, with each run of inline content between them in an anonymous one."""
    children: list[Box] = []
    run: list[Item] = []
    depth = 0
    for item in content:
        if isinstance(item, Open):
            depth += 1
        elif isinstance(item, Close):
            depth -= 1
        elif depth == 0 and (
            isinstance(item, Block) or (floats_are_blocks and isinstance(item, (Floating, OutOfFlow)))
        ):
            if run:
                _add_run(style, run, keeps_spaces, children)
                run = []
            children.append(item.box)
            continue
        run.append(item)
    if run:
        _add_run(style, run, keeps_spaces, children)
    return children


def _add_run(style: Style, run: list[Item], keeps_spaces: bool, children: list[Box]) -> None:
    if not _makes_lines(run, keeps_spaces):
        children += _boxes(run)
        return
    lines = InlineContainer(anonymous_style(style, "block"), None, run)
    lines.anonymous = True
    lines.independent = False
    lines.indents = not children or not keeps_spaces
    children.append(lines)


def _makes_lines(run: list[Item], keeps_spaces: bool) -> bool:
    for item in run:
        if isinstance(item, TextItem):
            if item.text.strip(WHITE_SPACE) or (keeps_spaces and item.text and _preserves_space(item)):
                return True
        elif not isinstance(item, (Floating, OutOfFlow)):
            return True
    return False


def _preserves_space(item: TextItem) -> bool:
    collapse = item.style.white_space_collapse
    return collapse != "collapse" and (collapse != "preserve-breaks" or "\n" in item.text)


def _boxes(run: list[Item]) -> list[Box]:
    return [item.box for item in run if isinstance(item, BoxItem)]


def _items_of_flex_or_grid(style: Style, content: list[Item]) -> list[Box]:
    """css-flexbox §4. In the older `-webkit-box`, inline children are not blockified, and share anonymous items."""
    content = _with_anonymous_tables(style, content, at_top=True)
    children = _block_children(style, content, keeps_spaces=False, floats_are_blocks=True)
    for child in children:
        child.independent = True
    return children


def _table_children(style: Style, content: list[Item]) -> list[Box]:
    content = [item for item in content if not (_is_white_space(item) and item.style is style)]
    return _block_children(style, _with_anonymous_tables(style, content, at_top=False), keeps_spaces=False)


def _is_white_space(item: Item) -> TypeGuard[TextItem]:
    return isinstance(item, TextItem) and not item.text.strip(WHITE_SPACE)


def _is_table_part(item: Item) -> bool:
    return isinstance(item, Block) and item.box.style.display.startswith("table-")


def _with_anonymous_tables(style: Style, content: list[Item], at_top: bool) -> list[Item]:
    """Put each run of table parts in a table: an inline one inside an inline box (CSS 2.1 §17.2.1)."""
    items: list[Item] = []
    parents = [style]
    parts: list[Box] = []
    spaces: list[Item] = []
    for item in content:
        if isinstance(item, Block) and _is_table_part(item) and (at_top or len(parents) > 1):
            parts.append(item.box)
            spaces.clear()
            continue
        if parts and _is_white_space(item):
            spaces += [item] if _preserves_space(item) else []
            continue
        if parts:
            items += [_anonymous_table(parents, parts), *spaces]
            parts, spaces = [], []
        if isinstance(item, Open):
            parents.append(item.box.style)
        elif isinstance(item, Close):
            parents.pop()
        items.append(item)
    return [*items, _anonymous_table(parents, parts)] if parts else items


def _anonymous_table(parents: list[Style], parts: list[Box]) -> Item:
    is_inline = len(parents) > 1
    table = build_table(anonymous_style(parents[-1], "inline-table" if is_inline else "table"), None, parts)
    return Atomic(table) if is_inline else Block(table)


def _button(style: Style, element: Element, content: list[Item]) -> Box:
    """It fits its content, and centres it vertically unless that is flex or grid (HTML §15.5.3)."""
    is_flow = style.display not in FLEX_DISPLAYS and not style.display.endswith("grid")
    if is_flow and style.align_content.position == "normal":
        style = copy_style(style)
        style.align_content = SAFE_CENTER
    box = _container_for_display(style, element, content)
    box.fits_content = True
    return box


def _fieldset(style: Style, element: Element, content: list[Item]) -> Box:
    """HTML §15.3.12."""
    legend = next(
        (item for item in content if isinstance(item, (Block, Atomic)) and _is_legend(item.box, element)), None
    )
    display = style.display.removeprefix("inline-")
    inner_style = anonymous_style(style, display if display in ("flex", "grid") else "block")
    for name in PASSED_TO_FIELDSET_CONTENT:
        setattr(inner_style, name, getattr(style, name))
    inner = _container_for_display(inner_style, None, [item for item in content if item is not legend])
    inner.anonymous = True
    return Fieldset(style, element, None if legend is None else legend.box, inner)


def _is_legend(box: Box, fieldset: Element) -> bool:
    return box.element is not None and box.element.tag == "legend" and box.element.flat_parent is fieldset
