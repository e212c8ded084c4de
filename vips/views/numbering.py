"""The numbers that the attributes of lists and tables give."""

import re

from layoutlite import Node


def whole_number(element: Node, attribute: str, default: int) -> int:
    value = element.attributes.get(attribute, "").strip()
    return int(value) if re.fullmatch("[0-9]{1,8}", value) else default


def item_numbers(ordered_list: Node) -> dict[Node, int]:
    numbers = {}
    number = whole_number(ordered_list, "start", 1)
    for item in [child for child in ordered_list.children if child.tag == "li"]:
        numbers[item] = whole_number(item, "value", number)
        number = numbers[item] + 1
    return numbers
