"""Web fonts and the user's fonts. At 100 px, a glyph of `make_font(advance)` is a tenth of `advance` wide."""

import base64
import io
import random

import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTCollection, TTFont, woff2

from layoutlite.limits import Limits
from layoutlite.text.specs import FontSource
from tests.text.fonts import Site, font, make_font


def width(font, text="a"):
    return round(font.width(text), 2)


def line(font):
    metrics = font.metrics()
    return metrics.ascent, metrics.descent, metrics.line_height


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_each_container_is_measured_and_drawn(flavor):
    web = Site().declare(make_font(300, flavor=flavor)).font()
    assert (width(web, "ab"), line(web)) == (60, (80, 20, 110))
    (run,) = web.glyph_runs("a")
    pen = BoundsPen(None)
    run.face.shaper.harfbuzz.draw_glyph_with_pen(run.glyphs[0].id, pen)
    assert pen.bounds == (0, 0, 400, 400)


def test_woff2_with_packed_advances():
    packed = io.BytesIO()
    woff2.compress(io.BytesIO(make_font(300)), packed, transform_tables={"glyf", "loca", "hmtx"})
    assert width(Site().declare(packed.getvalue()).font()) == 30


def test_data_url():
    url = "data:font/woff2;base64," + base64.b64encode(make_font(300, flavor="woff2")).decode()
    assert width(Site().declare(FontSource(url)).font()) == 30


def test_local_knows_full_names_and_no_aliases():
    site = Site().declare(FontSource("Arial", is_local=True), FontSource("Liberation Mono Bold", is_local=True))
    assert width(site.font()) == width(font("Courier"))


def test_formats_that_chromium_lacks_are_not_fetched():
    site = Site()
    site.declare(site.source(make_font(100), "svg"), FontSource("https://example.org/old.eot"), make_font(300))
    assert (width(site.font()), len(site.fetched)) == (30, 1)


def test_an_optional_font_is_not_waited_for():
    site = Site().declare(make_font(300), optional=True)
    assert (width(site.font()), site.fetched) == (width(font("Times")), [])


def test_a_font_is_fetched_only_for_text_in_its_range():
    site = Site().declare(make_font(300)).declare(make_font(700), unicode_ranges=((ord("b"), ord("b")),))
    web = site.font()
    assert site.fetched == []
    assert (width(web, "a"), len(site.fetched)) == (30, 1)
    assert (width(web, "ab"), len(site.fetched)) == (100, 2)


def test_the_first_available_font_is_the_first_whose_range_has_the_space():
    site = Site().declare(make_font(), unicode_ranges=((ord("a"), ord("z")),))
    assert line(site.font("Web, Arial")) == line(font("Arial"))


def test_what_a_web_font_lacks_comes_from_the_next_family():
    web = Site().declare(make_font(300)).font("Web, Courier")
    assert width(web, "az") == 90.01


@pytest.mark.parametrize(
    ("offered", "wanted", "chosen"),
    [
        ((300, 500), 400, 500),
        ((300, 600), 400, 300),
        ((400, 600), 500, 400),
        ((500, 900), 600, 900),
        ((100, 400), 300, 100),
    ],
)
def test_the_nearest_weight(offered, wanted, chosen):
    site = Site()
    for weight in offered:
        site.declare(make_font(weight), weight=(weight, weight))
    assert width(site.font(weight=wanted)) == chosen / 10


def test_width_matters_before_style_and_style_before_weight():
    site = Site().declare(make_font(100), weight=(700, 700)).declare(make_font(200), italic=True)
    site.declare(make_font(300), stretch=(75, 75))
    assert width(site.font(weight=700, italic=True)) == 20
    assert width(site.font(weight=700, italic=True, stretch=87.5)) == 30


@pytest.mark.parametrize(
    ("axis", "descriptors", "properties", "expected"),
    [
        (("wght", 400, 900), {}, {"weight": 650}, 75),
        (("wght", 400, 900), {"weight": (400, 500)}, {"weight": 650}, 60),
        (("wght", 400, 900), {}, {"weight": 400, "variations": (("wght", 2000.0),)}, 100),
        (("wdth", 100, 200), {"stretch": (100, 200)}, {"stretch": 150}, 75),
        (("opsz", 50, 150), {}, {}, 75),
        (("opsz", 50, 150), {}, {"optical_sizing": False}, 50),
        (("opsz", 50, 150), {}, {"variations": (("opsz", 50.0),)}, 50),
    ],
)
def test_variable_fonts(axis, descriptors, properties, expected):
    site = Site().declare(make_font(axis=axis, flavor="woff2"), **descriptors)
    assert width(site.font(**properties)) == expected


