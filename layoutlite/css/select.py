"""Finding elements by a selector."""

from layoutlite.dom.tree import Document, Element


def select(document: Document, selectors: str) -> list[Element]:
    """As querySelectorAll. Raises ValueError, naming the selector, if it is invalid."""
    raise NotImplementedError
