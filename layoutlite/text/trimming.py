"""`text-spacing-trim: normal`, CSS Text 4 §8.5: adjacent full-width punctuation gives up half an em."""

import re
from functools import lru_cache
from typing import Final

import uharfbuzz as hb

_OPENING: Final = "〈《「『【〔〖〘〚〝（［｛｟"
_CLOSING: Final = "〉》」』】〕〗〙〛〞〟）］｝｠"
_MIDDLE: Final = "\u3000·‧・"
_NARROW_OPENING: Final = "([{‚„⁅⟨｢"
_NARROW_CLOSING: Final = ")]}⁆⟩｣"
_BY_DESIGN: Final = "、。，．：；"
"""Set at the left in some fonts and in the middle in others."""
_QUOTES: Final = "‘“’”"

_RUNS: Final = re.compile(
    f"[{re.escape(_OPENING + _CLOSING + _MIDDLE + _NARROW_OPENING + _NARROW_CLOSING + _BY_DESIGN + _QUOTES)}]{{2,}}"
)


def trimmed_offsets(text: str, font: hb.Font) -> list[int]:
    """The characters that take their half-width form."""
    offsets: list[int] = []
    for run in _RUNS.finditer(text):
        for offset in range(run.start() + 1, run.end()):
            before, after = _kind(text[offset - 1], font), _kind(text[offset], font)
            if after == "opening" and before in ("opening", "middle", "closing", "narrow opening"):
                offsets.append(offset)
            elif before == "closing" and after in ("closing", "middle", "narrow closing"):
                offsets.append(offset - 1)
    return offsets


@lru_cache(maxsize=256)
def _kind(character: str, font: hb.Font) -> str:
    if character in _BY_DESIGN:
        return _kind_by_design(character, font)
    if character in _QUOTES:
        side = "opening" if character in "‘“" else "closing"
        return side if _kind_by_design(character, font) == side else "narrow " + side
    if character in _OPENING or character in _CLOSING:
        return "opening" if character in _OPENING else "closing"
    if character in _MIDDLE:
        return "middle"
    return "narrow opening" if character in _NARROW_OPENING else "narrow closing"


def _kind_by_design(character: str, font: hb.Font) -> str:
    """The side on which a glyph is blank shows in how far its half-width form is shifted."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.language = "en"
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"halt": True})
    if font.get_glyph_h_advance(buffer.glyph_infos[0].codepoint) < font.face.upem * 0.9:
        return "other"
    shift = -buffer.glyph_positions[0].x_offset / font.face.upem
    return "closing" if shift < 0.125 else "middle" if shift < 0.375 else "opening"
