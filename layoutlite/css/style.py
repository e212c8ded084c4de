"""The computed style: a typed field for each longhand, whose default is the property's initial value."""

from typing import Final

from layoutlite.css.values import (
    ALIGN_AUTO,
    ALIGN_NORMAL,
    AUTO,
    AUTO_LINE,
    AUTO_TRACK,
    BLACK,
    HALF,
    NO_TRACKS,
    NONE,
    NORMAL,
    START,
    TRANSPARENT,
    ZERO,
    Alignment,
    Color,
    ContentPart,
    FontSize,
    Gradient,
    GridLine,
    Length,
    LineHeight,
    Shadow,
    Sides,
    TrackList,
    TrackSize,
    Transform,
)
from layoutlite.text.font import Font
from layoutlite.text.specs import Family, FontSpec


class CustomProperties:
    def get(self, name: str) -> str | None:
        """The computed value; None if there is none."""
        return None


# Compiled code works out a default anew for each style, so those that are more than a name stand here.
_NO_CUSTOM_PROPERTIES: Final = CustomProperties()
_NO_FIELDS: Final[frozenset[str]] = frozenset()
_MEDIUM: Final = FontSize(16.0, "medium")
_STANDARD_FAMILIES: Final = FontSpec().families
_AUTO_TRACKS: Final[tuple[TrackSize, ...]] = (AUTO_TRACK,)
_AT_START: Final[tuple[Length, ...]] = (START,)
_AUTO_SIZES: Final[tuple[str | tuple[Length, Length], ...]] = ((AUTO, AUTO),)