def test_size_adjust_scales_the_overrides_too():
    web = Site().declare(make_font(), size_adjust=2.0, ascent_override=0.5, line_gap_override=0.0).font()
    assert (width(web), line(web)) == (100, (100, 40, 140))


@pytest.mark.parametrize(("flags", "expected"), [(0, (80, 20, 110)), (128, (70, 10, 80))])
def test_typographic_metrics_count_only_when_flagged(flags, expected):
    data = make_font(fsSelection=flags, sTypoAscender=700, sTypoDescender=-100)
    assert line(Site().declare(data).font()) == expected


def test_letter_spacing_switches_ligatures_off():
    site = Site().declare(make_font(features="feature liga { sub f i by a; } liga;"))
    assert site.font().widths(["f", "i"]) == [site.font().width("a"), 0]
    assert width(site.font(letter_spacing=1.0), "fi") == 102


def test_true_small_caps_are_preferred():
    site = Site().declare(make_font(features="feature smcp { sub a by wide; } smcp;"))
    assert width(site.font(small_caps=True)) == 100


@pytest.mark.parametrize(
    "data",
    [b"", b"<!doctype html>", make_font()[:300], make_font(flavor="woff2")[:-40], make_font(without=["post"])],
    ids=len,
)
def test_a_broken_font_is_skipped_with_a_diagnostic(data):
    site = Site().declare(data, make_font(300))
    assert width(site.font()) == 30
    assert [(item.kind, item.subject) for item in site.diagnostics] == [("missing-font", "https://example.org/0")]


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_inflation_is_bounded(flavor):
    data = make_font(characters=[chr(code) for code in range(32, 400)], flavor=flavor)
    site = Site(limits=Limits(resource_bytes=len(data))).declare(data)
    assert width(site.font()) == width(font("Times"))
    assert "resource_bytes" in next(iter(site.diagnostics)).detail


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_no_damage_raises(flavor):
    generator = random.Random(1)
    intact = make_font(flavor=flavor, axis=("wght", 400, 900), features="feature liga { sub f i by a; } liga;")
    for _ in range(150):
        data = bytearray(intact)
        for _ in range(3):
            data[generator.randrange(len(data))] = generator.randrange(256)
        web = Site([bytes(data)]).declare(bytes(data)).font(weight=700)
        assert len(web.widths(["fi ", "a。」"])) == 2
        assert abs(web.metrics().x_height) < 1e6


def test_a_web_font_hides_a_packaged_family_unless_it_fails():
    assert width(Site().declare(make_font(300), family="Arial").font("Arial, Courier"), "z") == width(font("Courier"))
    assert width(Site().declare(b"", family="Arial").font("Arial, Courier")) == width(font("Arial"))


def test_user_fonts_serve_by_name_and_weight():
    site = Site([make_font(300), make_font(700, usWeightClass=700)])
    assert [width(site.font("test", weight=weight)) for weight in (400, 600)] == [30, 70]


def test_user_fonts_serve_as_fallbacks_before_the_packaged_ones():
    site = Site([make_font(300, "aก漢")])
    assert width(site.font("Arial"), "aก漢") == pytest.approx(width(font("Arial")) + 60)
    assert list(site.diagnostics) == []


def test_every_face_of_a_user_collection_serves():
    collection, file = TTCollection(), io.BytesIO()
    collection.fonts = [TTFont(io.BytesIO(make_font(advance, family=f"F{advance}"))) for advance in (300, 700)]
    collection.save(file)
    site = Site([file.getvalue()])
    assert [width(site.font(family)) for family in ("F300", "F700")] == [30, 70]


def test_a_broken_user_font_is_a_diagnostic():
    assert [item.subject for item in Site([make_font(), b"junk"]).diagnostics] == ["fonts[1]"]
