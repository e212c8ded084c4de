"""Patterns with Unicode properties, which come from `regex` so that they are the same on every Python."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex


@cache
def unicode_pattern(pattern: str) -> "regex.Pattern[str]":
    """Compiled at its first use, since the library is slow to import and most pages never need it."""
    import regex

    return regex.compile(pattern)
