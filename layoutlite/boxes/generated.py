"""Generated content: the value of `content`, and list markers (css-content, css-lists §3)."""

from typing import Final

from layoutlite.boxes.counter_styles import SYMBOLS, format_counter
from layoutlite.boxes.counters import LIST_ITEM, LISTS, Counters
from layoutlite.boxes.replaced import Replacer
from layoutlite.boxes.tree import (
    Atomic,
    Bullet,
    Close,
    InlineBox,
    InlineContainer,
    Item,
    Open,
    OutsideMarker,
    Replaced,
    TextItem,
)
from layoutlite.css.compute import anonymous_style, copy_style
from layoutlite.css.style import Style
from layoutlite.css.values import ZERO, ContentPart, Length
from layoutlite.dom.tree import Element
from layoutlite.limits import Limits

DEFAULT_QUOTES: Final = ("“", "”", "‘", "’")
IMAGE_MARKER_GAP: Final = Length(7.0)


class Generator:
    """Follows the builder through the tree, since counters and quotes depend on what came before."""

    def __init__(self, replacer: Replacer, limits: Limits) -> None:
        self._limits = limits
        self._characters = 0
        self._replacer = replacer
        self._counters = Counters()
        self._quote_depth = 0
        self._marker_styles: dict[Style, Style] = {}

    def enter(self, element: Element, style: Style) -> None:
        if style.counter_reset or style.counter_increment or style.counter_set:
            self._counters.update(style, element, element.flat_parent)
        if element.tag in LISTS or style.display.endswith(LIST_ITEM):
            self._counters.number_list(element, style)

    def leave(self, element: Element) -> None:
        self._counters.leave(element)

    def content(self, element: Element, style: Style) -> list[Item]:
        """The content of one of an element's pseudo-elements."""
        self._counters.update(style, None, element)
        items: list[Item] = []
        for part in style.content or ():
            if part.kind == "url":
                inline = anonymous_style(style, "inline")
                items += self._image(part.value, inline) or [Atomic(Replaced(inline, None, 0.0, 0.0, None))]
            elif text := self._text(part, element, style):
                items.append(self._text_item(text, style))
        self._counters.leave(None)
        return items

    def marker(self, element: Element, item_style: Style, pseudo_style: Style | None) -> list[Item]:
        """What goes before the content of a list item."""
        has_own_content = pseudo_style is not None and pseudo_style.content is not None
        if item_style.list_style_type == "none" and not item_style.list_style_image and not has_own_content:
            return []
        style = self._marker_style(pseudo_style or item_style)
        is_inside = item_style.list_style_position == "inside" or item_style.display.startswith("inline")
        if pseudo_style is not None and has_own_content:
            items = self.content(element, pseudo_style)
        else:
            items = self._marker_image(item_style, style) or self._marker_text(item_style.list_style_type, style)
        if not items:
            return []
        if is_inside:
            inline = InlineBox(_inside_marker_style(style, items[0]), None)
            return [Open(inline), *items, Close(inline)]
        return [OutsideMarker(InlineContainer(style, None, items))]

    def _text_item(self, text: str, style: Style) -> TextItem:
        self._characters += len(text)
        self._limits.check("generated_characters", self._characters)
        return TextItem(text, style, None)

    def _text(self, part: ContentPart, element: Element, style: Style) -> str:
        if part.kind == "text":
            return part.value
        if part.kind == "attr":
            return element.attributes.get(part.value, "")
        if part.kind.endswith("quote"):
            return self._quote(part.kind, DEFAULT_QUOTES if style.quotes is None else style.quotes)
        values = self._counters.values(part.value)
        shown = values if part.kind == "counters" else values[-1:]
        self._limits.check("generated_characters", len(part.separator) * (len(shown) - 1))
        return part.separator.join([format_counter(value, part.counter_style) for value in shown])

    def _quote(self, kind: str, marks: tuple[str, ...]) -> str:
        closes = "close" in kind
        if closes and not self._quote_depth:
            return ""
        depth = self._quote_depth - 1 if closes else self._quote_depth
        self._quote_depth += -1 if closes else 1
        return "" if kind.startswith("no-") or not marks else marks[min(2 * depth, len(marks) - 2) + closes]

    def _image(self, url: str, style: Style) -> list[Item]:
        image = self._replacer.generated_image(url, style)
        return [] if image is None else [Atomic(image)]

    def _marker_image(self, item_style: Style, style: Style) -> list[Item]:
        if not item_style.list_style_image:
            return []
        return self._image(item_style.list_style_image, _with_end_margin(style, IMAGE_MARKER_GAP))

    def _marker_text(self, counter_style: str, style: Style) -> list[Item]:
        if counter_style == "none":
            return []
        if counter_style.startswith('"'):
            return [self._text_item(counter_style[1:], style)]
        if counter_style in SYMBOLS:
            return [Bullet(counter_style, style)]
        return [self._text_item(format_counter(self._counters.values(LIST_ITEM)[-1], counter_style) + ". ", style)]

    def _marker_style(self, source: Style) -> Style:
        """css-lists §3.1.1."""
        style = self._marker_styles.get(source)
        if style is None:
            style = self._marker_styles[source] = copy_style(anonymous_style(source, "inline"))
            style.white_space_collapse, style.text_wrap_mode = "preserve", "nowrap"
            style.text_transform, style.text_indent, style.unicode_bidi = "none", ZERO, "isolate"
        return style


def _inside_marker_style(style: Style, first: Item) -> Style:
    """The room that a bullet takes depends only on the font's size."""
    if not isinstance(first, Bullet):
        return style
    if first.shape.startswith("disclosure"):
        advance = style.font_size * (0.66 + 0.4)
    else:
        advance = (style.font.metrics().ascent * 2 // 3 + 1) // 2 + 1 + style.font_size
    return _with_end_margin(style, Length(advance - style.font.width(first.text)))


def _with_end_margin(style: Style, margin: Length) -> Style:
    style = copy_style(style)
    style.margin_left, style.margin_right = (ZERO, margin) if style.direction == "ltr" else (margin, ZERO)
    return style
