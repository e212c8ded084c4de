"""`text-transform` (css-text §2.1)."""

from typing import TYPE_CHECKING, Final

from layoutlite.text.patterns import unicode_pattern

if TYPE_CHECKING:
    import regex

_WORD_START: Final = r"(?<![\p{Cased}\p{N}\p{M}\p{Cf}_]|\p{L}['’.·])\p{Ll}"
"""A letter starts a word unless it follows a letter, a digit or a mark that joins two letters (UAX #29)."""


def transform_text(text: str, transform: str, before: str) -> str:
    """`before` is the last character of the text that precedes this, if there is any."""
    if transform == "uppercase":
        return text.upper()
    if transform == "lowercase":
        return text.lower()
    if transform == "capitalize":
        return unicode_pattern(_WORD_START).sub(_title_case, before + text, pos=len(before))[len(before) :]
    return text


def _title_case(match: "regex.Match[str]") -> str:
    letter = match[0]
    title = letter.title()
    return title if len(title) == 1 else letter
