"""Derive the packaged CJK font from Noto Sans CJK: its advances, kerning and line metrics, without outlines.

python scripts/derive_cjk_metrics.py NotoSansCJK-Regular.ttc layoutlite/text/fonts/CJKMetrics.ttf
"""

import sys

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

JAPANESE_FACE = 0
FEATURES = ["ccmp", "liga", "kern", "mark", "halt", "palt"]
IDEOGRAPHS_AND_HANGUL = [(0x2E80, 0x2FDF), (0x3400, 0x9FFF), (0xAC00, 0xD7A3), (0xF900, 0xFAFF), (0x20000, 0x3FFFF)]


def shared_glyphs(font: TTFont) -> dict[int, str]:
    """A character map in which all ideographs and syllables of one advance are the same glyph."""
    by_advance: dict[int, str] = {}
    return {
        code: by_advance.setdefault(font["hmtx"][glyph][0], glyph)
        if any(first <= code <= last for first, last in IDEOGRAPHS_AND_HANGUL)
        else glyph
        for code, glyph in sorted(font.getBestCmap().items())
    }


def main(source: str, target: str) -> None:
    font = TTFont(source, fontNumber=JAPANESE_FACE, recalcBBoxes=False, recalcTimestamp=False)
    characters = CmapSubtable.newSubtable(13)  # the format that maps a range of characters to one glyph
    characters.platformID, characters.platEncID, characters.language = 3, 10, 0
    characters.cmap = shared_glyphs(font)

    options = subset.Options(layout_features=FEATURES, name_IDs=[0], prune_unicode_ranges=False)
    options.drop_tables += ["CFF", "VORG", "BASE", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(glyphs=characters.cmap.values())
    subsetter.subset(font)

    font["cmap"].tables = [characters]
    font.sfntVersion = "\0\1\0\0"
    font.save(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
