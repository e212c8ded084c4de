"""Where a line may break."""

import re
from functools import cache, lru_cache
from typing import Final

from layoutlite.text.patterns import unicode_pattern

_PLAIN_BREAK: Final = re.compile(
    r"""[ \t\n](?![ \t\n])
      | -(?: (?=[^\0- !$),./:;?\]}0-9]) | (?<=[0-9A-Za-z]-)(?=[0-9]) )
      | \?(?=[^\0- !"'),./:;?\]}])
      | [!"\#%&)*+,.:;=>\\\]|}~](?=[(<\[{])
    """,
    re.VERBOSE,
)
"""The character before a break. Between ASCII characters Chromium follows a table of its own, not UAX #14."""

_NOT_PLAIN: Final = (
    "[^\0-\x7f\xa0§©«®·»‘’“”•™\xc0-\u02af\u0388-\u0481\u048a-\u052f\u05d0-\u05ea\u0620-\u064a\u0671-\u06d3\u1e00-\u1eff]"
    "|[-/!?}|][^\0-\x7f]"
)
"""Anything but ASCII, some alphabets and common signs, beside which only a few ASCII characters allow a break."""

_WORD: Final = re.compile(r"([^ \t\n]*)[ \t\n]*")
_LONGEST_CACHED: Final = 32

_MAY_COMBINE: Final = (
    "[^\0-\u02ff\u0370-\u0482\u048a-\u058f\u05d0-\u05f4\u061b-\u064a\u0660-\u066f\u0671-\u06d5"
    "\u1e00-\u200b\u200e-\u20cf\u2100-\u2bff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    "\ue000-\uf8ff\uff00-\uff9d]"
)


_compiled: Final = cache(re.compile)


def _lacks(text: str, pattern: str) -> bool:
    """For a pattern that no ASCII matches. Such wide sets are slow to compile, so that waits for the need."""
    return text.isascii() or not _compiled(pattern).search(text)


def _is_plain(text: str, word_break: str, chinese: bool) -> bool:
    return word_break != "break-all" and (text.isascii() if chinese else _lacks(text, _NOT_PLAIN))


def break_opportunities(
    text: str, word_break: str = "normal", line_break: str = "auto", language: str = ""
) -> list[int]:
    """The ascending offsets, above 0 and below len(text), at which Chromium may start a new line.

    Spaces stay with the word before them. U+FFFC stands for an atomic inline. `language` is a `lang` attribute.
    """
    offsets: list[int] = []
    chinese = language.lower().partition("-")[0] == "zh"
    if line_break == "anywhere":
        end = 0
        for cluster in graphemes(text):
            end += len(cluster)
            offsets.append(end)
    elif _is_plain(text, word_break, chinese):
        offsets = [match.end() for match in _PLAIN_BREAK.finditer(text)]
    else:
        for match in _WORD.finditer(text):
            word = match[1]
            find = _cached_breaks_in_word if len(word) <= _LONGEST_CACHED else _breaks_in_word
            for offset in find(word, word_break, line_break, chinese):
                offsets.append(match.start() + offset)
            offsets.append(match.end())
    while offsets and offsets[-1] == len(text):
        offsets.pop()
    return offsets


def _breaks_in_word(word: str, word_break: str, line_break: str, chinese: bool) -> list[int]:
    plain = [match.end() for match in _PLAIN_BREAK.finditer(word)]
    if _is_plain(word, word_break, chinese):
        return plain
    from layoutlite.text.uax14 import breaks_in_word  # its tables take a while to load

    return breaks_in_word(word, frozenset(plain), word_break, line_break, chinese)


_cached_breaks_in_word: Final = lru_cache(maxsize=16384)(_breaks_in_word)


def graphemes(text: str) -> list[str]:
    """The units between which `overflow-wrap` may break a word."""
    if _lacks(text, _MAY_COMBINE) and "\r\n" not in text:
        return list(text)
    clusters: list[str] = unicode_pattern(r"\X").findall(text)
    return clusters
