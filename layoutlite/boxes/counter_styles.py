"""Numbers in the predefined counter styles (css-counter-styles §6). Any other style is decimal."""

from string import ascii_lowercase, ascii_uppercase
from typing import Final

SYMBOLS: Final = {"disc": "•", "circle": "◦", "square": "▪", "disclosure-closed": "▸", "disclosure-open": "▾"}
ALPHABETS: Final = {
    "lower-alpha": ascii_lowercase,
    "lower-latin": ascii_lowercase,
    "upper-alpha": ascii_uppercase,
    "upper-latin": ascii_uppercase,
    "lower-greek": "αβγδεζηθικλμνξοπρστυφχψω",
}
ZERO_DIGITS: Final = {
    "arabic-indic": 0x660,
    "persian": 0x6F0,
    "urdu": 0x6F0,
    "devanagari": 0x966,
    "bengali": 0x9E6,
    "thai": 0xE50,
}
ROMAN_NUMERALS: Final = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"),
    (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip


def format_counter(value: int, style: str) -> str:
    if style == "none":
        return ""
    if style in SYMBOLS:
        return SYMBOLS[style]
    if style in ALPHABETS and value > 0:
        return _alphabetic(value, ALPHABETS[style])
    if style in ("upper-roman", "lower-roman") and 0 < value < 4000:
        return _roman(value) if style == "upper-roman" else _roman(value).lower()
    if style in ZERO_DIGITS:
        return str(value).translate({ord("0") + digit: ZERO_DIGITS[style] + digit for digit in range(10)})
    return f"{value:02}" if style == "decimal-leading-zero" else str(value)


def _alphabetic(value: int, alphabet: str) -> str:
    letters = ""
    while value:
        value, index = divmod(value - 1, len(alphabet))
        letters = alphabet[index] + letters
    return letters


def _roman(value: int) -> str:
    numerals = ""
    for worth, numeral in ROMAN_NUMERALS:
        count, value = divmod(value, worth)
        numerals += numeral * count
    return numerals
