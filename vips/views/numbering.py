"""Counting the items of lists and the cells of tables."""

import re

from layoutlite import Node


def whole_number(element: Node, attribute: str, default: int) -> int:
    value = element.attributes.get(attribute, "").strip()
    return int(value) if re.fullmatch("[0-9]{1,8}", value) else default


def displayed_children(element: Node, *tags: str) -> list[Node]:
    """One with `display: none` takes neither a number nor a column."""
    return [child for child in element.children if child.tag in tags and child.computed.display != "none"]


def item_numbers(ordered_list: Node) -> dict[Node, int]:
    """HTML §4.4.8."""
    items, is_reversed = displayed_children(ordered_list, "li"), "reversed" in ordered_list.attributes
    numbers = {}
    number = whole_number(ordered_list, "start", len(items) if is_reversed else 1)
    for item in items:
        numbers[item] = whole_number(item, "value", number)
        number = numbers[item] + (-1 if is_reversed else 1)
    return numbers
