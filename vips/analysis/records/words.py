"""Text as sentences, and as the words that markers are compared with."""

import re
from functools import lru_cache
from typing import Final

import regex

from vips.analysis.language import spelling

PAUSES: Final = frozenset(",،;؛:–—|-")
_TOKEN: Final = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*|[©,،;؛:–—|]|(?<= )-(?= )")
_PLAIN: Final = str.maketrans("àâäçéèêëîïôöùûüÿة", "aaaceeeeiioouuuyه")
_SENTENCE_END: Final = re.compile(r"(?<=[.!?؟…])\s+|(?<=[.!?؟][\"”»])\s+|(?<=[ء-ي]{3}[.!؟])(?=[ء-ي]{2})")
_ABBREVIATION: Final = re.compile(r"(?:^|[\s.(/])(?:[^\W\d]|Mrs?|Ms|Dr|Prof|Eng|St|Inc|Ltd|Co|No|Mme|vs)\.$")


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    """Also without French accents, which paths leave out, and with ه for ة, as many write it."""
    return spelling.fold(word).translate(_PLAIN)


def tokens_of(text: str) -> list[str]:
    """Its words as they are written, and the punctuation that parts clauses."""
    return _TOKEN.findall(text)


def words_of(text: str) -> tuple[str, ...]:
    return tuple([word for token in tokens_of(text) if token not in PAUSES and (word := fold(token))])


def sentences_of(line: str) -> list[str]:
    sentences: list[list[str]] = []
    for piece in _SENTENCE_END.split(line):
        if sentences and (piece[:1].islower() or _ABBREVIATION.search(sentences[-1][-1][-6:])):
            sentences[-1].append(piece)
        elif piece:
            sentences.append([piece])
    return [" ".join(pieces) for pieces in sentences]
