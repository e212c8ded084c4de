"""The language of a text: its script narrows the choice, and its stop words settle it."""

from collections import Counter
from functools import cache
from typing import Final

import regex

from vips.analysis.language.spelling import fold
from vips.analysis.language.stop_words import stop_words

UNDETERMINED: Final = "und"
LANGUAGES: Final = {
    "Latin": "en es fr de pt it nl pl tr id vi sv da no fi cs sk hu ro ca hr sl lt lv et eu gl af sw tl",
    "Arabic": "ar fa ur",
    "Cyrillic": "ru uk bg",
    "Han": "zh",
    "Kana": "ja",
    "Hangul": "ko",
    "Hebrew": "he",
    "Greek": "el",
    "Devanagari": "hi mr",
    "Bengali": "bn",
    "Gujarati": "gu",
    "Armenian": "hy",
    "Thai": "th",
}
"""By script. Of two with as many votes, the earlier wins."""
LETTERS_TO_A_CHARACTER: Final = {"Han": 3, "Kana": 2, "Hangul": 2}
LEAST_KANA: Final = 0.1
"""Japanese has at least this many kana to an ideograph."""
WINDOWS: Final = 6
WINDOW_LENGTH: Final = 400
MOST_VOTES: Final = 4
"""Of one word, so that a name or unit which a page repeats does not decide."""

_CLASSES: Final = {script: rf"\p{{{script}}}" for script in LANGUAGES} | {"Kana": r"\p{Hiragana}\p{Katakana}"}
_WORD: Final = regex.compile("|".join(rf"(?P<{name}>[{part}][{part}\p{{M}}]*)" for name, part in _CLASSES.items()))


def detect_language(text: str, declared: str = "") -> str:
    """An ISO 639-1 code, or "und" for a text without letters.

    :param declared: the page's `lang`, which only breaks a tie.
    """
    words: dict[str, list[str]] = {script: [] for script in LANGUAGES}
    for match in _WORD.finditer(_sample(text)):
        words[match.lastgroup or ""].append(match[0])
    script = _main_script(words)
    if not words[script]:
        return UNDETERMINED
    candidates = LANGUAGES[script].split()
    votes = _votes(words[script], script) if len(candidates) > 1 else Counter()
    hint = declared.replace("_", "-").partition("-")[0].strip().lower()
    return max(candidates, key=lambda language: (votes[language], language == hint))


def _sample(text: str) -> str:
    if len(text) <= WINDOWS * WINDOW_LENGTH:
        return text
    step = len(text) // WINDOWS
    return " ".join(text[window * step : window * step + WINDOW_LENGTH] for window in range(WINDOWS))


def _main_script(words: dict[str, list[str]]) -> str:
    counts = {script: sum(map(len, found)) for script, found in words.items()}
    sizes = {script: count * LETTERS_TO_A_CHARACTER.get(script, 1) for script, count in counts.items()}
    if counts["Kana"] > LEAST_KANA * counts["Han"]:
        sizes["Kana"] += sizes.pop("Han")
    return max(sizes, key=sizes.__getitem__)


def _votes(words: list[str], script: str) -> Counter[str]:
    """A word's vote is shared among the languages that list it. Single letters are too often initials to have one."""
    votes: Counter[str] = Counter()
    listed_by = _listed_by(script)
    for word, count in Counter(map(fold, words)).items():
        if len(word) > 1 and word in listed_by:
            for language in listed_by[word]:
                votes[language] += 1000 * min(count, MOST_VOTES) // len(listed_by[word])
    return votes


@cache
def _listed_by(script: str) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for language in LANGUAGES[script].split():
        for word in stop_words(language):
            table.setdefault(word, []).append(language)
    return table
