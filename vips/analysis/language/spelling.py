"""One spelling for each word."""

from unicodedata import ucd_3_2_0  # frozen, so that every Python has the same tables

from vips.analysis.language.arabic import fold_arabic


def fold(word: str) -> str:
    """In lower case, with accents composed, ligatures and full-width letters made plain, and Arabic folded."""
    if word.isascii():
        return word.lower()
    return fold_arabic(ucd_3_2_0.normalize("NFKC", word).replace("İ", "i").lower().replace("’", "'"))
