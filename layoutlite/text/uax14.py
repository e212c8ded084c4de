"""The Unicode line breaking algorithm, UAX #14, within a word, as Chromium and its ICU tailor it.

Chromium breaks after every run of spaces, so the rules that look across spaces are left out.
"""

from functools import cache, lru_cache
from typing import Final

import regex


def _classes(names: str) -> frozenset[str]:
    return frozenset(names.split())


_CLASS_NAMES: Final = (
    "AL ID H2 H3 CM NU OP CL CP QU GL NS CJ EX SY IS PR PO HL HY BA BB B2 IN CB ZW ZWJ WJ EB EM RI JL JV JT SA "
    "BK CR LF NL"
)
_CLASS: Final = regex.compile("|".join(rf"(?P<{name}>\p{{Line_Break={name}}})" for name in _CLASS_NAMES.split()))
_WIDE: Final = regex.compile(r"[\p{ea=F}\p{ea=W}\p{ea=H}]")
_MARK: Final = regex.compile(r"\p{M}")
_KEPT_TOGETHER: Final = regex.compile(r"(?<=[\p{L}\p{N}]\p{M}?)(?<!\p{Line_Break=SA})(?!\p{Line_Break=SA})[\p{L}\p{N}]")
_HYPHENS: Final = "-\u058a\u05be\u1400\u2010\u2012\u2013\u2e17\u2e40\u2e5d"
_THAI_BOUNDARY: Final = regex.compile(r"(?<![เ-ไເ-ໄ])[เ-ไເ-ໄ]|(?<=[ะำๆฯະຳໆ])[ก-ฮກ-ຮ]")
"""Words would take a dictionary. These vowels and signs begin or end a syllable, which is the next best place."""

_LETTER: Final = _classes("AL HL")
_ALPHANUMERIC: Final = _classes("AL HL NU")
_HANGUL: Final = _classes("JL JV JT H2 H3")
_IDEOGRAPHIC: Final = _classes("ID EB EM") | _HANGUL
_AFFIX: Final = _classes("PR PO")
_NEWLINE: Final = _classes("BK CR LF NL")

_PAIRS_KEPT: Final = (
    (_classes("SY"), _classes("HL")),  # LB21b
    (_ALPHANUMERIC, _ALPHANUMERIC | _classes("OP")),  # LB23, LB28, LB30
    (_classes("CP IS"), _ALPHANUMERIC),  # LB29, LB30
    (_classes("PR"), _IDEOGRAPHIC),  # LB23a, LB27
    (_IDEOGRAPHIC, _classes("PO")),
    (_AFFIX, _ALPHANUMERIC),  # LB24, LB25
    (_ALPHANUMERIC, _AFFIX),
    (_classes("HY"), _classes("NU")),
    (_classes("JL"), _classes("JL JV H2 H3")),  # LB26
    (_classes("JV H2"), _classes("JV JT")),
    (_classes("JT H3"), _classes("JT")),
    (_classes("EB"), _classes("EM")),  # LB30b
    (_classes("B2"), _classes("B2")),  # LB17
)

_BROKEN_BY_BREAK_ALL: Final = (
    (_classes("AL HL NU BA CL CP EX PO SY HY"), _classes("AL HL NU HY OP PR")),
    (_classes("IS"), _classes("AL HL NU HY OP")),
    (_classes("EX PO PR"), _classes("PO")),
)

_AS_IN_CHROMIUM: Final = {"\xad": "BA", "·": "AL", "\u0387": "AL"} | dict.fromkeys(_HYPHENS[1:], "BA")
"""Classes that differ between the versions of Unicode that `regex` may follow."""
_CHINESE: Final = {"“": "OP", "”": "CL", "〜": "ID", "゠": "ID"}


@lru_cache(maxsize=16384)
def _class_of(character: str, line_break: str, chinese: bool) -> str:
    """LB1, with the tailorings of CSS Text 3 §5.2. `OW` is a wide opening bracket, which LB30 leaves out."""
    if chinese and character in _CHINESE:
        return _CHINESE[character]
    match = _CLASS.match(character)
    name = _AS_IN_CHROMIUM.get(character) or (match.lastgroup if match else None) or "AL"
    if name == "SA":
        return "CM" if _MARK.match(character) else "AL"
    if name == "CJ":
        return "NS" if line_break == "strict" else "ID"
    if name == "OP" and _WIDE.match(character):
        return "OW"
    if line_break == "loose" and character in "々〻ゝゞヽヾ":
        return "ID"
    return name


