"""From the declarations that apply to an element to its computed style."""

from layoutlite.css.style import Style


def anonymous_style(parent: Style, display: str) -> Style:
    """The style of an anonymous box: what is inherited comes from the parent, and the rest is initial."""
    raise NotImplementedError


def copy_style(style: Style) -> Style:
    """A copy for a later stage to adjust, as for the collapsed borders of a cell."""
    raise NotImplementedError
