"""Words in Chinese and Japanese, which are written without spaces."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Final

import regex

from layoutlite import MissingExtraError
from vips.analysis.choices import TOKENISERS

Splitter = Callable[[str], Iterable[tuple[int, str]]]
"""Gives the words of a run of ideographs and kana, each with its offset."""

KATAKANA: Final = r"\p{Katakana}ーｰﾞﾟ"

_CHINESE_RUN: Final = regex.compile(rf"([\p{{Han}}--[的了是]]+)|[{KATAKANA}]{{2,}}", regex.VERSION1)
_JAPANESE_RUN: Final = regex.compile(rf"(\p{{Han}}+)|[{KATAKANA}]{{2,}}")


def splitter(language: str, tokenisers: Collection[str]) -> Splitter:
    """Raises MissingExtraError if any of the tokenisers is not installed, whatever the language."""
    if unknown := set(tokenisers).difference(TOKENISERS):
        raise ValueError(f"tokeniser must be one of {', '.join(TOKENISERS)}, not {min(unknown)!r}")
    loaded = {TOKENISERS[name]: _jieba() if name == "jieba" else _janome() for name in tokenisers}
    pattern = _JAPANESE_RUN if language == "ja" else _CHINESE_RUN
    return loaded.get(language, lambda text: _pairs(text, pattern))


def _pairs(text: str, pattern: regex.Pattern[str]) -> list[tuple[int, str]]:
    """With no dictionary: each run of katakana, and each pair of neighbouring ideographs, or one that stands alone.

    Hiragana, which mostly writes endings and particles, only parts words; so do Chinese's three commonest particles.
    """
    words = []
    for run in pattern.finditer(text):
        start, end = run.span()
        if run[1] and end - start > 2:
            words += [(index, text[index : index + 2]) for index in range(start, end - 1)]
        else:
            words.append((start, run[0]))
    return words


@cache
def _jieba() -> Splitter:
    rjieba = _extra("rjieba", "chinese")
    return lambda text: _with_offsets(rjieba.cut(text))


@cache
def _janome() -> Splitter:
    tokenizer = _extra("janome.tokenizer", "japanese").Tokenizer(wakati=True)
    return lambda text: _with_offsets(tokenizer.tokenize(text))


def _with_offsets(words: Iterable[str]) -> Iterable[tuple[int, str]]:
    offset = 0
    for word in words:
        yield offset, word
        offset += len(word)


def _extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError.of("This tokeniser", extra) from error
