"""Finding one's way through CSS text without tokenising it: patterns that step over strings, comments and brackets.

Every repeat is possessive or atomic, so no pattern backtracks and each takes time in proportion to its text.
"""

import re
from typing import Final

SPACE: Final = " \t\n\r\f"
ESCAPE: Final = r"\\(?:[0-9a-fA-F]{1,6}+[ \t\n]?+|[^\n])"
NAME_CHARACTER: Final = r"[^\x00-,./:-@\[-^`{-\x7f]"
NAME: Final = rf"(?>(?:{NAME_CHARACTER}++|{ESCAPE})+)"
IDENTIFIER: Final = rf"(?!-?[0-9]|-(?!{NAME_CHARACTER}|\\)){NAME}"
COMMENT: Final = r"/\*[^*]*+(?>(?:\*(?!/)[^*]*+)*)(?:\*/)?+"
STRING: Final = r""""[^"\\\n]*+(?>(?:\\.[^"\\\n]*+)*)"?+|'[^'\\\n]*+(?>(?:\\.[^'\\\n]*+)*)'?+"""
BARE_URL: Final = r"""\((?<=[uU][rR][lL]\()(?![ \t\n]*+["'])[^)\\]*+(?>(?:\\.[^)\\]*+)*)\)?+"""
_OPAQUE: Final = rf"{STRING}|{BARE_URL}|{COMMENT}|/|\\.?+"


def _run(stops: str, groups: str) -> str:
    plain = rf"""[^"'/\\()\[\]{{}}{stops}]*+"""
    return rf"{plain}(?>(?:(?>{_OPAQUE}{groups}){plain})*)"


_FLAT: Final = _run("", "")
_SHALLOW: Final = _run("", rf"|\({_FLAT}\)|\[{_FLAT}\]")
GROUP: Final = rf"\({_SHALLOW}\)|\[{_FLAT}\]"
"""Brackets without braces in them, two levels deep at most. `closing` deals with all others."""


def run_until(stops: str) -> str:
    """The pattern for text up to one of `stops`, a brace, or a bracket that is not part of a `GROUP`."""
    return _run(stops, f"|{GROUP}")


_CLOSERS: Final = {"(": ")", "[": "]", "{": "}"}
_INSIDE: Final = re.compile(_run("", rf"|{GROUP}|\{{{run_until('')}\}}"), re.DOTALL)
_UNTIL_COMMA: Final = re.compile(run_until(","), re.DOTALL)
_COMMENTS: Final = re.compile(rf"({STRING}|{BARE_URL}|\\.)|{COMMENT}", re.DOTALL)
_ESCAPES: Final = re.compile(r"\\(?:([0-9a-fA-F]{1,6})[ \t\n]?|\n|(.))")
_HEX_OR_BACKSLASH: Final = re.compile(r"\\[0-9a-fA-F\\\n]")
_WORDS: Final = re.compile(f"[^{SPACE}]+")
_MAY_HIDE_COMMAS: Final = re.compile(r"""["'/\\(\[{]""")


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    """The position after what the pattern matches there, if anything."""
    found = pattern.match(text, position)
    return position if found is None else found.end()


def closing(text: str, opening: int) -> int:
    """Where the bracket or brace at `opening` is closed; the end of the text closes all (CSS Syntax §5.4.8)."""
    expected = [_CLOSERS[text[opening]]]
    position = opening
    while expected:
        position = skip(_INSIDE, text, position + 1)
        if position >= len(text):
            return len(text)
        character = text[position]
        if character == expected[-1]:
            expected.pop()
        elif character in _CLOSERS:
            expected.append(_CLOSERS[character])
    return position


def find_unnested(run: re.Pattern[str], stops: str, text: str, position: int) -> int:
    """The position of the first of `stops` outside all brackets, or the end. `run` is `run_until` of these stops."""
    while (position := skip(run, text, position)) < len(text):
        character = text[position]
        if character in stops:
            return position
        position = (closing(text, position) if character in _CLOSERS else position) + 1
    return len(text)


def split_commas(text: str) -> list[str]:
    """The stripped items of a comma-separated list."""
    if "," not in text or not _MAY_HIDE_COMMAS.search(text):
        return [item.strip(SPACE) for item in text.split(",")]
    items = []
    start = 0
    while start <= len(text):
        end = find_unnested(_UNTIL_COMMA, ",", text, start)
        items.append(text[start:end].strip(SPACE))
        start = end + 1
    return items


def strip_comments(text: str, gap: str = " ") -> str:
    """The text with `gap` in the place of each comment."""
    return _COMMENTS.sub(lambda found: found[1] or gap, text) if "/*" in text else text


def unescape(text: str) -> str:
    """The value of an identifier, or of the inside of a string."""
    if "\\" not in text:
        return text
    return _ESCAPES.sub(_escaped_character, text) if _HEX_OR_BACKSLASH.search(text) else text.replace("\\", "")


def _escaped_character(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[2] or ""
    code = int(found[1], 16)
    return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"


def words(text: str) -> list[str]:
    """The text split at ASCII white space."""
    return _WORDS.findall(text)
