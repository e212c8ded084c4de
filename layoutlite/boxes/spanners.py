"""Takes the boxes that span all columns out of a multi-column container's flow (css-multicol-1 §6)."""

from layoutlite.boxes.tree import Block, BlockContainer, Box, InlineContainer
from layoutlite.css.compute import anonymous_style


class SpannerPlace(BlockContainer):
    """An empty box where a spanner was, which neither margins nor floats get past."""

    __slots__ = ("spanner",)

    def __init__(self, spanner: Box) -> None:
        super().__init__(anonymous_style(spanner.style, "flow-root"), None, [])
        self.style.clear = "both"
        self.spanner = spanner


def take_spanners(content: Box) -> list[Box]:
    """Put a `SpannerPlace` in place of each spanner in a box's block formatting context, and return the spanners."""
    spanners: list[Box] = []
    _take_from(content, spanners)
    return spanners


def _take_from(box: Box, spanners: list[Box]) -> None:
    if isinstance(box, BlockContainer):
        box.children = [_replacement(child, spanners) for child in box.children]
    elif isinstance(box, InlineContainer):
        for item in box.items:
            if isinstance(item, Block):
                item.box = _replacement(item.box, spanners)


def _replacement(box: Box, spanners: list[Box]) -> Box:
    style = box.style
    if style.float_side != "none" or style.is_out_of_flow() or style.display.startswith("table-"):
        return box
    if style.column_span == "all":
        spanners.append(box)
        return SpannerPlace(box)
    if not box.independent and not style.contains_fixed:
        _take_from(box, spanners)
    return box
