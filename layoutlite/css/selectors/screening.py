"""Telling from a selector's text, without parsing it, that it cannot match the page."""

import re
from functools import lru_cache
from typing import Final

from layoutlite.css.lexing import IDENTIFIER, NAME, run_until, unescape
from layoutlite.css.selectors.parser import split_selectors
from layoutlite.css.selectors.tree import Tree
from layoutlite.dom.attributes import ascii_lower

_AT_REST: Final = "hover|focus|focus-visible|focus-within|active|visited"
_NAME: Final = re.compile(
    rf"{run_until('.#:')}(?:([.#]{NAME}|:(?:{_AT_REST})(?!{NAME}))|[.#:]|.*)",
    re.DOTALL,
)
_PLAIN_PART: Final = rf"[.#]{IDENTIFIER}|:(?:{_AT_REST}|link|first-child|last-child)(?![-\w])"
_PLAIN_COMPOUND: Final = rf"(?>(?:{IDENTIFIER}|\*|{_PLAIN_PART})(?:{_PLAIN_PART})*)"
_PLAIN: Final = re.compile(rf"{_PLAIN_COMPOUND}(?>(?:(?: ?[>+~] ?| ){_PLAIN_COMPOUND})*)(?:::?(?:before|after))?")


def page_names(tree: Tree) -> set[str]:
    """The page's classes and ids in lower case, and "", to compare with `Rule.keys` and `needed_names`."""
    return {ascii_lower(name) for name in tree.names if name[0] in ".#"} | {""}


@lru_cache(maxsize=8192)
def needed_names(selectors: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each selector of a list, with the classes, ids and states such as `:hover` that stand outside its brackets."""
    items: list[tuple[str, tuple[str, ...]]] = []
    for text in split_selectors(selectors):
        names: list[str] = _NAME.findall(ascii_lower(text))
        items.append((text, tuple([ascii_lower(unescape(name)) for name in names] if "\\" in text else names)))
    return tuple(items)


def is_plainly_valid(selector: str) -> bool:
    """True for most valid selectors, and for no invalid one."""
    return _PLAIN.fullmatch(selector) is not None
