"""The box tree. Each class of box is one layout mode."""

from layoutlite.css.style import Style
from layoutlite.dom.tree import Element, Text


class Box:
    __slots__ = ("style", "element", "anonymous", "independent", "fits_content", "direction", "marker")

    def __init__(self, style: Style, element: Element | None) -> None:
        self.style = style
        self.element = element
        """The element whose rectangle this is; None for anonymous and generated boxes."""
        self.anonymous = False
        """Percentage heights look through an anonymous box."""
        self.independent = True
        """False for a block that shares its parent's floats and collapses margins with its children."""
        self.fits_content = False
        """Whether an `auto` width fits the content even in block flow, as that of a control does."""
        self.direction = style.direction
        """That of its containing block, if it is in flow."""
        self.marker: Box | None = None
        """The outside marker of a list item."""


class ParentBox(Box):
    """A box of other boxes, which are all block-level, floating or absolutely positioned."""

    __slots__ = ("children",)

    def __init__(self, style: Style, element: Element | None, children: list[Box]) -> None:
        super().__init__(style, element)
        self.children = children


class BlockContainer(ParentBox):
    __slots__ = ()


class FlexContainer(ParentBox):
    """`flex`, or the older `-webkit-box`. Children are in document order, with loose text wrapped."""

    __slots__ = ()


class GridContainer(ParentBox):
    __slots__ = ()


class ColumnContainer(Box):
    """A multi-column container, whose content is that of an anonymous block."""

    __slots__ = ("content", "spanners")

    def __init__(self, style: Style, element: Element | None, content: Box, spanners: list[Box]) -> None:
        super().__init__(style, element)
        self.spanners = spanners
        self.content = content


class Fieldset(Box):
    """A legend set into the top border, over an anonymous box with the rest."""

    __slots__ = ("legend", "content")

    def __init__(self, style: Style, element: Element | None, legend: Box | None, content: Box) -> None:
        super().__init__(style, element)
        self.legend = legend
        self.content = content


class Replaced(Box):
    """An image, frame or form control: content from outside CSS, with a natural content size."""

    __slots__ = (
        "width",
        "height",
        "ratio",
        "baseline",
        "is_control",
        "compressible",
        "image_url",
        "label",
    )

    def __init__(
        self, style: Style, element: Element | None, width: float | None, height: float | None, ratio: float | None
    ) -> None:
        super().__init__(style, element)
        self.width = width
        self.height = height
        self.ratio = ratio
        self.baseline: float | None = None
        """Below the top of content of the natural height; None for the bottom margin edge."""
        self.is_control = False
        """A control is sized as a block with content of the natural size is: it stretches between insets."""
        self.compressible = True
        """Whether a percentage width lets it shrink to nothing, css-sizing §5.2.2."""
        self.image_url = ""
        self.label = ""
        """The text that a control shows."""


class InlineBox(Box):
    """An inline element. Its content lies between its `Open` and `Close` items."""

    __slots__ = ()


class Item:
    """A piece of inline content."""

    __slots__ = ()


class TextItem(Item):
    """Text as it was written: white space is not yet collapsed, nor case transformed."""

    __slots__ = ("text", "style", "node")

    def __init__(self, text: str, style: Style, node: Text | None) -> None:
        self.text = text
        self.style = style
        self.node = node
        """None for generated text."""


class Bullet(TextItem):
    """A marker such as "disc" or "disclosure-open". Chromium draws these itself, so in a line it is only a space."""

    __slots__ = ("shape",)

    def __init__(self, shape: str, style: Style) -> None:
        super().__init__("\xa0", style, None)
        self.shape = shape


class BoxItem(Item):
    __slots__ = ("box",)

    def __init__(self, box: Box) -> None:
        self.box = box


class Open(BoxItem):
    __slots__ = ()


class Close(BoxItem):
    __slots__ = ()


class LineBreak(BoxItem):
    """A `br`, whose style may clear floats."""

    __slots__ = ()


class Atomic(BoxItem):
    """An inline block, inline table, image or the like."""

    __slots__ = ()


class Floating(BoxItem):
    __slots__ = ()


class OutOfFlow(BoxItem):
    __slots__ = ()


class Block(BoxItem):
    """A block inside an inline element: it ends the line, and the open inline boxes go on around it."""

    __slots__ = ()


class OutsideMarker(BoxItem):
    """Only while the tree is built: it becomes its list item's `marker`."""

    __slots__ = ()


class InlineContainer(Box):
    """A block container of lines. A `wbr` is generated text of U+200B."""

    __slots__ = ("items", "indents")

    def __init__(self, style: Style, element: Element | None, items: list[Item]) -> None:
        super().__init__(style, element)
        self.items = items
        self.indents = True
        """False for an anonymous box that does not hold its parent's first line."""
