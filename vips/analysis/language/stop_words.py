"""The words that say nothing of a text's topic, from the Stopwords ISO lists."""

from functools import cache
from typing import Final

import stopwordsiso

from vips.analysis.language.spelling import fold

TOPICAL: Final = {
    "en": "area areas bill case cases computer face fire goods group groups help home index information interest "
    "interests invention keys line man member members men microsoft mill mine net netscape novel research results "
    "ring room rooms shed shell state states system test text value web wells words work works world",
    "es": "acuerdo cuenta empleo pais sal tiempo trabajo trabajar valor verdad",
    "fr": "dos essai force mine naturel naturelle naturelles parole pièce sein valeur voie état",
    "ar": "زيارة عين قوة لقاء",
}
"""Words in those lists that can well be what a page is about."""


def languages() -> list[str]:
    """The ISO 639-1 codes that have a list."""
    return sorted(stopwordsiso.langs())


def stop_words(language: str) -> frozenset[str]:
    """Folded; none for a language without a list."""
    return _listed(language) if stopwordsiso.has_lang(language) else frozenset()


@cache
def _listed(language: str) -> frozenset[str]:
    return frozenset(map(fold, stopwordsiso.stopwords(language).difference(TOPICAL.get(language, "").split())))
