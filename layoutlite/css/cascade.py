"""Which declarations apply to which element."""

from typing import NamedTuple

from layoutlite.css.style import Style
from layoutlite.dom.tree import Document, Element
from layoutlite.resources import Loader
from layoutlite.text.library import FontLibrary

ContainerSizes = dict[Element, tuple[float, float]]


class Winner(NamedTuple):
    """The declaration behind a computed value, as its author wrote it."""

    property: str
    value: str
    important: bool
    selector: str
    sheet: str
    element: Element
    """The element that it applies to: an ancestor, if the value is inherited."""


class Cascade:
    """The styles of one document, each computed when it is first asked for."""

    def __init__(self, document: Document, loader: Loader, fonts: FontLibrary, viewport: tuple[int, int]) -> None:
        self.queried_containers: list[Element] = []
        """The containers whose size some style so far has depended on, through `@container` or a `cq` unit."""
        raise NotImplementedError

    def style(self, element: Element) -> Style:
        raise NotImplementedError

    def pseudo_style(self, element: Element, name: str) -> Style | None:
        """The style of "before", "after", "marker", "first-letter" or "details-content"; None if no rule has it."""
        raise NotImplementedError

    def explain(self, element: Element, name: str) -> Winner | None:
        """None if the property has its initial value by default."""
        raise NotImplementedError

    def resize_containers(self, sizes: ContainerSizes) -> bool:
        """Take the content sizes that layout found for `queried_containers`; True if some style must change."""
        raise NotImplementedError
