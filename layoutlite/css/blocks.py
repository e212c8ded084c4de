"""Cutting a declaration block into declarations without tokenising it (CSS Syntax 3 §5.4)."""

import re
from typing import Final

STRING_PATTERN: Final = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
COMMENT_PATTERN: Final = r"/\*.*?(?:\*/|\Z)"
URL_PATTERN: Final = r"""\((?<=[uU][rR][lL]\()(?!\s*+["'])(?:[^)\\]++|\\.)*+\)?"""
"""An unquoted URL, from its parenthesis: quotes and comments mean nothing in it."""

_ORDINARY: Final = r"""[^;"'(){}\[\]\\/]++"""
_FLAT_PARENTHESES: Final = r"""\([^"'(){}\[\]\\/]*+\)"""
_UP_TO_STRUCTURE: Final = re.compile(
    rf"(?:{_ORDINARY}|{_FLAT_PARENTHESES}|{URL_PATTERN}|{STRING_PATTERN}|{COMMENT_PATTERN}|\\.?|/)*+", re.DOTALL
)
_NEEDS_SCAN: Final = re.compile(r"""["'({\[\\]|/\*""")
_COMMENTS: Final = re.compile(rf"({URL_PATTERN}|{STRING_PATTERN}|\\.)|{COMMENT_PATTERN}", re.DOTALL)
_CUSTOM_PROPERTY: Final = re.compile(rf"(?:\s|{COMMENT_PATTERN})*+--[^:{{]*+:", re.DOTALL)
_IMPORTANT: Final = re.compile(r"!\s*important\Z", re.IGNORECASE | re.ASCII)
_CLOSERS: Final = {"(": ")", "[": "]", "{": "}"}
WHITESPACE: Final = " \t\n\r\f"


def split_block(text: str) -> list[str]:
    """The text of each declaration. Nested rules are left out."""
    if _NEEDS_SCAN.search(text) is None:
        return text.split(";")
    pieces: list[str] = []
    closers: list[str] = []
    start = position = 0
    while (position := _skip(text, position)) < len(text):
        character = text[position]
        position += 1
        if character in _CLOSERS:
            closers.append(_CLOSERS[character])
        elif closers and character == closers[-1]:
            closers.pop()
            if character == "}" and not closers and _CUSTOM_PROPERTY.match(text, start, position) is None:
                start = position
        elif character == ";" and not closers:
            pieces.append(text[start : position - 1])
            start = position
    pieces.append(text[start:])
    return pieces


def _skip(text: str, position: int) -> int:
    match = _UP_TO_STRUCTURE.match(text, position)
    return position if match is None else match.end()


def split_declaration(text: str) -> tuple[str, str, bool]:
    """The name, the value and whether it is important. The name is "" if there is no colon."""
    if "/*" in text:
        text = _COMMENTS.sub(lambda match: match[1] or " ", text)
    name, colon, value = text.partition(":")
    value = value.strip(WHITESPACE)
    important = _IMPORTANT.search(value) if "!" in value else None
    if important is not None:
        value = value[: important.start()].rstrip(WHITESPACE)
    return name.strip(WHITESPACE) if colon else "", value, important is not None