@cache
def _pair_breaks(before: str, after: str) -> bool:
    """The rules that look at two classes alone."""
    if before == "ZW" or before in _NEWLINE:  # LB4, LB5, LB8
        return after != "ZW"
    if before in ("WJ", "GL", "OP", "OW", "QU") or after in _NEWLINE:  # LB6, LB11, LB12, LB14, LB19
        return False
    if after in ("ZW", "WJ", "CL", "CP", "EX", "SY", "IS", "QU"):  # LB7, LB11, LB13, LB15d, LB19
        return False
    if after == "GL":  # LB12a
        return before in ("BA", "HY")
    if before == "CB" or after == "CB":  # LB20
        return True
    if before == "BB" or after in ("BA", "HY", "NS", "IN"):  # LB21, LB22
        return False
    return not any(before in left and after in right for left, right in _PAIRS_KEPT)


def _breaks_at(word: str, classes: list[str], offset: int) -> bool:
    """The rules that look further, around those that do not."""
    before, after = classes[offset - 1], classes[offset]
    if not _pair_breaks(before, after):
        if before == "QU" or after == "QU":
            return _breaks_at_quote(word, classes, offset)
        return before == after == "AL" and _THAI_BOUNDARY.match(word, offset) is not None
    if word[offset - 1] in _HYPHENS and after != "CB":
        if offset == 1 or classes[offset - 2] in ("ZW", "CB", "GL"):  # LB20a
            return after not in _LETTER
        return classes[offset - 2] != "HL" or after == "HL"  # LB21a
    if before == after == "RI":  # LB30a: flags have been reduced to their first letter
        return True
    return not _is_within_number(classes, offset)


def _breaks_at_quote(word: str, classes: list[str], offset: int) -> bool:
    """LB19a: between East Asian characters, a line may break before an opening and after a closing quote."""
    for quote, marks, side in ((offset, "«‘“‹", "OW"), (offset - 1, "»’”›", "CL")):
        if word[quote] in marks and 0 < quote < len(word) - 1 and _WIDE.match(word, quote - 1):
            before, after = (classes[offset - 1], side) if quote == offset else (side, classes[offset])
            if _WIDE.match(word, quote + 1) and _pair_breaks(before, after):
                return True
    return False


def _is_within_number(classes: list[str], offset: int) -> bool:
    """LB25, for what takes more than a pair to see."""
    before, after = classes[offset - 1], classes[offset]
    if before in _AFFIX and after in ("OP", "OW"):
        return classes[offset + 1 : offset + 2] == ["NU"]
    if after != "NU" and after not in _AFFIX:
        return False
    start = offset - (2 if before in ("CL", "CP") and after != "NU" else 1)
    while start > 0 and classes[start] in ("SY", "IS"):
        start -= 1
    return start >= 0 and classes[start] == "NU"


def _attach_marks(word: str, classes: list[str]) -> set[int]:
    """LB8a to LB10, LB30a: give marks the class of their base, and return the offsets that lie within a cluster."""
    inside: set[int] = set()
    for offset, name in enumerate(classes):
        before = classes[offset - 1] if offset else "ZW"
        if name in ("CM", "ZWJ"):
            has_base = before != "ZW" and before not in _NEWLINE
            classes[offset] = before if has_base else "AL"
            if has_base:
                inside.add(offset)
            if word[offset] == "\u200d":
                inside.add(offset + 1)
        elif name == before == "RI" and offset - 1 not in inside:
            inside.add(offset)
    return inside


def _breaks_all_at(word: str, classes: list[str], offset: int) -> bool:
    """What `word-break: break-all` adds."""
    before = "AL" if word[offset - 1] == "+" else classes[offset - 1]
    after = "AL" if word[offset] in "+|" else classes[offset]
    return any(before in left and after in right for left, right in _BROKEN_BY_BREAK_ALL)


def breaks_in_word(
    word: str, plain_breaks: frozenset[int], word_break: str, line_break: str, chinese: bool
) -> list[int]:
    """The opportunities in text without spaces. `plain_breaks` are those that hold between ASCII characters."""
    classes = [_class_of(character, line_break, chinese) for character in word]
    inside = _attach_marks(word, classes)
    offsets: list[int] = []
    for offset in range(1, len(word)):
        if offset in inside:
            continue
        if word[offset - 1] < "\x80" and word[offset] < "\x80":
            breaks = offset in plain_breaks
        elif word_break == "keep-all" and _KEPT_TOGETHER.match(word, offset):
            breaks = False
        else:
            breaks = _breaks_at(word, classes, offset)
        if breaks or (word_break == "break-all" and _breaks_all_at(word, classes, offset)):
            offsets.append(offset)
    return offsets
