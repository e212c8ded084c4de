"""Small fonts made for the tests, with an em of 1000 units, and libraries that serve them."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from layoutlite.diagnostics import Diagnostics
from layoutlite.limits import Limits
from layoutlite.resources import Loader, Resource
from layoutlite.text.library import FontLibrary
from layoutlite.text.specs import Family, FontFaceRule, FontSource, FontSpec


def square():
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in (0, 400), (400, 400), (400, 0):
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def make_font(
    advance=500, characters=" abfix", *, flavor=None, family="Test", features="", axis=None, without=(), **os2
):
    """Every glyph is `advance` wide, and `wide` twice that. At the top of `axis` each is 500 wider."""
    character_map = {
        ord(character): character if character.isalpha() and character.isascii() else f"u{ord(character):05X}"
        for character in characters
    }
    names = [".notdef", "wide", *character_map.values()]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(character_map)
    builder.setupGlyf({name: square() for name in names})
    builder.setupHorizontalMetrics({name: (advance * (2 if name == "wide" else 1), 0) for name in names})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=100)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "fullName": f"{family} Regular"})
    builder.setupOS2(version=4, **os2)
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    if axis:
        tag, low, high = axis
        builder.setupFvar([(tag, low, low, high, tag)], [])
        deltas = [(0, 0)] * 5 + [(500, 0), (0, 0), (0, 0)]
        builder.setupGvar({name: [TupleVariation({tag: (0, 1, 1)}, deltas)] for name in names})
    for tag in without:
        del builder.font[tag]
    builder.font.flavor = flavor
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


class Site:
    """A font library over some files, which notes what is fetched."""

    def __init__(self, user_fonts=(), limits=None):
        self.files = {}
        self.fetched = []
        self.diagnostics = Diagnostics()
        self.library = FontLibrary(Loader(self._serve, self.diagnostics, limits or Limits()), user_fonts)

    def _serve(self, url):
        self.fetched.append(url)
        return Resource(self.files[url], url) if url in self.files else None

    def source(self, data, format=""):
        url = f"https://example.org/{len(self.files)}"
        self.files[url] = data
        return FontSource(url, format=format)

    def declare(self, *sources, family="Web", **descriptors):
        sources = tuple(self.source(source) if isinstance(source, bytes) else source for source in sources)
        self.library.announce(family, lambda: FontFaceRule(family, sources, **descriptors))
        return self

    def font(self, families="Web", size=100.0, **properties):
        return self.library.font(FontSpec(tuple(map(Family, families.split(", "))), size, **properties))


def font(families="Arial", size=100.0, **properties):
    return Site().font(families, size, **properties)
