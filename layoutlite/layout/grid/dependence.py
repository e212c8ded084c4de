"""Which boxes have intrinsic widths that depend on a height. Few do, and only those need a second pass."""

from layoutlite.boxes.tree import Atomic, Block, Box, FlexContainer, Floating, GridContainer, InlineContainer, ParentBox
from layoutlite.css.values import AUTO
from layoutlite.layout.context import Context
from layoutlite.layout.flex.container import is_column
from layoutlite.layout.sizing import any_relative, preferred_ratio


def widths_follow_height(context: Context, box: Box, stretched: bool) -> bool:
    """Whether the height of its containing block can reach a preferred ratio, its own or a descendant's."""
    style = box.style
    if style.is_out_of_flow():
        return False
    passes_on = style.height is AUTO and (stretched or box.anonymous or context.quirks)
    if not (passes_on or any_relative(style.height, style.min_height, style.max_height)):
        return False
    follows = context.follows_height.get(box)
    if follows is None:
        follows = preferred_ratio(box) is not None or _content_follows_height(context, box)
        context.follows_height[box] = follows
    return follows


def _content_follows_height(context: Context, box: Box) -> bool:
    if isinstance(box, ParentBox):
        stretches = isinstance(box, GridContainer) or (isinstance(box, FlexContainer) and not is_column(box.style))
        if isinstance(box, GridContainer) and box.style.grid_template_rows.repeat:
            return True  # the number of rows may decide the number of columns
        return any(widths_follow_height(context, child, stretches) for child in box.children)
    if isinstance(box, InlineContainer):
        for item in box.items:
            if isinstance(item, (Atomic, Floating, Block)) and widths_follow_height(context, item.box, False):
                return True
    return False
