"""Shaping with HarfBuzz, in font units, so that one cache of words serves every size and every page."""

from functools import lru_cache
from typing import Final, NamedTuple, TypeVar

import uharfbuzz as hb

from layoutlite.text.face import Face
from layoutlite.text.trimming import trimmed_offsets

LATIN: Final = "Latn"
ENTANGLED: Final = 1e18
"""In place of a kerning: two characters change each other's shape, and must be shaped together."""

_CACHE_ENTRIES: Final = 20_000
_LONGEST_CACHED: Final = 64
_PRINTABLE_ASCII: Final = "".join(map(chr, range(32, 127)))

_Value = TypeVar("_Value")


class Glyph(NamedTuple):
    id: int
    cluster: int
    """The offset of the first character that it stands for."""
    advance: float
    x_offset: float
    y_offset: float
    """Upwards, as in outlines."""


@lru_cache(maxsize=8192)
def script_of(character: str) -> str:
    """The ISO 15924 tag; "" for punctuation, digits and marks, which take that of their neighbours."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str = buffer.script or ""
    return "Hira" if script == "Kana" else script


def _remember(cache: dict[str, _Value], key: str, value: _Value) -> _Value:
    """Threads may race here: at worst one repeats the work of another."""
    if len(cache) >= _CACHE_ENTRIES:
        cache.clear()
    if len(key) <= _LONGEST_CACHED:
        cache[key] = value
    return value


class Shaper:
    """A face with its variations and features set."""

    __slots__ = ("_advances", "_coverage", "_features", "_kernings", "_trims", "ascii", "face", "harfbuzz")

    def __init__(
        self, face: Face, variations: tuple[tuple[str, float], ...], features: tuple[tuple[str, int], ...]
    ) -> None:
        self.face = face
        self.harfbuzz = hb.Font(face.harfbuzz)
        self.harfbuzz.set_variations(dict(variations))
        self._features: dict[str, int] = dict(features)
        self._trims = face.has_feature("GPOS", "halt") and not any(map(self._features.get, ("halt", "palt")))
        self._advances: dict[str, int] = {}
        self._kernings: dict[str, float] = {}
        self._coverage: dict[str, bool] = {}
        self.ascii = "".join([letter for letter in _PRINTABLE_ASCII if self.harfbuzz.get_nominal_glyph(ord(letter))])
        """The printable ASCII characters that the face has."""

    def covers(self, cluster: str) -> bool:
        """Whether the face can draw it, if need be composed, decomposed or as a wider space."""
        covered = self._coverage.get(cluster)
        if covered is not None:
            return covered
        if cluster == "\u3000":  # the one space that Chromium would rather take from another font
            covered = bool(self.harfbuzz.get_nominal_glyph(0x3000))
        else:
            covered = all(info.codepoint for info in self._shape(cluster, LATIN, {}).glyph_infos or ())
        return _remember(self._coverage, cluster, covered)

    def advance(self, text: str, script: str) -> int:
        key = script + text
        advance = self._advances.get(key)
        if advance is not None:
            return advance
        total = 0
        for position in self._shape(text, script, self._features_for(text)).glyph_positions or ():
            total += position.x_advance
        return _remember(self._advances, key, total)

    def kerning(self, pair: str, script: str) -> float:
        """What the last character does to the advance of the cluster before it; `ENTANGLED` if its own changes too."""
        key = script + pair
        kerning = self._kernings.get(key)
        if kerning is not None:
            return kerning
        last = self.advance(pair[-1], script)
        change = float(self.advance(pair, script) - self.advance(pair[:-1], script) - last)
        if change and last != sum(glyph.advance for glyph in self.glyphs(pair, script) if glyph.cluster):
            change = ENTANGLED
        return _remember(self._kernings, key, change)

    def glyphs(self, text: str, script: str, direction: str = "") -> list[Glyph]:
        """From left to right. Without a direction, `ltr` or `rtl`, the text takes that of its script."""
        buffer = self._shape(text, script, self._features_for(text), direction)
        return [
            Glyph(info.codepoint, info.cluster, float(at.x_advance), float(at.x_offset), float(at.y_offset))
            for info, at in zip(buffer.glyph_infos or (), buffer.glyph_positions or (), strict=True)
        ]

    def _features_for(self, text: str) -> object:
        if self._trims and len(text) > 1 and (offsets := trimmed_offsets(text, self.harfbuzz)):
            return {**self._features, "halt": [(offset, offset + 1, 1) for offset in offsets]}
        return self._features

    def _shape(self, text: str, script: str, features: object, direction: str = "") -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.script = script
        buffer.language = "en"  # or HarfBuzz would take the locale's
        if direction:
            buffer.direction = direction
        buffer.guess_segment_properties()
        hb.shape(self.harfbuzz, buffer, features)
        return buffer


@lru_cache(maxsize=256)
def shared_shaper(
    face: Face, variations: tuple[tuple[str, float], ...], features: tuple[tuple[str, int], ...]
) -> Shaper:
    return Shaper(face, variations, features)
