"""One face of a font file, in font units. Faces are shared by all the pages of a process."""

import struct
from functools import lru_cache
from typing import Final

import uharfbuzz as hb

from layoutlite.text.sfnt import BrokenFontError, Tables, read_tables

_NEEDED_TO_MEASURE: Final = {"cmap": 4, "head": 54, "hhea": 36, "hmtx": 4, "maxp": 6}
"""Tables, and their least sizes."""
_NEEDED_ON_THE_WEB: Final = (("name",), ("OS/2",), ("post",), ("glyf", "CFF ", "CFF2", "CBDT", "sbix"))
_USE_TYPO_METRICS: Final = 1 << 7
_FAMILY: Final = 1
_FULL_NAME: Final = 4
_POSTSCRIPT_NAME: Final = 6
_TYPOGRAPHIC_FAMILY: Final = 16


def _table_for_harfbuzz(_face: object, tag: str, tables: Tables) -> bytes:
    return tables.get(tag)


class Face:
    def __init__(self, tables: Tables) -> None:
        for tag, size in _NEEDED_TO_MEASURE.items():
            if len(tables.get(tag)) < size:
                raise BrokenFontError(f"its {tag} table is missing or too short")
        self.tables = tables
        self.units_per_em: int
        self.units_per_em, left, right = struct.unpack_from(">H16xh2xh", tables.get("head"), 18)
        if not 16 <= self.units_per_em <= 16384:
            raise BrokenFontError("its em is out of range")
        self.max_width: int = right - left

        os2 = tables.get("OS/2").ljust(96, b"\0")  # early versions are shorter
        self.average_width: int = struct.unpack_from(">h", os2, 2)[0]
        self.ascent, self.descent, self.line_gap = _line_metrics(tables.get("hhea"), os2)
        self.x_height: int
        self.cap_height: int
        self.x_height, self.cap_height = struct.unpack_from(">hh", os2, 86)

        self.harfbuzz = hb.Face.create_for_tables(_table_for_harfbuzz, tables)
        self.axes: dict[str, tuple[float, float]]
        try:
            self.axes = {axis.tag: (axis.min_value, axis.max_value) for axis in self.harfbuzz.axis_infos}
        except UnicodeDecodeError as error:
            raise BrokenFontError("an axis has a malformed tag") from error

    def check_for_the_web(self) -> None:
        """Refuse a face without the tables that a browser's sanitiser demands."""
        for choices in _NEEDED_ON_THE_WEB:
            if not any(tag in self.tables for tag in choices):
                raise BrokenFontError(f"its {choices[0]} table is missing")

    def has_feature(self, table: str, feature: str) -> bool:
        """Whether the feature list of `GSUB` or `GPOS` has this tag, for any script."""
        data = self.tables.get(table)
        start = int.from_bytes(data[6:8]) + 2
        end = start + 6 * int.from_bytes(data[start - 2 : start])
        return feature.encode() in data[start:end]

    def family_names(self) -> list[str]:
        return self._names(_TYPOGRAPHIC_FAMILY, _FAMILY)

    def unique_names(self) -> list[str]:
        """Those that `local()` knows."""
        return self._names(_FULL_NAME, _POSTSCRIPT_NAME)

    def _names(self, *kinds: int) -> list[str]:
        return [name for kind in kinds if (name := self.harfbuzz.get_name(kind, "en"))]

    def style_range(self, axis: str) -> tuple[float, float]:
        """The weights (`wght`), widths (`wdth`) or italicness (`ital`) that the face offers."""
        value: float = hb.Font(self.harfbuzz).get_style_value(int.from_bytes(axis.encode()))
        return self.axes.get(axis, (value, value))


def _line_metrics(hhea: bytes, os2: bytes) -> tuple[int, int, int]:
    """Ascent, descent and line gap, out of the three sets that a font may have, as FreeType and Skia choose."""
    ascent, descent, gap = struct.unpack_from(">hhh", hhea, 4)
    flags, typo_ascent, typo_descent, typo_gap, win_ascent, win_descent = struct.unpack_from(">H4xhhhHH", os2, 62)
    if flags & _USE_TYPO_METRICS or (not (ascent or descent) and (typo_ascent or typo_descent)):
        return typo_ascent, -typo_descent, typo_gap
    return (ascent, -descent, gap) if ascent or descent else (win_ascent, win_descent, 0)


@lru_cache(maxsize=128)
def open_faces(data: bytes, max_size: int) -> tuple[Face, ...]:
    """The faces in a file, at least one. Raises `BrokenFontError`."""
    faces = tuple(Face(tables) for tables in read_tables(data, max_size))
    if not faces:
        raise BrokenFontError("it is an empty collection")
    return faces
