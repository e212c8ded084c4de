"""Hands each box to its layout mode, and remembers the results."""

from layoutlite.boxes.frameset import Frameset
from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import (
    BlockContainer,
    Box,
    ColumnContainer,
    Fieldset,
    FlexContainer,
    GridContainer,
    InlineContainer,
    Replaced,
)
from layoutlite.diagnostics import Diagnostics
from layoutlite.dom.tree import DocumentMode
from layoutlite.layout import sizing
from layoutlite.layout.block import block_widths, layout_block
from layoutlite.layout.columns import columns_widths, layout_columns
from layoutlite.layout.context import Constraints, Context, Frame, Widths
from layoutlite.layout.fieldset import fieldset_widths, layout_fieldset
from layoutlite.layout.flex import flex_widths, layout_flex
from layoutlite.layout.fragments import BoxFragment
from layoutlite.layout.frameset import layout_frameset
from layoutlite.layout.grid import grid_widths, layout_grid
from layoutlite.layout.inline import inline_widths
from layoutlite.layout.replaced import layout_replaced, replaced_widths
from layoutlite.layout.steps import Steps
from layoutlite.layout.table import layout_table, table_widths


class Engine(Context):
    def __init__(
        self, mode: DocumentMode, viewport: tuple[float, float], diagnostics: Diagnostics, steps: Steps
    ) -> None:
        super().__init__(mode, viewport, diagnostics, steps)
        self.fragments: dict[object, BoxFragment] = {}
        self.widths: dict[object, Widths] = {}
        self.contributions: dict[object, Widths] = {}

    def layout(self, box: Box, space: Constraints) -> BoxFragment:
        frame = sizing.make_frame(self, box, space)
        key = (
            box, frame.width, frame.inner_height, frame.min_inner_height, frame.max_inner_height,
            frame.grows_to_content, frame.shrinks_to_content, frame.percent_height, frame.shift_x, frame.shift_y,
            frame.height_is_imposed and isinstance(box, Table), space.percent_width if frame.edges.has_percent else 0.0,
        )  # fmt: skip
        fragment = self.fragments.get(key)
        if fragment is None:
            fragment = self.fragments[key] = self._layout_in_mode(box, frame)
        return fragment

    def content_widths(self, box: Box, inner_height: float | None) -> Widths:
        key = box if inner_height is None else (box, inner_height)
        widths = self.widths.get(key)
        if widths is None:
            widths = self.widths[key] = self._widths_in_mode(box, inner_height)
        return widths

    def contribution(self, box: Box, percent_height: float | None) -> Widths:
        key = box if percent_height is None else (box, percent_height)
        widths = self.contributions.get(key)
        if widths is None:
            widths = self.contributions[key] = sizing.contribution(self, box, percent_height)
        return widths

    def _layout_in_mode(self, box: Box, frame: Frame) -> BoxFragment:
        if isinstance(box, (InlineContainer, BlockContainer)):
            return layout_block(self, box, frame)
        if isinstance(box, Replaced):
            return layout_replaced(box, frame)
        if isinstance(box, FlexContainer):
            return layout_flex(self, box, frame)
        if isinstance(box, GridContainer):
            return layout_grid(self, box, frame)
        if isinstance(box, Table):
            return layout_table(self, box, frame)
        if isinstance(box, ColumnContainer):
            return layout_columns(self, box, frame)
        if isinstance(box, Frameset):
            return layout_frameset(self, box, frame)
        assert isinstance(box, Fieldset), "the builder puts table parts in a table"
        return layout_fieldset(self, box, frame)

    def _widths_in_mode(self, box: Box, inner_height: float | None) -> Widths:
        contain = box.style.contain
        if contain and ("size" in contain or "inline-size" in contain) and not isinstance(box, (Table, GridContainer)):
            width = box.style.contain_intrinsic_width or 0.0
            return Widths(width, width)
        if isinstance(box, InlineContainer):
            widths = inline_widths(self, box, inner_height)
            is_marquee = box.element is not None and box.element.tag == "marquee"
            return Widths(0.0, widths.maximum) if is_marquee else widths
        if isinstance(box, BlockContainer):
            return block_widths(self, box, inner_height)
        if isinstance(box, Replaced):
            return replaced_widths(self, box, inner_height)
        if isinstance(box, FlexContainer):
            return flex_widths(self, box, inner_height)
        if isinstance(box, GridContainer):
            return grid_widths(self, box, inner_height)
        if isinstance(box, Table):
            return table_widths(self, box, inner_height)
        if isinstance(box, ColumnContainer):
            return columns_widths(self, box, inner_height)
        return fieldset_widths(self, box, inner_height) if isinstance(box, Fieldset) else Widths(0.0, 0.0)
