"""What Chromium shows for an image that it cannot load: an icon and the alt text (HTML §15.4.2)."""

from typing import Final

from layoutlite.boxes.containers import make_container
from layoutlite.boxes.tree import BlockContainer, Box, Floating, Item, Replaced, TextItem
from layoutlite.css.compute import anonymous_style, copy_style
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, Length
from layoutlite.dom.tree import Element

_ICON_SIZE: Final = 16.0
_SMALLEST_WITH_ICON: Final = 18.0
_ONE_PIXEL: Final = Length(1.0)


class _Styles:
    """The styles of the boxes that stand for the missing images of one style."""

    def __init__(self, style: Style, keeps_size: bool) -> None:
        self.host = copy_style(style)
        is_inline = style.display.startswith("inline")
        self.host.display = "inline-block" if is_inline else "flow-root"
        if style.display == "inline" and not keeps_size:
            self.host.width = self.host.height = AUTO
            self.host.aspect_ratio, self.host.aspect_ratio_auto = None, True
        self.text = anonymous_style(style, "inline")
        self.icon = anonymous_style(style, "block")
        self.icon.float_side = "right" if style.direction == "rtl" else "left"
        self.has_room = not (_is_tiny(style.width) or _is_tiny(style.height))
        self.placeholder = _placeholder_style(style, self.has_room)


class MissingImages:
    def __init__(self, quirks: bool) -> None:
        self._quirks = quirks
        self._styles: dict[tuple[Style, bool], _Styles] = {}

    def box(self, element: Element, style: Style, has_source: bool) -> Box:
        text = _alt_text(element)
        if not has_source and not text:
            return Replaced(style, element, 0.0, 0.0, None)
        sized = _square(style) if self._quirks else style
        keeps_size = _has_dimensions(sized) and (self._quirks or not element.attributes.get("alt"))
        styles = self._styles.get((style, keeps_size))
        if styles is None:
            styles = self._styles[style, keeps_size] = _Styles(sized, keeps_size)
        items: list[Item] = []
        represents_nothing = text == "" or (text is None and not element.attributes.get("src"))
        if styles.has_room if keeps_size else not represents_nothing:
            items.append(Floating(Replaced(styles.icon, None, _ICON_SIZE, _ICON_SIZE, None)))
        if text:
            items.append(TextItem(text, styles.text, None))
        if keeps_size:
            return BlockContainer(styles.host, element, [make_container(styles.placeholder, None, items)])
        return make_container(styles.host, element, items)


def _alt_text(element: Element) -> str | None:
    attributes = element.attributes
    text = attributes.get("alt", attributes.get("title"))
    return attributes.get("value", "Submit") if text is None and element.tag == "input" else text


def _square(style: Style) -> Style:
    """In quirks mode, a single dimension serves for both."""
    if style.width is AUTO and not style.height.keyword:
        style = copy_style(style)
        style.width = style.height
    elif style.height is AUTO and not style.width.keyword:
        style = copy_style(style)
        style.height = style.width
    return style


def _has_dimensions(style: Style) -> bool:
    has_width, has_height = not style.width.keyword, not style.height.keyword
    return (has_width or has_height) if style.aspect_ratio is not None else has_width and has_height


def _is_tiny(length: Length) -> bool:
    return not length.keyword and not length.has_percent and length.px < _SMALLEST_WITH_ICON


def _placeholder_style(host: Style, is_framed: bool) -> Style:
    style = anonymous_style(host, "flow-root")
    style.width, style.height = host.width, host.height
    style.max_height = host.max_height
    style.overflow_x = style.overflow_y = "hidden"
    if is_framed:
        style.box_sizing = "border-box"
        style.padding_top = style.padding_right = style.padding_bottom = style.padding_left = _ONE_PIXEL
        style.border_top_width = style.border_right_width = style.border_bottom_width = style.border_left_width = 1.0
    return style
