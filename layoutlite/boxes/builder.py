"""Walks the styled tree, and gives each element its box (css-display §2)."""

from typing import Final

from layoutlite.boxes.containers import make_container, starts_own_context
from layoutlite.boxes.first_letter import split_first_letter
from layoutlite.boxes.generated import Generator
from layoutlite.boxes.replaced import Replacer
from layoutlite.boxes.table import Table
from layoutlite.boxes.tree import (
    Atomic,
    Block,
    Box,
    Close,
    Floating,
    InlineBox,
    Item,
    LineBreak,
    Open,
    OutOfFlow,
    OutsideMarker,
    TextItem,
)
from layoutlite.css.cascade import Cascade
from layoutlite.css.compute import anonymous_style, copy_style
from layoutlite.css.style import Style
from layoutlite.dom.tree import Document, DomNode, Element, Text
from layoutlite.limits import Limits

INLINE_FLOWS: Final = frozenset({"inline", "ruby", "ruby-text", "inline list-item"})
ATOMIC_INLINES: Final = frozenset({"inline-block", "inline-table", "inline-flex", "inline-grid", "-webkit-inline-box"})
SHARE_OUT_SPACE: Final = frozenset({"table-cell", "flex", "inline-flex", "grid", "inline-grid"})
NEVER_INLINE_FLOWS: Final = frozenset({"button", "fieldset"})


class BoxBuilder:
    def __init__(self, document: Document, cascade: Cascade, replacer: Replacer, limits: Limits) -> None:
        self._root = document.root
        self._cascade = cascade
        self._replacer = replacer
        self._generator = Generator(replacer, limits)
        self._in_shared_space = False
        """Inside a cell, a flex or a grid container, where a table's percentage columns ask for no room."""

    def build(self) -> Box | None:
        """The root element's box, unless it has `display: none`."""
        items: list[Item] = []
        self._add_element(self._root, self._cascade.style(self._root), items)
        for item in items:
            if isinstance(item, (Block, Floating, OutOfFlow)):
                item.box.independent = True
                return item.box
        return None

    def _add_nodes(self, nodes: list[DomNode], style: Style, items: list[Item]) -> None:
        for node in nodes:
            if isinstance(node, Text):
                items.append(TextItem(node.data, style, node))
            elif isinstance(node, Element):
                self._add_element(node, style, items)

    def _add_element(self, element: Element, parent: Style, items: list[Item]) -> None:
        style = self._cascade.style(element)
        if style.display == "none":
            return
        tag = element.tag
        if tag == "br":
            items.append(LineBreak(InlineBox(style, element)))
        elif tag == "wbr":
            items.append(TextItem("\u200b", style, None))
        else:
            if tag == "html" or tag == "body":
                style = self._without_viewport_overflow(element, style)
            self._generator.enter(element, style)
            replaced = self._replacer.replace(element, style)
            if replaced is None:
                self._add_parent(element, style, parent, items)
            else:
                _add_box(replaced, parent, items)
            self._generator.leave(element)

    def _add_parent(self, element: Element, style: Style, parent: Style, items: list[Item]) -> None:
        if style.display in INLINE_FLOWS and element.tag not in NEVER_INLINE_FLOWS:
            inline = InlineBox(style, element)
            inline.direction = parent.direction
            items.append(Open(inline))
            self._add_content(element, style, items)
            items.append(Close(inline))
            return
        content: list[Item] = []
        was_in_shared_space = self._in_shared_space
        self._in_shared_space = was_in_shared_space or style.display in SHARE_OUT_SPACE
        self._add_content(element, style, content)
        self._in_shared_space = was_in_shared_space
        if style.display == "contents":
            items += _unboxed(content, style, parent)
            return
        marker = content.pop(0) if content and isinstance(content[0], OutsideMarker) else None
        box = make_container(style, element, content)
        box.marker = marker.box if isinstance(marker, OutsideMarker) else None
        if isinstance(box, Table):
            box.nested = box.nested or was_in_shared_space
        letter_style = self._cascade.pseudo_style(element, "first-letter")
        if letter_style is not None:
            split_first_letter(box, letter_style)
        _add_box(box, parent, items)

    def _add_content(self, element: Element, style: Style, items: list[Item]) -> None:
        if style.display.endswith("list-item"):
            items += self._generator.marker(element, style, self._cascade.pseudo_style(element, "marker"))
        if style.content_visibility == "hidden" and style.display not in INLINE_FLOWS:
            return
        self._add_pseudo_element(element, "before", style, items)
        if element.tag == "details":
            self._add_details(element, style, items)
        else:
            self._add_nodes(element.flat_children, style, items)
        self._add_pseudo_element(element, "after", style, items)

    def _add_pseudo_element(self, element: Element, name: str, parent: Style, items: list[Item]) -> None:
        style = self._cascade.pseudo_style(element, name)
        if style is None or style.content is None or style.display == "none":
            return
        content = self._generator.content(element, style)
        if style.display == "contents":
            items += _unboxed(content, style, parent)
        elif style.display in INLINE_FLOWS:
            inline = InlineBox(style, None)
            items += [Open(inline), *content, Close(inline)]
        else:
            _add_box(make_container(style, None, content), parent, items)

    def _add_details(self, details: Element, style: Style, items: list[Item]) -> None:
        """The first summary, and then, if it is open, the rest in a block (HTML §15.5.5)."""
        children = details.flat_children
        summary = next((child for child in children if isinstance(child, Element) and child.tag == "summary"), None)
        block = anonymous_style(style, "block")
        if summary is None:
            _add_box(make_container(block, None, [TextItem("Details", block, None)]), style, items)
        else:
            self._add_element(summary, style, items)
        rest_style = self._cascade.pseudo_style(details, "details-content")
        if "open" in details.attributes if rest_style is None else rest_style.content_visibility != "hidden":
            rest: list[Item] = []
            self._add_nodes([child for child in children if child is not summary], style, rest)
            _add_box(make_container(rest_style or block, None, rest), style, items)

    def _without_viewport_overflow(self, element: Element, style: Style) -> Style:
        """The root's overflow, or else the body's, goes to the viewport (css-overflow §3.3)."""
        if style.overflow_x == "visible" and style.overflow_y == "visible":
            return style
        if element is not self._root:
            root = self._cascade.style(self._root)
            stays = root.overflow_x != "visible" or root.overflow_y != "visible" or root.contain or style.contain
            if stays or element.parent is not self._root:
                return style
        style = copy_style(style)
        style.overflow_x = style.overflow_y = "visible"
        return style


def _add_box(box: Box, parent: Style, items: list[Item]) -> None:
    style = box.style
    box.direction = parent.direction
    if style.is_out_of_flow():
        items.append(OutOfFlow(box))
    elif style.float_side != "none":
        items.append(Floating(box))
    elif style.display in ATOMIC_INLINES or style.display in INLINE_FLOWS:
        items.append(Atomic(box))
    else:
        box.independent = starts_own_context(box)
        items.append(Block(box))


def _unboxed(content: list[Item], style: Style, parent: Style) -> list[Item]:
    """The content of `display: contents`. Its own text, if set in another font, needs an inline box to stand in."""
    if style.font is parent.font and style.line_height == parent.line_height:
        return content
    items: list[Item] = []
    for item in content:
        if isinstance(item, TextItem) and item.style is style and not item.text.isspace():
            inline = InlineBox(anonymous_style(style, "inline"), None)
            items += [Open(inline), item, Close(inline)]
        else:
            items.append(item)
    return items
