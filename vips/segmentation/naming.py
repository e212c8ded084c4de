"""The words of classes and ids, and tables that say what words mean."""

import re
from typing import Final, TypeVar

T = TypeVar("T")

WORD: Final = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def words_in(names: str) -> list[str]:
    """In lower case: `top`, `nav` and `bar` for `top-navBar2`."""
    return [word.lower() for word in WORD.findall(names)]


def by_word(listed: dict[T, str]) -> dict[str, T]:
    """From the words of each meaning, parted by white space, to the meaning of each word."""
    return {word: meaning for meaning, words in listed.items() for word in words.split()}
