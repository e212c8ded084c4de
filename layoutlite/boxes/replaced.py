"""What stands in place of an element's children: images, frames and controls."""

from layoutlite.boxes.tree import Box, Item
from layoutlite.css.style import Style
from layoutlite.dom.tree import Document, Element
from layoutlite.resources import Loader


class Replacer:
    """Finds the replaced content of one document's elements."""

    def __init__(self, document: Document, loader: Loader, viewport: tuple[int, int]) -> None:
        raise NotImplementedError

    def replace(self, element: Element, style: Style) -> Box | list[Item] | None:
        """None, quickly, for an element that shows its children.

        A box is the element's own, and is atomic if its display is inline. Items, such as the icon and alt text of
        a missing image, take the place of the children in an ordinary box of the element's display.
        """
        raise NotImplementedError

    def generated_image(self, url: str, style: Style) -> Box | None:
        """An image in `content` or a list marker; None if it is missing."""
        raise NotImplementedError
