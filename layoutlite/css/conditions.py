"""The `not`, `and` and `or` that `@media`, `@supports` and `@container` share, and `@supports` itself.

A condition is true, false or unknown, which is None (Media Queries §3.1).
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from layoutlite.css.declarations import supports
from layoutlite.css.lexing import IDENTIFIER, SPACE, closing, unescape, words
from layoutlite.css.selectors.parser import Context, parse_selectors
from layoutlite.dom.attributes import ascii_lower

Leaf = Callable[[str, str], bool | None]
"""Judges `function(text)`, or `(text)` if the function is ""."""
Term = tuple[str, str | None]
"""A keyword with None, or a function's name with the text in its brackets."""

_MAX_DEPTH: Final = 16
_TERM: Final = re.compile(rf"[{SPACE}]*+(?:({IDENTIFIER})(\(?)|(\())")
_DECLARATION: Final = re.compile(rf"({IDENTIFIER})[{SPACE}]*:(.*)", re.DOTALL)
_SUPPORTED: Final = {
    "font-format": words("collection opentype truetype woff woff2"),
    "font-tech": words(
        "color-cbdt color-colrv0 color-colrv1 color-sbix features-aat features-opentype palettes variations"
    ),
    "at-rule": words(
        """@container @counter-style @font-face @font-feature-values @font-palette-values @function @import @keyframes
        @layer @media @namespace @page @position-try @property @scope @starting-style @supports @view-transition
        @-webkit-keyframes"""
    ),
}


class InvalidConditionError(ValueError):
    pass


def split_terms(text: str) -> list[Term]:
    terms: list[Term] = []
    position = 0
    while found := _TERM.match(text, position):
        name = unescape(found[1] or "")
        position = found.end()
        if found[2] or found[3]:
            end = closing(text, position - 1)
            terms.append((ascii_lower(name), text[position:end].strip(SPACE)))
            position = end + 1
        else:
            terms.append((name, None))
    if text[position:].strip(SPACE):
        raise InvalidConditionError
    return terms


def keyword(term: Term) -> str:
    """In lower case; "" if the term has brackets."""
    return ascii_lower(term[0]) if term[1] is None else ""


def negate(value: bool | None) -> bool | None:
    return None if value is None else not value


def evaluate(terms: list[Term], leaf: Leaf, depth: int = 0) -> bool | None:
    """Raises InvalidConditionError if the terms make no condition."""
    if len(terms) == 2 and keyword(terms[0]) == "not":
        return negate(_operand(terms[1], leaf, depth))
    operators = {keyword(term) for term in terms[1::2]}
    if len(terms) % 2 == 0 or not (operators <= {"and"} or operators == {"or"}):
        raise InvalidConditionError
    values = [_operand(term, leaf, depth) for term in terms[::2]]
    decisive = "or" in operators
    return decisive if decisive in values else None if None in values else not decisive


def _operand(term: Term, leaf: Leaf, depth: int) -> bool | None:
    function, text = term
    if text is None:
        raise InvalidConditionError
    return leaf(function, text) if function else evaluate_bracketed(text, leaf, depth + 1)


def evaluate_bracketed(text: str, leaf: Leaf, depth: int = 0) -> bool | None:
    """What stands between brackets is a condition, or else a leaf."""
    if "(" in text and depth < _MAX_DEPTH:
        try:
            return evaluate(split_terms(text), leaf, depth)
        except InvalidConditionError:
            pass
    return leaf("", text)


def split_declaration(text: str) -> tuple[str, str] | None:
    found = _DECLARATION.fullmatch(text)
    return None if found is None else (unescape(found[1]), found[2].strip(SPACE))


@lru_cache(maxsize=1024)
def is_supported(condition: str, context: Context) -> bool:
    """CSS Conditional Rules §6."""

    def leaf(function: str, text: str) -> bool:
        if function == "selector":
            return len(parse_selectors(text, context._replace(forgiving=False)) or ()) == 1
        if function:
            return ascii_lower(text) in _SUPPORTED.get(function, ())
        declaration = split_declaration(text)
        return declaration is not None and supports(*declaration)

    try:
        return bool(evaluate(split_terms(condition), leaf))
    except InvalidConditionError:
        return False
