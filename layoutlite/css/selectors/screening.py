"""Telling from a selector's text, without parsing it, that it cannot match the page."""

import re
from typing import Final

from layoutlite.css.lexing import ESCAPE, IDENTIFIER, NAME_CHARACTER, run_until, unescape
from layoutlite.css.selectors.tree import Tree
from layoutlite.dom.attributes import ascii_lower

_AT_REST: Final = "hover|focus|focus-visible|focus-within|active|visited"
_NAME: Final = re.compile(
    rf"{run_until('.#:')}(?:([.#](?>(?:{NAME_CHARACTER}++|{ESCAPE})+)|:(?:{_AT_REST})(?![-\w]))|[.#:]|.*)", re.DOTALL
)
_PLAIN_PART: Final = rf"[.#]{IDENTIFIER}|:(?:{_AT_REST}|link|first-child|last-child)(?![-\w])"
_PLAIN_COMPOUND: Final = rf"(?>(?:{IDENTIFIER}|\*|{_PLAIN_PART})(?:{_PLAIN_PART})*)"
_PLAIN: Final = re.compile(rf"{_PLAIN_COMPOUND}(?>(?:(?: ?[>+~] ?| ){_PLAIN_COMPOUND})*)(?:::?(?:before|after))?")


class Screen:
    """Errs only on the side of letting a selector through."""

    def __init__(self, tree: Tree) -> None:
        self.names = {ascii_lower(name) for name in tree.names if name[0] in ".#"} | {""}
        """The page's classes and ids in lower case, to compare with `Rule.keys`."""

    def admits(self, selector: str) -> bool:
        """Whether the page has all the classes and ids that stand outside brackets, and no one need touch it."""
        names: list[str] = _NAME.findall(ascii_lower(selector))
        if "\\" in selector:
            names = [ascii_lower(unescape(name)) for name in names]
        return self.names.issuperset(names)


def is_plainly_valid(selector: str) -> bool:
    """True for most valid selectors, and for no invalid one."""
    return _PLAIN.fullmatch(selector) is not None
