"""The natural size of a `select`: a drop-down menu, or a list box."""

import math
import re
from typing import Final, NamedTuple

from layoutlite.boxes.replaced.control_box import Control, label_line, shown_width
from layoutlite.css.style import Style
from layoutlite.dom.attributes import WHITESPACE, non_negative_integer
from layoutlite.dom.tree import DomNode, Element, Text
from layoutlite.geometry import snap

_SPACES: Final = re.compile(f"[{WHITESPACE}]+")
_ARROW_AND_PADDING: Final = 20.0
_MENU_GROUP_INDENT: Final = "    "
_LIST_GROUP_INDENT: Final = 18.0
_LIST_PADDING: Final = 4.0
_LIST_ROWS: Final = 4


class _Entry(NamedTuple):
    element: Element
    label: str
    is_grouped: bool


def select_box(element: Element, style: Style) -> Control:
    entries: list[_Entry] = []
    _collect_entries(element, False, entries)
    options = [entry for entry in entries if entry.element.tag == "option"]
    size = non_negative_integer(element.attributes.get("size", ""))
    rows = size or (_LIST_ROWS if "multiple" in element.attributes else 1)
    if rows > 1:
        return _list_box(element, style, entries, rows)
    chosen = [option for option in options if "selected" in option.element.attributes][-1:] or options[:1]
    if "multiple" in element.attributes:  # it shows a count, which has to fit as an option would
        options.append(_Entry(element, f"{len(options)} selected", False))
    box = _menu(element, style, chosen if style.field_sizing == "content" else options)
    box.label = chosen[0].label if chosen else ""
    return box


def _menu(element: Element, style: Style, options: list[_Entry]) -> Control:
    labels = [_MENU_GROUP_INDENT + option.label if option.is_grouped else option.label for option in options]
    width = float(math.ceil(max([shown_width(label, style) for label in labels], default=0.0)))
    if style.appearance == "none":
        line = label_line(style)
        box = Control(style, element, width, line.height, line.baseline)
    else:
        metrics = style.font.metrics()
        box = Control(
            style, element, width + _ARROW_AND_PADDING, metrics.ascent + metrics.descent + 2, metrics.ascent + 1
        )
    box.may_rise = False
    return box


def _list_box(element: Element, style: Style, entries: list[_Entry], rows: int) -> Control:
    widths = [shown_width(entry.label, style) + (_LIST_GROUP_INDENT if entry.is_grouped else 0.0) for entry in entries]
    row_height = label_line(style, "".join([entry.label for entry in entries]), is_normal=True).height
    if entries:
        row_height = max(row_height, snap(1.2 * style.font_size + 0.001))
    box = Control(style, element, max(widths) + _LIST_PADDING if widths else 0.0, rows * (row_height + 1.0), None)
    box.label = "\n".join([entry.label for entry in entries[:rows]])
    return box


def _collect_entries(parent: Element, is_grouped: bool, entries: list[_Entry]) -> None:
    for child in parent.children:
        if not isinstance(child, Element):
            continue
        if child.tag == "option":
            entries.append(_Entry(child, _collapse(child.attributes.get("label") or text_content(child)), is_grouped))
        elif child.tag == "optgroup":
            entries.append(_Entry(child, _collapse(child.attributes.get("label", "")), False))
            _collect_entries(child, True, entries)
        elif child.tag not in ("datalist", "select"):
            _collect_entries(child, is_grouped, entries)


def text_content(node: DomNode) -> str:
    if isinstance(node, Text):
        return node.data
    if isinstance(node, Element) and node.tag not in ("script", "annotation", "annotation-xml"):
        return "".join([text_content(child) for child in node.children])
    return ""


def _collapse(text: str) -> str:
    return _SPACES.sub(" ", text).strip(" ")
