"""The CSS of a drawing. It is applied here because resvg can take exponential time to match a selector."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from layoutlite.css.blocks import split_block, split_declaration
from layoutlite.css.lexing import split_commas, strip_comments
from layoutlite.css.scanner import scan_sheet
from layoutlite.paint.svg.syntax import NUMBER
from layoutlite.paint.svg.tree import TooComplexError, Tree, local_name

Declarations = dict[str, str]

_MOST_STEPS: Final = 2_000_000
_LONGEST_CSS: Final = 8_000_000
_MOST_SELECTORS: Final = 100_000
_PROPERTIES: Final = re.compile(
    r"(?:alignment|baseline|clip|color|dominant|fill|flood|font|image|letter|mask|mix|paint|shape|stop|stroke|text"
    r"|transform|unicode|word|writing)(?:-[a-z-]+)?|direction|display|filter|isolation|opacity|overflow|visibility"
)
_FONT: Final = re.compile(rf"((?:[\w-]+ +){{0,4}}?)({NUMBER}(?:[a-z]+|%))(?: */ *\S+)? +(.+)", re.DOTALL)
_FONT_KEYWORDS: Final = {"font-style": "italic|oblique", "font-variant": "small-caps", "font-weight": r"bold\w*|\d00"}
_SIMPLE: Final = re.compile(r"([.#]?[\w-]++|\*|:first-child)|\[([\w-]++)(?:(=)[\"']?+([^\[\]\"']*+)[\"']?+)?\]")
_COMPOUND: Final = re.compile(rf"\s*+([>+]?+)\s*+((?:{_SIMPLE.pattern})++)")


def cascade(root: Tree) -> dict[Tree, Declarations]:
    """What the `style` elements and attributes declare for each element. `!important` counts for nothing."""
    sheets = [node.text or "" for node in root.iter() if local_name(node.tag) == "style"]
    length = sum(map(len, sheets)) + sum(len(node.get("style", "")) for node in root.iter())
    if length > _LONGEST_CSS or sum(sheet.count(mark) for sheet in sheets for mark in "{,@") > _MOST_SELECTORS:
        raise TooComplexError
    rules = [rule for sheet in sheets for rule in scan_sheet(sheet) if not rule.name and rule.body]
    declared: dict[Tree, Declarations] = {node: {} for node in root.iter()}
    if rules:
        matcher = _Matcher(root)
        blocks = [(strip_comments(rule.prelude), _declarations(rule.body or "")) for rule in rules]
        selectors = [(selector.strip(), block) for prelude, block in blocks for selector in split_commas(prelude)]
        for selector, block in sorted(selectors, key=lambda pair: _specificity(pair[0])):
            for node in matcher.select(selector):
                matcher.spend(len(block))
                declared[node] |= block
    for node, declarations in declared.items():
        declarations |= _declarations(node.get("style", ""))
    return declared


def _declarations(block: str) -> Declarations:
    declarations: Declarations = {}
    for name, value, _ in map(split_declaration, split_block(block)):
        if name == "font":
            declarations |= _font(value)
        elif _PROPERTIES.fullmatch(name):
            declarations[name] = value
    return declarations


def _font(shorthand: str) -> Declarations:
    font = _FONT.fullmatch(shorthand)
    if font is None:
        return {}
    keywords = {name: re.search(pattern, font[1]) for name, pattern in _FONT_KEYWORDS.items()}
    longhands = {name: keyword[0] if keyword else "normal" for name, keyword in keywords.items()}
    return longhands | {"font-size": font[2], "font-family": font[3]}


def _specificity(selector: str) -> tuple[int, int, int]:
    starts = [simple[0][0] for simple in _SIMPLE.finditer(selector)]
    return starts.count("#"), sum(start in ".:[" for start in starts), sum(map(str.isalpha, starts))


class _Matcher:
    """Matches the selectors of CSS 2 against all elements at once, which needs no backtracking."""

    def __init__(self, root: Tree) -> None:
        self._steps = 0
        self._parents = {child: node for node in root.iter() for child in node}
        self._previous = {later: earlier for node in root.iter() for earlier, later in pairwise(node)}
        self._having: defaultdict[str, set[Tree]] = defaultdict(set)
        for node in root.iter():
            for feature in self._features(node):
                self.spend(1)
                self._having[feature].add(node)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooComplexError

    def select(self, selector: str) -> set[Tree]:
        """Nothing, for a selector of a later level."""
        matched: set[Tree] = set()
        position = 0
        while compound := _COMPOUND.match(selector, position):
            groups = [self._having[parts[0] or _attribute(*parts[1:])] for parts in _SIMPLE.findall(compound[2])]
            groups.sort(key=len)
            self.spend(len(groups[0]) * len(groups))
            found = groups[0].intersection(*groups[1:])
            matched = {node for node in found if self._follows(node, compound[1], matched)} if position else found
            position = compound.end()
        return matched if position == len(selector) else set()

    def _follows(self, node: Tree, combinator: str, matched: set[Tree]) -> bool:
        other = (self._previous if combinator == "+" else self._parents).get(node)
        while not combinator and other is not None and other not in matched:
            self.spend(1)
            other = self._parents.get(other)
        return other in matched

    def _features(self, node: Tree) -> Iterator[str]:
        """The simple selectors that match it."""
        yield from ("*", local_name(node.tag), f"#{node.get('id', '')}")
        yield from (f".{name}" for name in node.get("class", "").split())
        for name, value in node.attrib.items():
            yield from (_attribute(name), _attribute(name, "=", value))
        if node not in self._previous:
            yield ":first-child"


def _attribute(name: str, operator: str = "", value: str = "") -> str:
    return f"[{name}{operator}{value}]"
