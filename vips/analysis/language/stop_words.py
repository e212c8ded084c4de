"""The words that say nothing of a text's topic, from the Stopwords ISO lists."""

from functools import cache

import stopwordsiso

from vips.analysis.language.spelling import fold


def languages() -> list[str]:
    """The ISO 639-1 codes that have a list."""
    return sorted(stopwordsiso.langs())


def stop_words(language: str) -> frozenset[str]:
    """Folded; none for a language without a list."""
    return _listed(language) if stopwordsiso.has_lang(language) else frozenset()


@cache
def _listed(language: str) -> frozenset[str]:
    return frozenset(map(fold, stopwordsiso.stopwords(language)))
