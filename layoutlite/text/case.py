"""`text-transform` (css-text §2.1)."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex


def transform_text(text: str, transform: str, before: str) -> str:
    """`before` is the last character of the text that precedes this, if there is any."""
    if transform == "uppercase":
        return text.upper()
    if transform == "lowercase":
        return text.lower()
    if transform == "capitalize":
        return _word_start().sub(_title_case, before + text, pos=len(before))[len(before) :]
    return text


@cache
def _word_start() -> "regex.Pattern[str]":
    """A letter starts a word unless it follows a letter, a digit or a mark that joins two letters (UAX #29)."""
    import regex

    return regex.compile(r"(?<![\p{Cased}\p{N}\p{M}\p{Cf}_]|\p{L}['’.·])\p{Ll}")


def _title_case(match: "regex.Match[str]") -> str:
    letter = match[0]
    title = letter.title()
    return title if len(title) == 1 else letter
