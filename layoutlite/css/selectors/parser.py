"""From the text of a selector to its test and specificity (Selectors §16, CSS Nesting §3, CSS Scoping §3)."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

import tinycss2.nth

from layoutlite.css.lexing import IDENTIFIER, SPACE, closing, split_commas, strip_comments, unescape, words
from layoutlite.css.selectors import vocabulary
from layoutlite.css.selectors.attributes import Namespaces, parse_attribute
from layoutlite.css.selectors.matching import (
    ANCESTOR,
    CHILD,
    DESCENDANT,
    EARLIER,
    LATER,
    NEXT,
    NO_NAMES,
    PARENT,
    PREVIOUS,
    AnyOf,
    HostMatches,
    IsScope,
    Not,
    Nth,
    Step,
    Test,
)
from layoutlite.css.selectors.states import Direction, Language
from layoutlite.css.selectors.tree import ANY, HOST, NEVER
from layoutlite.dom.attributes import ascii_lower

_TYPE: Final = 1
_CLASS: Final = 1 << 16
_ID: Final = 1 << 32

# Like a browser, refuse selectors that are far more complex than any that is meant to match.
_MAX_BRACKETS: Final = 32
_MAX_DEPTH: Final = 256
_MAX_SIZE: Final = 8192

_BACKWARDS: Final = {"": ANCESTOR, ">": PARENT, "+": PREVIOUS, "~": EARLIER}
_FORWARDS: Final = {"": DESCENDANT, ">": CHILD, "+": NEXT, "~": LATER}
_NAMESPACES: Final = {
    "http://www.w3.org/1999/xhtml": "|html",
    "http://www.w3.org/2000/svg": "|svg",
    "http://www.w3.org/1998/Math/MathML": "|math",
}
_COMMENT: Final = "\0"
"""Stands in for a comment, which parts two tokens without being white space."""
_COMBINATOR: Final = re.compile(r"[ \t\n\0]*+([>+~]?)[ \t\n\0]*+")
_TYPE_SELECTOR: Final = re.compile(rf"(?:({IDENTIFIER}|\*|)\|)?({IDENTIFIER}|\*)")
_SIMPLE_SELECTOR: Final = re.compile(rf"\0*+(?:(#|\.\0*|::?\0*)({IDENTIFIER})(\(?)|[\[&])")
_IDENTIFIER: Final = re.compile(IDENTIFIER)
_NTH: Final = re.compile(r"(.*?)(?:(?<=[ \t\n\0])of(?![-\w])(.*))?", re.DOTALL)
_NTH_KINDS: Final = {
    "nth-child()": (False, False),
    "nth-last-child()": (True, False),
    "nth-of-type()": (False, True),
    "nth-last-of-type()": (True, True),
}


class InvalidSelectorError(ValueError):
    pass


class Selector:
    """A complex selector. Its step is that of the element which the pseudo-elements, if any, originate from."""

    __slots__ = ("text", "step", "specificity", "pseudo_element", "slotted", "parts", "part_tests")

    def __init__(self, text: str) -> None:
        self.text = text
        self.step = _NOTHING
        self.specificity = 0
        self.pseudo_element = ""
        self.slotted: Step | None = None
        self.parts = NO_NAMES
        self.part_tests: list[Step] = []

    def is_for_element(self) -> bool:
        return not self.pseudo_element and self.slotted is None and not self.parts


class Parent:
    """What `&` stands for, and what a selector without it is relative to."""

    __slots__ = ("test", "specificity")

    def __init__(self, selectors: list[Selector] | None) -> None:
        """The selectors of the enclosing style rule; None for the root of the enclosing `@scope`."""
        usable = [selector for selector in selectors or () if selector.is_for_element()]
        self.test: Test = IsScope() if selectors is None else AnyOf([selector.step for selector in usable])
        self.specificity = max((selector.specificity for selector in usable), default=0)


_NOTHING: Final = Step(frozenset((NEVER,)))
SCOPE_ROOT: Final = Parent(None)


class Context(NamedTuple):
    quirks: bool = False
    namespaces: Namespaces = ()
    parent: Parent | None = None
    forgiving: bool = True
    """False in `@supports`, where `:is()` may hold nothing invalid."""


@lru_cache(maxsize=8192)
def parse_selector(text: str, context: Context) -> Selector | None:
    """One selector of a list; None if Chromium rejects it."""
    try:
        return _Parser(text, context, 0, False).complex_selector(context.parent)
    except InvalidSelectorError:
        return None


def split_selectors(text: str) -> list[str]:
    return split_commas(strip_comments(text, _COMMENT))


def parse_selectors(text: str, context: Context) -> list[Selector] | None:
    """None if any selector of the list is invalid."""
    selectors = []
    for item in split_selectors(text):
        selector = parse_selector(item, context)
        if selector is None:
            return None
        selectors.append(selector)
    return selectors


class _Compound:
    __slots__ = ("combinator", "names", "tests", "may_be_host")

    def __init__(self, combinator: str) -> None:
        self.combinator = combinator
        """The one before it."""
        self.names: list[str] = []
        self.tests: list[Test] = []
        self.may_be_host = False

    def require(self, test: Test) -> None:
        """Add a test. As much of it as possible goes into the names, by which selectors are indexed."""
        if isinstance(test, AnyOf) and len(test.options) == 1 and test.options[0].beyond is None:
            test = test.options[0]
        if isinstance(test, Step):
            self.names += test.names
            self.tests += test.tests
        else:
            self.names += test.names if isinstance(test, AnyOf) else ()
            self.tests.append(test)

    def step(self, relation: int, beyond: Step | None) -> Step:
        step = Step(frozenset(self.names or (() if self.may_be_host else (ANY,))), self.tests, relation, beyond)
        if step.depth > _MAX_DEPTH or step.size > _MAX_SIZE:
            raise InvalidSelectorError
        return step


class _Parser:
    """Reads one complex selector."""

    def __init__(self, text: str, context: Context, brackets: int, within_has: bool) -> None:
        if brackets > _MAX_BRACKETS:
            raise InvalidSelectorError
        self._text = text
        self._position = 0
        self._context = context
        self._brackets = brackets
        self._within_has = within_has
        self._selector = Selector(text.replace(_COMMENT, "").strip(SPACE))
        self._last_pseudo_element = ""
        self._mentions_parent = False

    def complex_selector(self, relative_to: Parent | None = None) -> Selector:
        compounds = self._compounds()
        if relative_to is not None and (compounds[0].combinator or not self._mentions_parent):
            compounds.insert(0, _Compound(""))
            self._add_parent(compounds[0], relative_to)
        elif compounds[0].combinator:
            raise InvalidSelectorError
        step = compounds[0].step(PARENT, None)
        for compound in compounds[1:]:
            step = compound.step(_BACKWARDS[compound.combinator], step)
        self._selector.step = step
        return self._selector

    def relative_selector(self) -> Selector:
        """An argument of `:has()`, as steps that lead from the anchor to the right."""
        relation, step = PARENT, None
        for compound in reversed(self._compounds()):
            step = compound.step(relation, step)
            relation = _FORWARDS[compound.combinator]
        self._selector.step = Step(NO_NAMES, (), relation, step)
        return self._selector

    def _compounds(self) -> list[_Compound]:
        compounds: list[_Compound] = []
        while found := _COMBINATOR.match(self._text, self._position):
            self._position = found.end()
            if self._position >= len(self._text) and compounds and not found[1]:
                break
            if self._last_pseudo_element or (compounds and not found[0].strip(_COMMENT)):
                raise InvalidSelectorError
            compounds.append(self._compound(found[1]))
        return compounds

    def _compound(self, combinator: str) -> _Compound:
        compound = _Compound(combinator)
        text = self._text
        start = self._position
        self._add_type(compound)
        while found := _SIMPLE_SELECTOR.match(text, self._position):
            self._position = found.end()
            mark = found[0][-1] if found[1] is None else found[1].rstrip(_COMMENT)
            if mark[0] == ":":
                name = ascii_lower(unescape(found[2])) + ("()" if found[3] else "")
                self._add_pseudo(compound, name, self._bracketed() if found[3] else "", mark == "::")
            elif self._last_pseudo_element or found[3]:
                raise InvalidSelectorError
            elif mark == "[":
                self._add_attribute(compound)
            elif mark == "&":
                self._add_parent(compound, self._context.parent or SCOPE_ROOT)
            else:
                name = unescape(found[2])
                compound.names.append(mark + (ascii_lower(name) if self._context.quirks else name))
                self._selector.specificity += _ID if mark == "#" else _CLASS
        if self._position == start:
            raise InvalidSelectorError
        return compound

    def _bracketed(self) -> str:
        """The text up to the end of the bracket that was just opened."""
        start = self._position
        end = closing(self._text, start - 1)
        self._position = min(end + 1, len(self._text))
        return self._text[start:end].strip(SPACE + _COMMENT)

    def _add_type(self, compound: _Compound) -> None:
        prefix = None
        if found := _TYPE_SELECTOR.match(self._text, self._position):
            self._position = found.end()
            prefix = found[1]
            if found[2] != "*":
                compound.names.append("<" + ascii_lower(unescape(found[2])))
                self._selector.specificity += _TYPE
        if prefix is None:
            if self._context.namespaces and (found or not self._brackets):
                default = dict(self._context.namespaces).get("")
                compound.names += [] if default is None else [_NAMESPACES.get(default, NEVER)]
        elif prefix != "*":
            url = dict(self._context.namespaces).get(unescape(prefix)) if prefix else ""
            if url is None:
                raise InvalidSelectorError
            compound.names.append(_NAMESPACES.get(url, NEVER))

    def _add_attribute(self, compound: _Compound) -> None:
        alternatives = parse_attribute(f"[{self._bracketed().replace(_COMMENT, '/**/')}]", self._context.namespaces)
        if alternatives is None:
            raise InvalidSelectorError
        compound.require(AnyOf(alternatives))
        self._selector.specificity += _CLASS

    def _add_parent(self, compound: _Compound, parent: Parent) -> None:
        compound.require(parent.test)
        compound.may_be_host = self._mentions_parent = True
        self._selector.specificity += parent.specificity

    def _add_pseudo(self, compound: _Compound, name: str, argument: str, two_colons: bool) -> None:
        is_element = two_colons or name in vocabulary.LEGACY_PSEUDO_ELEMENTS
        earlier = self._last_pseudo_element
        if earlier and not vocabulary.may_follow(earlier, name, is_element):
            raise InvalidSelectorError
        if is_element:
            self._add_pseudo_element(compound, name, argument)
        elif earlier:
            on_pseudo_element = _Compound("")
            self._add_pseudo_class(on_pseudo_element, name, argument)
            if earlier == "part()":
                self._selector.part_tests += [on_pseudo_element.step(PARENT, None)]
            else:
                compound.names.append(NEVER)
        else:
            self._add_pseudo_class(compound, name, argument)

    def _add_pseudo_element(self, compound: _Compound, name: str, argument: str) -> None:
        is_vendor = name.startswith("-webkit-") and not name.endswith("()")
        is_known = name in vocabulary.PSEUDO_ELEMENTS or name.startswith(vocabulary.KNOWN_WEBKIT_PREFIXES)
        if self._brackets or not (is_known or (is_vendor and self._context.forgiving)):
            raise InvalidSelectorError
        selector = self._selector
        selector.specificity += _TYPE
        self._last_pseudo_element = name
        if name == "slotted()":
            selector.slotted = self._compound_argument(argument)
        elif name == "part()":
            selector.parts = frozenset(_identifier(word) for word in words(argument) or [""])
        else:
            selector.pseudo_element = f"{selector.pseudo_element}::{name}" if selector.pseudo_element else name
            if selector.pseudo_element not in vocabulary.STYLED_PSEUDO_ELEMENTS:
                compound.names.append(NEVER)

    def _add_pseudo_class(self, compound: _Compound, name: str, argument: str) -> None:
        if name in ("is()", "where()", "not()", "has()"):
            test, specificity = self._list_argument(argument, name)
            compound.require(Not(test) if name == "not()" else test)
            compound.may_be_host = compound.may_be_host or name in ("is()", "where()")
            self._selector.specificity += 0 if name == "where()" else specificity
            return
        self._selector.specificity += _CLASS
        compound.require(vocabulary.PSEUDO_CLASSES.get(name) or self._function(name, argument))
        if name == "scope":
            compound.may_be_host = True
            self._mentions_parent = self._mentions_parent or self._context.parent is SCOPE_ROOT

    def _function(self, name: str, argument: str) -> Test:
        if name in _NTH_KINDS:
            return self._nth(argument, *_NTH_KINDS[name])
        if name == "lang()":
            return Language(ascii_lower(_identifier(argument)))
        if name == "dir()":
            return Direction(ascii_lower(_identifier(argument)))
        if name == "host()" or name == "host-context()":
            return Step(frozenset((HOST,)), [HostMatches(self._compound_argument(argument), name != "host()")])
        if name == "-webkit-any()":
            specificity = self._selector.specificity
            options = [self._compound_argument(item) for item in split_commas(argument)]
            self._selector.specificity = specificity
            return AnyOf(options)
        raise InvalidSelectorError

    def _nth(self, argument: str, from_end: bool, of_type: bool) -> Nth:
        found = _NTH.fullmatch(argument)
        formula = _parse_formula(found[1]) if found else None
        if found is None or formula is None or (of_type and found[2] is not None):
            raise InvalidSelectorError
        among = None
        if found[2] is not None:
            among, specificity = self._list_argument(found[2], "of")
            self._selector.specificity += specificity
        return Nth(formula[0], formula[1], from_end, of_type, among)

    def _argument(self, text: str, is_relative: bool = False) -> Selector:
        if is_relative and self._within_has:
            raise InvalidSelectorError
        parser = _Parser(text, self._context, self._brackets + 1, self._within_has or is_relative)
        try:
            return parser.relative_selector() if is_relative else parser.complex_selector()
        finally:
            self._mentions_parent = self._mentions_parent or parser._mentions_parent

    def _compound_argument(self, text: str) -> Step:
        argument = self._argument(text)
        if argument.step.beyond is not None:
            raise InvalidSelectorError
        self._selector.specificity += argument.specificity
        return argument.step

    def _list_argument(self, text: str, function: str) -> tuple[AnyOf, int]:
        """The list as one test, and its highest specificity."""
        options = []
        specificity = 0
        for item in split_commas(text):
            try:
                argument = self._argument(item, function == "has()")
            except InvalidSelectorError:
                if self._context.forgiving and function in ("is()", "where()"):
                    self._mentions_parent = self._mentions_parent or "&" in item
                    continue
                raise
            options.append(argument.step)
            specificity = max(specificity, argument.specificity)
        return AnyOf(options), specificity


def _identifier(text: str) -> str:
    if not _IDENTIFIER.fullmatch(text):
        raise InvalidSelectorError
    return unescape(text)


@lru_cache(maxsize=256)
def _parse_formula(text: str) -> tuple[int, int] | None:
    """An+B."""
    if len(text) > 100 or "(" in text:
        return None
    try:
        formula: tuple[int, int] | None = tinycss2.nth.parse_nth(text.replace(_COMMENT, "/**/"))
    except (StopIteration, AttributeError):  # tinycss2 runs off the end of `+` and `2n +`
        return None
    return formula
