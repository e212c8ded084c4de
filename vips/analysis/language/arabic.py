"""Arabic, blind to what writers put in or leave out at will."""

import re
from typing import Final

_VOWEL_MARKS: Final = [*range(0x0610, 0x061B), *range(0x064B, 0x0660), 0x0670, *range(0x06D6, 0x06EE)]
_TATWEEL: Final = 0x0640
_FOLDED: Final[dict[int, str | None]] = {
    **dict.fromkeys([*_VOWEL_MARKS, _TATWEEL]),
    **dict.fromkeys(map(ord, "أإآٱ"), "ا"),
    **dict.fromkeys(map(ord, "ىی"), "ي"),
    ord("ک"): "ك",
}
_ARTICLE: Final = re.compile("^[وف]?(?:[بك]?ال|لل)(?=...)")


def fold_arabic(text: str) -> str:
    """Without diacritics and tatweel, and with one spelling each of alef, ya and kaf. Other scripts are untouched."""
    return text.translate(_FOLDED)


def without_article(word: str) -> str:
    """A folded word without ال and the conjunction and preposition joined to that, if three letters are left."""
    return _ARTICLE.sub("", word)
