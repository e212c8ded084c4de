"""The terms of a text: its words in one spelling, without the stop words."""

import re
from collections.abc import Collection
from typing import Final

import regex

from vips.analysis.language.arabic import without_article
from vips.analysis.language.detection import LANGUAGES
from vips.analysis.language.spelling import fold
from vips.analysis.language.stop_words import stop_words
from vips.analysis.language.unspaced import KATAKANA, splitter

_UNSPACED: Final = rf"\p{{Han}}\p{{Hiragana}}{KATAKANA}"
_LETTER: Final = rf"[[\p{{L}}\p{{M}}\p{{Nd}}]--[{_UNSPACED}]]"
_WORD: Final = regex.compile(rf"{_LETTER}+(?:['’\u200c\u200d]{_LETTER}+)*|([{_UNSPACED}]+)", regex.VERSION1)
_IS_TERM: Final = regex.compile(r"\p{Han}|\p{L}.|.\p{L}")
"""Neither a number nor a single letter."""
_ELISION: Final = re.compile("^(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|(?:[dns]?[ae]|su|que)ll|quest)'")
_ELIDING: Final = frozenset({"fr", "it", "ca"})


class Analyser:
    """Finds terms in one language. It remembers each word that it meets, so one serves one page."""

    def __init__(self, language: str, tokenisers: Collection[str] = (), stop: Collection[str] | None = None) -> None:
        """:param stop: stop words in place of the language's own."""
        self._language = language
        self._split = splitter(language, tokenisers)
        self._stop = stop_words(language) if stop is None else frozenset(map(fold, stop))
        if stop is None and language not in LANGUAGES["Latin"].split():
            self._stop |= stop_words("en")  # the Latin letters among other scripts are mostly English
        self._known: dict[str, str] = {}

    def terms(self, text: str) -> list[tuple[int, str]]:
        """Each with the offset of its middle character."""
        found = []
        known = self._known
        for match in _WORD.finditer(text):
            start = match.start()
            for offset, word in self._split(match[0]) if match.lastindex else ((0, match[0]),):
                term = known.get(word)
                if term is None:
                    term = known[word] = self._term(word)
                if term:
                    found.append((start + offset + len(word) // 2, term))
        return found

    def _term(self, word: str) -> str:
        """Empty for a word that is none."""
        word = fold(word)
        if word in self._stop:
            return ""
        if self._language == "ar":
            is_joined_stop_word = word.startswith("و") and word[1:] in self._stop
            word = "" if is_joined_stop_word else without_article(word)
        if "'" in word:
            word = _ELISION.sub("", word) if self._language in _ELIDING else word.removesuffix("'s")
        return word if word not in self._stop and _IS_TERM.search(word) else ""
