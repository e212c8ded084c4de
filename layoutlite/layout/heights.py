"""Giving a box that is already laid out another height, without laying it out again where that changes nothing."""

from layoutlite.boxes.tree import BlockContainer, Box, BoxItem, FlexContainer, InlineContainer
from layoutlite.css.style import Style
from layoutlite.layout.context import Constraints, Context
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.sizing import any_relative


def layout_at_height(context: Context, fragment: BoxFragment, space: Constraints) -> BoxFragment:
    """Lay a box out under constraints that impose a height, given its fragment at the width that they lead to."""
    box, height = fragment.box, space.height
    assert height is not None
    if space.definite and uses_definite_height(context, box):
        return context.layout(box, space)
    is_block = isinstance(box, (BlockContainer, InlineContainer))
    if height == fragment.height and (is_block or isinstance(box, FlexContainer)):
        return fragment
    if is_block and box.style.align_content.position == "normal":
        return fragment.stretched(height, 0.0)
    return context.layout(box, space)


def uses_definite_height(context: Context, box: Box) -> bool:
    """Whether it may matter to a box's content that its height is definite."""
    if isinstance(box, FlexContainer):
        return _flexbox_uses_definite_height(context, box)
    if isinstance(box, BlockContainer):
        return any(_child_uses_definite_height(context, child) for child in box.children)
    if isinstance(box, InlineContainer):
        return any(isinstance(item, BoxItem) and _child_uses_definite_height(context, item.box) for item in box.items)
    return True


def _child_uses_definite_height(context: Context, child: Box) -> bool:
    if _refers_to_parent_height(child.style):
        return True
    is_transparent = (child.anonymous or context.quirks) and isinstance(child, (BlockContainer, InlineContainer))
    return is_transparent and uses_definite_height(context, child)


def _flexbox_uses_definite_height(context: Context, box: FlexContainer) -> bool:
    """Definiteness passes on to the items of a column, and to what a row's stretched items make of their ratios."""
    known = context.prepared.get(box)
    if known is None:
        known = context.prepared[box] = box.style.row_gap.has_percent or _items_use_definite_height(context, box)
    return known is True


def _items_use_definite_height(context: Context, box: FlexContainer) -> bool:
    for child in box.children:
        style = child.style
        if _refers_to_parent_height(style) or style.aspect_ratio is not None:
            return True
        if style.flex_basis.has_percent and box.style.flex_direction.startswith("column"):
            return True
        if uses_definite_height(context, child):
            return True
    return False


def _refers_to_parent_height(style: Style) -> bool:
    if style.is_out_of_flow():
        return False
    if style.position == "relative" and (style.top.has_percent or style.bottom.has_percent):
        return True
    return any_relative(style.height, style.min_height, style.max_height)
