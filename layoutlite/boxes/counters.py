"""The values of counters during a walk of the tree (css-lists §4)."""

import re
from typing import Final

from layoutlite.css.style import Style
from layoutlite.dom.tree import Element

LIST_ITEM: Final = "list-item"
LISTS: Final = frozenset({"ol", "ul", "menu", "dir"})
INTEGER: Final = re.compile(r"\s*([-+]?[0-9]{1,9})(?![0-9])")


class Counter:
    __slots__ = ("value", "step", "scope")

    def __init__(self, value: int, step: int, scope: Element | None) -> None:
        self.value = value
        self.step = step
        """What a list item adds to it."""
        self.scope = scope
        """The element at whose end it ends."""


class Counters:
    def __init__(self) -> None:
        self._nested: dict[str, list[Counter]] = {}
        self._names_by_scope: dict[Element | None, list[str]] = {}

    def values(self, name: str) -> list[int]:
        """From the outermost counter of this name to the innermost."""
        return [counter.value for counter in self._nested.get(name, [])] or [0]

    def update(self, style: Style, element: Element | None, parent: Element | None) -> None:
        """Apply the counter properties of an element, or with None those of a pseudo-element, in this parent."""
        for name, value in style.counter_reset:
            nested = self._nested.get(name)
            reaches_siblings = not nested or nested[-1].scope is parent  # §4.4.1: they prefer the parent's counter
            self._reset(name, Counter(value, 1, (parent or element) if reaches_siblings else element))
        for name, value in style.counter_increment:
            self._innermost(name, parent or element).value += value
        for name, value in style.counter_set:
            self._innermost(name, parent or element).value = value

    def number_list(self, element: Element, style: Style) -> None:
        """The `list-item` counter that lists and their items keep unasked (§4.6, HTML §4.4.5)."""
        if element.tag in LISTS and not _names_list_item(style.counter_reset):
            is_reversed = element.tag == "ol" and "reversed" in element.attributes
            start = _integer_attribute(element, "start") if element.tag == "ol" else None
            if start is None:
                start = _count_items(element) if is_reversed else 1
            step = -1 if is_reversed else 1
            self._reset(LIST_ITEM, Counter(start - step, step, element))
        elif style.display.endswith(LIST_ITEM) and element.tag != "summary":
            counter = self._innermost(LIST_ITEM, element.flat_parent or element)
            value = _integer_attribute(element, "value") if element.tag == "li" else None
            if value is not None:
                counter.value = value
            elif not _names_list_item(style.counter_increment + style.counter_set):
                counter.value += counter.step

    def leave(self, element: Element | None) -> None:
        if element in self._names_by_scope:
            for name in self._names_by_scope.pop(element):
                self._nested[name].pop()

    def _reset(self, name: str, counter: Counter) -> None:
        nested = self._nested.setdefault(name, [])
        if nested and nested[-1].scope is counter.scope:
            nested[-1] = counter
        else:
            nested.append(counter)
            self._names_by_scope.setdefault(counter.scope, []).append(name)

    def _innermost(self, name: str, parent: Element | None) -> Counter:
        if not self._nested.get(name):
            self._reset(name, Counter(0, 1, parent))
        return self._nested[name][-1]


def _names_list_item(changes: tuple[tuple[str, int], ...]) -> bool:
    return any(name == LIST_ITEM for name, _ in changes)


def _integer_attribute(element: Element, name: str) -> int | None:
    match = INTEGER.match(element.attributes.get(name, ""))
    return int(match[1]) if match else None


def _count_items(element: Element) -> int:
    return len([child for child in element.flat_children if isinstance(child, Element) and child.tag == "li"])