class Style:
    """Shared between elements, so never changed once computed. Logical properties land in the physical fields."""

    font: Font
    """All of the font properties with `letter-spacing` and `word-spacing`, ready to measure with."""
    custom_properties: CustomProperties = _NO_CUSTOM_PROPERTIES
    declared_inherited_fields: frozenset[str] = _NO_FIELDS
    """The inherited fields that can differ from their defaults, and so all that a child has to copy."""
    zoom: float = 1.0
    effective_zoom: float = 1.0
    """The product of its own and its ancestors' `zoom`. All lengths here are already multiplied by it."""

    # Box generation
    display: str = "inline"
    """In its short form, and blockified: "inline-block", "list-item", "table-cell", "-webkit-box"."""
    was_inline: bool = False
    """Whether it was inline-level before it was blockified, which decides its static position."""
    outer_display_of_children: str = ""
    """Is "block" in a flex or grid container and "inline" in a ruby, also through `display: contents`."""
    position: str = "static"
    float_side: str = "none"
    """"left", "right" or "none"; `inline-start` and `inline-end` stay, as they follow the containing block."""
    clear: str = "none"
    top: Length = AUTO
    right: Length = AUTO
    bottom: Length = AUTO
    left: Length = AUTO
    z_index: int | None = None
    content: tuple[ContentPart, ...] | None = None
    """None for `normal` and `none`."""
    quotes: tuple[str, ...] | None = None
    """Opening and closing marks in turn; None for `auto`."""
    counter_reset: tuple[tuple[str, int], ...] = ()
    counter_increment: tuple[tuple[str, int], ...] = ()
    counter_set: tuple[tuple[str, int], ...] = ()
    list_style_type: str = "disc"
    """A counter style's name, or a string with a leading `"`."""
    list_style_position: str = "outside"
    list_style_image: str = ""
    appearance: str = "none"
    field_sizing: str = "fixed"

    # Box model
    box_sizing: str = "content-box"
    width: Length = AUTO
    height: Length = AUTO
    min_width: Length = AUTO
    min_height: Length = AUTO
    max_width: Length = NONE
    max_height: Length = NONE
    aspect_ratio: float | None = None
    """Width over height; None if there is none, or it is degenerate."""
    aspect_ratio_auto: bool = True
    margin_top: Length = ZERO
    margin_right: Length = ZERO
    margin_bottom: Length = ZERO
    margin_left: Length = ZERO
    margin_top_is_quirky: bool = False
    """Given in the user-agent sheet's unit `__qem`: in quirks mode it vanishes at the edge of a cell or the body."""
    margin_bottom_is_quirky: bool = False
    padding_top: Length = ZERO
    padding_right: Length = ZERO
    padding_bottom: Length = ZERO
    padding_left: Length = ZERO
    border_top_width: float = 0.0
    """Whole pixels, and 0 where the style is `none` or `hidden`."""
    border_right_width: float = 0.0
    border_bottom_width: float = 0.0
    border_left_width: float = 0.0
    border_top_style: str = "none"
    border_right_style: str = "none"
    border_bottom_style: str = "none"
    border_left_style: str = "none"

    # Overflow, containment and effects
    overflow_x: str = "visible"
    overflow_y: str = "visible"
    scrollbar_gutter: str = "auto"
    scrollbar_width: str = "auto"
    gutters: tuple[float, float] | None = None
    """The room that a scroll container keeps for a scrollbar, on the left and on the right."""
    text_overflow: str = "clip"
    line_clamp: int = 0
    """0 unless it is in force; `display` is then "flow-root" or "inline-block"."""
    contain: tuple[str, ...] = ()
    """Those of "size", "inline-size", "layout", "paint" and "style" in force, by whichever property."""
    contain_intrinsic_width: float | None = None
    contain_intrinsic_height: float | None = None
    content_visibility: str = "visible"
    container_type: str = "normal"
    container_name: tuple[str, ...] = ()
    visibility: str = "visible"
    opacity: float = 1.0
    clip: Sides | None = None
    """The edges of `rect()`, from the top and the left."""
    clip_path: Sides | None = None
    """The shape's bounding box, as insets from the border box."""
    transform: tuple[Transform, ...] = ()
    translate: Transform | None = None
    rotate: Transform | None = None
    scale: Transform | None = None
    transform_origin_x: Length = HALF
    transform_origin_y: Length = HALF
    transform_style: str = "flat"
    perspective: float | None = None
    filter: tuple[str, ...] = ()
    """Its functions, as they were written."""
    backdrop_filter: tuple[str, ...] = ()
    will_change: tuple[str, ...] = ()
    contains_fixed: bool = False
    """A transform, filter, perspective, containment or `will-change` makes it every descendant's containing block."""

    # Text
    font_size: float = 16.0
    specified_font_size: FontSize = _MEDIUM
    font_family: tuple[Family, ...] = _STANDARD_FAMILIES
    font_weight: float = 400.0
    font_style: str = "normal"
    font_stretch: float = 100.0
    font_kerning: str = "auto"
    font_optical_sizing: str = "auto"
    font_feature_settings: tuple[tuple[str, int], ...] = ()
    font_variation_settings: tuple[tuple[str, float], ...] = ()
    font_variant_alternates: tuple[tuple[str, str], ...] = ()
    """Pairs such as ("styleset", "name"), with a name from `@font-feature-values`."""
    font_variant_caps: tuple[str, ...] = ()
    font_variant_east_asian: tuple[str, ...] = ()
    font_variant_ligatures: tuple[str, ...] = ()
    font_variant_numeric: tuple[str, ...] = ()
    font_variant_position: tuple[str, ...] = ()
    text_rendering: str = "auto"
    letter_spacing: float = 0.0
    word_spacing: float = 0.0
    line_height: LineHeight | None = None
    """None for `normal`."""
    vertical_align: Length | str = "baseline"
    direction: str = "ltr"
    unicode_bidi: str = "normal"
    writing_mode: str = "horizontal-tb"
    text_align: str = "start"
    """Also "-webkit-left", "-webkit-center" and "-webkit-right", which align child blocks too."""
    text_align_last: str = "auto"
    text_justify: str = "auto"
    text_indent: Length = ZERO
    text_transform: str = "none"
    white_space_collapse: str = "collapse"
    text_wrap_mode: str = "wrap"
    text_wrap_style: str = "auto"
    word_break: str = "normal"
    line_break: str = "auto"
    overflow_wrap: str = "normal"
    hyphens: str = "manual"
    box_decoration_break: str = "slice"
    tab_size: Length | float = 8.0
    """A length, or a number of spaces."""

    # Tables
    table_layout: str = "auto"
    border_collapse: str = "separate"
    border_spacing_x: float = 0.0
    border_spacing_y: float = 0.0
    caption_side: str = "top"
    empty_cells: str = "show"

    # Flex, grid and columns
    flex_direction: str = "row"
    flex_wrap: str = "nowrap"
    flex_grow: float = 0.0
    flex_shrink: float = 1.0
    flex_basis: Length = AUTO
    order: int = 0
    box_orient: str = "horizontal"
    box_direction: str = "normal"
    box_align: str = "stretch"
    box_pack: str = "start"
    box_flex: float = 0.0
    box_ordinal_group: int = 1
    justify_content: Alignment = ALIGN_NORMAL
    justify_items: Alignment = ALIGN_NORMAL
    justify_self: Alignment = ALIGN_AUTO
    align_content: Alignment = ALIGN_NORMAL
    align_items: Alignment = ALIGN_NORMAL
    align_self: Alignment = ALIGN_AUTO
    row_gap: Length = NORMAL
    column_gap: Length = NORMAL
    grid_template_rows: TrackList = NO_TRACKS
    grid_template_columns: TrackList = NO_TRACKS
    grid_template_areas: tuple[tuple[str, ...], ...] = ()
    """Rows of cell names, "." for an empty cell."""
    grid_auto_rows: tuple[TrackSize, ...] = _AUTO_TRACKS
    grid_auto_columns: tuple[TrackSize, ...] = _AUTO_TRACKS
    grid_auto_flow: str = "row"
    """"row", "column", "row dense" or "column dense"."""
    grid_row_start: GridLine = AUTO_LINE
    grid_row_end: GridLine = AUTO_LINE
    grid_column_start: GridLine = AUTO_LINE
    grid_column_end: GridLine = AUTO_LINE
    column_count: int | None = None
    column_width: float | None = None
    column_span: str = "none"
    column_fill: str = "balance"
    break_before: str = "auto"
    break_after: str = "auto"
    break_inside: str = "auto"
    orphans: int = 2
    widows: int = 2

    # Paint. `currentcolor` is resolved. Background lists are as long as they were written.
    color: Color = BLACK
    color_scheme: tuple[str, ...] = ()
    background_color: Color = TRANSPARENT
    background_image: tuple[str | Gradient, ...] = ()
    """Absolute URLs and gradients, topmost first; "" for a layer of `none` among others."""
    background_position_x: tuple[Length, ...] = _AT_START
    background_position_y: tuple[Length, ...] = _AT_START
    background_size: tuple[str | tuple[Length, Length], ...] = _AUTO_SIZES
    background_repeat: tuple[tuple[str, str], ...] = (("repeat", "repeat"),)
    background_origin: tuple[str, ...] = ("padding-box",)
    background_clip: tuple[str, ...] = ("border-box",)
    mask_image: tuple[str | Gradient, ...] = ()
    border_top_color: Color = BLACK
    border_right_color: Color = BLACK
    border_bottom_color: Color = BLACK
    border_left_color: Color = BLACK
    border_top_left_radius: tuple[Length, Length] = (ZERO, ZERO)
    border_top_right_radius: tuple[Length, Length] = (ZERO, ZERO)
    border_bottom_right_radius: tuple[Length, Length] = (ZERO, ZERO)
    border_bottom_left_radius: tuple[Length, Length] = (ZERO, ZERO)
    box_shadow: tuple[Shadow, ...] = ()
    text_decoration_line: tuple[str, ...] = ()
    object_fit: str = "fill"

    def is_out_of_flow(self) -> bool:
        return self.position == "absolute" or self.position == "fixed"

    def is_scroll_container(self) -> bool:
        return self.overflow_x != "visible" and self.overflow_x != "clip"
