"""Cuts a stylesheet into rules without tokenising it, and recovers from errors as CSS Syntax §5 says.

A block stays text until someone asks what is in it.
"""

import re
from typing import Final

from layoutlite.css.lexing import (
    COMMENT,
    IDENTIFIER,
    NAME,
    SPACE,
    closing,
    find_unnested,
    run_until,
    skip,
    strip_comments,
    unescape,
)
from layoutlite.dom.attributes import ascii_lower

DECLARATIONS: Final = "{}"
"""In the place of a name, marks a run of declarations among nested rules."""

_GAP: Final = rf"[ \t\n]*+(?>(?:{COMMENT}[ \t\n]*+)*)"
_PLAIN_RULE: Final = re.compile(rf"{_GAP}(?![@<-])({run_until('')})\{{({run_until('')})\}}", re.DOTALL)
_BETWEEN_RULES: Final = re.compile(_GAP)
_BETWEEN_TOP_RULES: Final = re.compile(rf"{_GAP}(?>(?:(?:<!--|-->){_GAP})*)")
_UNTIL_BLOCK: Final = re.compile(run_until(""), re.DOTALL)
_UNTIL_SEMICOLON: Final = re.compile(run_until(";"), re.DOTALL)
_AT_KEYWORD: Final = re.compile(rf"@({IDENTIFIER})")
_CUSTOM_PROPERTY: Final = re.compile(rf"(?=--){IDENTIFIER}{_GAP}:")
_FIRST_NAMES: Final = re.compile(rf"(?:^|,){run_until(',.#')}([.#]{NAME})?{run_until(',')}|[(\[{{]", re.DOTALL)


class Rule:
    """A style rule, an at-rule or a run of declarations. It depends on its text alone, so pages share it."""

    __slots__ = ("name", "prelude", "body", "keys", "_rules", "_contents")

    def __init__(self, name: str, prelude: str, body: str | None) -> None:
        self.name = name
        """The at-keyword in lower case, without its `@`; "" for a style rule."""
        self.prelude = prelude
        self.body = body
        """The text between the braces; None for a statement such as `@import`."""
        self.keys: tuple[str, ...] = ("",) if name else tuple(_first_names(prelude))
        """For each selector, a `.class` or `#id` that it cannot match without, in lower case; or else ""."""
        self._rules: list[Rule] | None = None
        self._contents: list[Rule] | None = None

    def rules(self) -> list["Rule"]:
        """The body as a list of rules, as that of `@media` is outside style rules."""
        if self._rules is None:
            self._rules = _scan_rules(self.body or "", _BETWEEN_RULES)
        return self._rules

    def contents(self) -> list["Rule"]:
        """The body as runs of declarations with rules between them (CSS Nesting §3)."""
        if self._contents is None:
            self._contents = _scan_contents(self.body or "")
        return self._contents


def scan_sheet(text: str) -> list[Rule]:
    if "\r" in text:  # §3.3
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\f", "\n").replace("\0", "\ufffd")
    return _scan_rules(text, _BETWEEN_TOP_RULES)


def _first_names(selectors: str) -> list[str]:
    if "/*" in selectors:
        return [""]
    names: list[str] = _FIRST_NAMES.findall(ascii_lower(selectors))
    return [ascii_lower(unescape(name)) for name in names] if "\\" in selectors else names


def _scan_rules(text: str, gap: re.Pattern[str]) -> list[Rule]:
    rules: list[Rule] = []
    position = 0
    while True:
        while plain := _PLAIN_RULE.match(text, position):
            rules.append(Rule("", plain[1], plain[2]))
            position = plain.end()
        position = skip(gap, text, position)
        if position >= len(text):
            return rules
        if _AT_KEYWORD.match(text, position):
            prelude_end = find_unnested(_UNTIL_SEMICOLON, ";{", text, position)
        else:
            prelude_end = find_unnested(_UNTIL_BLOCK, "{", text, position)
        position = _take_rule(text, position, prelude_end, rules)


def _scan_contents(text: str) -> list[Rule]:
    rules: list[Rule] = []
    run_start = position = 0
    while (start := skip(_BETWEEN_RULES, text, position)) < len(text):
        end = find_unnested(_UNTIL_SEMICOLON, ";" if _CUSTOM_PROPERTY.match(text, start) else ";{", text, start)
        if text.startswith("{", end) or _AT_KEYWORD.match(text, start):
            _take_declarations(text[run_start:position], rules)
            run_start = position = _take_rule(text, start, end, rules)
        else:
            position = end + 1
    _take_declarations(text[run_start:position], rules)
    return rules


def _take_declarations(text: str, rules: list[Rule]) -> None:
    if ":" in text:
        rules.append(Rule(DECLARATIONS, "", text))


def _take_rule(text: str, start: int, prelude_end: int, rules: list[Rule]) -> int:
    """Add the rule that begins at `start`, and return the position after it."""
    has_block = text.startswith("{", prelude_end)
    end = closing(text, prelude_end) if has_block else prelude_end
    body = text[prelude_end + 1 : end] if has_block else None
    if keyword := _AT_KEYWORD.match(text, start):
        prelude = strip_comments(text[keyword.end() : prelude_end]).strip(SPACE)
        rules.append(Rule(ascii_lower(unescape(keyword[1])), prelude, body))
    elif has_block:
        rules.append(Rule("", text[start:prelude_end], body))
    return end + 1
