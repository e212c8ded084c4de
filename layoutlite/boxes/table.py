"""The boxes of a table, and the repair of incomplete ones (css-tables §2.2)."""

from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.dom.tree import Element


class Table(Box):
    """A table with its captions, which its rectangle includes."""


def build_table(style: Style, element: Element | None, children: list[Box]) -> Table:
    """Make a table of its children, adding the anonymous groups, rows and cells that they lack.

    A row group, row, column group or column comes as a plain `ParentBox` with that display, and a cell or caption as
    an independent container. Anything else is a block-level, floating or absolutely positioned box; loose inline
    content has been wrapped in anonymous `InlineContainer`s. Table parts outside a table come here too, each run
    of them with an anonymous table style and no element.
    """
    raise NotImplementedError
