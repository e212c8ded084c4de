"""Grid layout (css-grid-2). Section numbers in this package are of that specification.

Lines are numbered from 0, the first line of the explicit grid, so implicit lines before it are negative.
"""

from layoutlite.layout.grid.container import grid_widths, layout_grid

__all__ = ["grid_widths", "layout_grid"]
