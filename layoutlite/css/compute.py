"""From the declarations that apply to an element to its computed style."""

from typing import NamedTuple

from layoutlite.css.declarations import Declaration, Declarations
from layoutlite.css.environment import Environment, Subject
from layoutlite.css.style import Style
from layoutlite.dom.tree import Element


class Applied(NamedTuple):
    """Declarations that apply to an element, with what `revert` and `revert-layer` need to know of them."""

    declarations: Declarations
    is_user_agent: bool
    layer: int
    """The rank of its layer among normal declarations: presentational hints lowest, the `style` attribute highest."""


def element_kind(element: Element) -> str:
    """All that `compute_style` has to know of an element, and so part of the key by which styles are shared."""
    raise NotImplementedError


def compute_style(
    applied: list[Applied], parent: Style | None, kind: str, environment: Environment, subject: Subject
) -> Style:
    """`applied` runs from the weakest to the strongest. The root has no parent; a pseudo-element's kind is ""."""
    raise NotImplementedError


def winning_declaration(applied: list[Applied], style: Style, name: str) -> tuple[int, Declaration] | None:
    """The index in `applied` and the declaration that gave `style` a property. Raises KeyError for an unknown name."""
    raise NotImplementedError


def inherits(name: str, declaration: Declaration | None, environment: Environment) -> bool:
    """Whether a property with this winning declaration, or none, takes its value from the parent."""
    raise NotImplementedError


def query_length(text: str, environment: Environment, container: Style | None = None) -> float | None:
    """A length in a media query, or in a query of that container, in px; None if it is not a length."""
    raise NotImplementedError


def anonymous_style(parent: Style, display: str) -> Style:
    """The style of an anonymous box: what is inherited comes from the parent, and the rest is initial."""
    raise NotImplementedError


def copy_style(style: Style) -> Style:
    """A copy for a later stage to adjust, as for the collapsed borders of a cell."""
    raise NotImplementedError
