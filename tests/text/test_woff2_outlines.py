import io
from importlib.resources import files

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

from layoutlite.text.sfnt import read_tables
from layoutlite.text.woff2_outlines import unpack_outlines


def test_unpacked_outlines_are_those_that_were_packed():
    font = TTFont(io.BytesIO((files("layoutlite.text") / "fonts" / "DejaVuSans.ttf").read_bytes()))
    subsetter = subset.Subsetter()
    subsetter.populate(text="Ag@ é½Ǻ█—∰")
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(packed := io.BytesIO())
    (tables,) = read_tables(packed.getvalue(), 10**6)
    offsets = [int.from_bytes(tables.get("loca")[at : at + 4]) for at in range(0, len(tables.get("loca")), 4)]
    glyf = font["glyf"]
    assert {glyf[name].isComposite() for name in font.getGlyphOrder()} == {True, False}
    for index, name in enumerate(font.getGlyphOrder()):
        glyph = Glyph(tables.get("glyf")[offsets[index] : offsets[index + 1]])
        glyph.expand(glyf)
        assert [list(part) for part in glyph.getCoordinates(glyf)[:2]] == [
            list(part) for part in glyf[name].getCoordinates(glyf)[:2]
        ]
        assert [flag & 1 for flag in glyph.getCoordinates(glyf)[2]] == [
            flag & 1 for flag in glyf[name].getCoordinates(glyf)[2]
        ]


def test_damaged_outlines_are_none():
    assert unpack_outlines(b"\0\0\0\0\0\1" + bytes(30)) == {"glyf": b"", "loca": b""}
