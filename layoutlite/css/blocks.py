"""Cutting a declaration block into declarations without tokenising it (CSS Syntax 3 §5.4)."""

import re
from typing import Final

from layoutlite.css.lexing import COMMENT, SPACE, closing, find_unnested, run_until, strip_comments

_UNTIL_SEMICOLON: Final = re.compile(run_until(";"), re.DOTALL)
_NEEDS_SCAN: Final = re.compile(r"""["'{\[\\]|/\*|\((?![^();"'{\[\\/]*+\))""")
_CUSTOM_PROPERTY: Final = re.compile(rf"(?:\s|{COMMENT})*--[^:{{]*+:")
_IMPORTANT: Final = re.compile(r"!\s*important\Z", re.IGNORECASE | re.ASCII)


def split_block(text: str) -> list[str]:
    """The text of each declaration. Nested rules are left out."""
    if _NEEDS_SCAN.search(text) is None:
        return text.split(";")
    pieces: list[str] = []
    start = position = 0
    while (position := find_unnested(_UNTIL_SEMICOLON, ";{", text, position)) < len(text):
        if text[position] == ";":
            pieces.append(text[start:position])
            start = position = position + 1
        else:
            is_rule = _CUSTOM_PROPERTY.match(text, start, position) is None
            position = closing(text, position) + 1
            start = position if is_rule else start
    pieces.append(text[start:])
    return pieces


def split_declaration(text: str) -> tuple[str, str, bool]:
    """The name, the value and whether it is important. The name is "" if there is no colon."""
    name, colon, value = strip_comments(text).partition(":")
    value = value.strip(SPACE)
    important = _IMPORTANT.search(value) if "!" in value else None
    if important is not None:
        value = value[: important.start()].rstrip(SPACE)
    return name.strip(SPACE) if colon else "", value, important is not None
