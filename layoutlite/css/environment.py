"""What a computed value can depend on, besides the declarations and the parent's style."""

from typing import NamedTuple

from layoutlite.css.style import Style
from layoutlite.text.library import FontLibrary

FeatureValues = dict[tuple[str, str, str], tuple[int, ...]]
"""The numbers that `@font-feature-values` names, by family in lower case, kind of feature and name."""


class Registration(NamedTuple):
    """An `@property` rule."""

    syntax: str
    inherits: bool
    initial: str | None


class Environment:
    """What all styles of one document have in common."""

    def __init__(self, viewport: tuple[int, int], fonts: FontLibrary, quirks: bool) -> None:
        self.viewport = viewport
        self.fonts = fonts
        self.quirks = quirks
        self.registrations: dict[str, Registration] = {}
        """By the name of the custom property. All are added before the first style is computed."""
        self.feature_values: FeatureValues = {}
        self.root_style: Style | None = None
        """Set when the root's style is computed."""
        self.body_style: Style | None = None
        """Set when the body's style is computed."""
        self.substitution_depth = 0
        self.not_understood: list[str] = []
        """Declarations that turned out to be unsupported only once `var()` was substituted."""


class Subject:
    """The element being styled. A style for which any of these was called holds for that element alone."""

    def container_size(self, vertical: bool) -> float | None:
        """The content size of the nearest query container for an axis; None if there is no such container."""
        return None

    def attribute(self, name: str) -> str | None:
        return None

    def sibling_position(self) -> tuple[int, int]:
        """Its place among its parent's elements, from 1, and their number."""
        return 1, 1
