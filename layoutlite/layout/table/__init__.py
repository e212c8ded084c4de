"""Table layout (css-tables §3). Where the specification is silent or differs, this follows Chromium."""

from layoutlite.layout.table.layout import layout_table
from layoutlite.layout.table.widths import table_widths

__all__ = ["layout_table", "table_widths"]
