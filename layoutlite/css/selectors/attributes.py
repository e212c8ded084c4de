"""Attribute selectors (Selectors §6)."""

from functools import lru_cache
from typing import Final

import cssselect2.parser

from layoutlite.css.lexing import words
from layoutlite.css.selectors.matching import NO_NAMES, Matcher, Step, Test
from layoutlite.css.selectors.tree import NEVER, Node, Tree, attribute
from layoutlite.dom.attributes import ascii_lower

Namespaces = tuple[tuple[str, str], ...]
"""Prefixes with their URLs; the default namespace has the prefix ""."""

_PREFIXES: Final = {
    "http://www.w3.org/1999/xlink": "xlink:",
    "http://www.w3.org/XML/1998/namespace": "xml:",
    "": "",
}
# HTML §4.16.2
_CASELESS: Final = frozenset(
    words(
        """accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer
        dir direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref
        noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype
        vlink"""
    )
)


class AttributeValue(Test):
    def __init__(self, name: str, operator: str, wanted: str, ignore_case: bool) -> None:
        super().__init__()
        self.name = name
        self.operator = operator
        self.wanted = wanted
        self.lower_wanted = ascii_lower(wanted)
        self.ignore_case = ignore_case
        self.ignore_case_in_html = ignore_case or name in _CASELESS

    def matches(self, node: Node, matcher: Matcher) -> bool:
        element = node.element
        value = attribute(element, self.name)
        ignore_case = self.ignore_case_in_html if element.namespace == "html" else self.ignore_case
        return value is not None and self._accepts(value, ignore_case)

    def is_possible(self, tree: Tree) -> bool:
        return any(self._accepts(value, self.ignore_case_in_html) for value in tree.attribute_values(self.name))

    def _accepts(self, value: str, ignore_case: bool) -> bool:
        wanted = self.wanted
        if ignore_case:
            value, wanted = ascii_lower(value), self.lower_wanted
        operator = self.operator
        if operator == "=":
            return value == wanted
        if operator == "|=":
            return value == wanted or value.startswith(wanted + "-")
        if not wanted or wanted not in value:
            return False
        if operator == "~=":
            return wanted in words(value)
        return operator == "*=" or (value.startswith(wanted) if operator == "^=" else value.endswith(wanted))


@lru_cache(maxsize=4096)
def parse_attribute(text: str, namespaces: Namespaces) -> list[Step] | None:
    """The alternatives that `[...]` stands for, one for each namespace that it allows; None if it is invalid."""
    try:
        (selector,) = cssselect2.parser.parse(text, dict(namespaces))
    except (cssselect2.parser.SelectorError, AttributeError, TypeError):  # the last two on `[a|]` and `[*]`
        return None
    (parsed,) = selector.parsed_tree.simple_selectors
    if parsed.case_sensitive:  # Chromium lacks the flag `s`
        return None
    if parsed.namespace is not None and parsed.namespace not in _PREFIXES:
        return [Step(frozenset((NEVER,)))]
    steps = []
    for prefix in _PREFIXES.values() if parsed.namespace is None else [_PREFIXES[parsed.namespace]]:
        name = prefix + parsed.lower_name
        tests = (
            [AttributeValue(name, parsed.operator, parsed.value, parsed.case_sensitive is False)]
            if parsed.operator
            else []
        )
        steps.append(Step(NO_NAMES | {"[" + name}, tests))
    return steps
