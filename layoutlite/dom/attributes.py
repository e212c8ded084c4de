"""HTML §2.3, the microsyntaxes of attribute values."""

import re
import string
from typing import Final

WHITESPACE: Final = " \t\n\f\r"

_TO_LOWER: Final = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_INTEGER: Final = re.compile(r"[ \t\n\f\r]*\+?0*([0-9]{1,9})(?![0-9])")


def ascii_lower(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_TO_LOWER)


def non_negative_integer(value: str) -> int | None:
    """The number that a value starts with."""
    number = _INTEGER.match(value)
    return int(number[1]) if number else None
