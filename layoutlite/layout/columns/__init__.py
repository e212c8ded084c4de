"""Multiple columns (css-multicol-1): content is laid out once, one column wide, and its fragments are then cut."""

from layoutlite.layout.columns.layout import columns_widths, layout_columns

__all__ = ["columns_widths", "layout_columns"]
