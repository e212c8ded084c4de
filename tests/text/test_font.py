"""Widths and metrics of the packaged fonts. The numbers are Chromium's."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from fontTools.pens.boundsPen import BoundsPen

from layoutlite.geometry import snap_up
from layoutlite.text.breaks import graphemes
from tests.text.fonts import Site, font


@pytest.mark.parametrize(
    ("size", "text", "width"),
    [
        (16.0, "m" * 1000, 13328.125),
        (13.3333, "m" * 1000, 11102.4375),
        (11.2, "m" * 1000, 9319.28125),
        (16.0, "漢", 16.015625),
        (100.0, "Hamburg", 411.28125),
        (100.0, "مرحبا", 231.203125),
        (100.0, "한", 92.0),
        (100.0, "アイトノダくっ", 695.0),
        (100.0, "漢」「漢。」：「", 600.0),
        (100.0, "，（！」", 350.0),
        (100.0, "\u3000", 100.0),
        (100.0, "a\u2028b", 139.015625),
        (100.0, "❤️", 83.796875),
        (0.0, "Hamburg", 0.0),
    ],
    ids=lambda value: str(value)[:8],
)
def test_width(size, text, width):
    assert snap_up(font(size=size).width(text)) == width


@pytest.mark.parametrize(
    ("families", "width"),
    [
        ("HELVETICA", 411.28125),
        ("system-ui", 411.28125),
        ("Georgia", 375.890625),
        ("Georgia, cursive, Courier", 420.078125),
        ("Verdana", 463.578125),
        ("Noto Sans CJK SC", 438.3125),
    ],
)
def test_families_resolve_as_in_the_reference_browser(families, width):
    assert snap_up(font(families).width("Hamburg")) == width


def test_bold_begins_at_550():
    assert [snap_up(font("Verdana", weight=weight).width("Hamb")) for weight in (500, 550)] == [297.375, 326.953125]


def test_a_fallback_is_emboldened_without_growing():
    bold = font(weight=700.0)
    assert bold.width("مرحبا") == font().width("مرحبا")
    assert [run.synthetic_bold for run in bold.glyph_runs("aم")] == [False, True]


@pytest.mark.parametrize(("size", "expected"), [(16.0, (14, 3, 18)), (13.3333, (12, 3, 15)), (100.0, (91, 21, 115))])
def test_line_metrics_are_rounded_one_by_one(size, expected):
    metrics = font(size=size).metrics()
    assert (metrics.ascent, metrics.descent, metrics.line_height) == expected


def test_fallback_metrics_name_each_other_face_once():
    assert font().fallback_metrics("déjà vu") == []
    assert [metrics.line_height for metrics in font().fallback_metrics("a漢★字")] == [145, 117]


@pytest.mark.parametrize(
    "pieces",
    [
        ["A ", "A ", "To", " ", "A"],
        ["A ", "Ая ", "ТА ", "A"],
        ["漢」", "「漢"],
        ["漢 ", "| ", "A"],
        graphemes("مرحبا"),
        graphemes("AVA,To"),
    ],
)
@pytest.mark.parametrize("letter_spacing", [0.0, 3.0])
def test_pieces_add_up_to_the_whole(pieces, letter_spacing):
    arial = font(letter_spacing=letter_spacing)
    assert sum(arial.widths(pieces)) == pytest.approx(arial.width("".join(pieces)))


@pytest.mark.parametrize(("pieces", "star"), [(["★", "漢"], 100), (["漢", "★"], 100), (["漢", "a", "★"], 89.65)])
def test_a_symbol_takes_the_fallback_of_the_letters_around_it(pieces, star):
    assert font().widths(pieces)[pieces.index("★")] == pytest.approx(star, abs=0.01)


def test_kerning_goes_to_the_piece_on_the_left():
    arial = font()
    space, letter = arial.widths([" ", "A"])
    assert space < arial.width(" ")
    assert letter == arial.width("A")


def test_kerning_can_be_switched_off():
    assert font(features=(("kern", 0),)).width("AV") == font().width("A") + font().width("V") > font().width("AV")


@pytest.mark.parametrize(("text", "gaps"), [("a b", 3), ("e\u0301\u200b", 1), ("مرحبا بكم، 12", 2)])
def test_letter_spacing_follows_each_cluster_except_in_cursive_scripts(text, gaps):
    assert font(letter_spacing=3.0).width(text) - font().width(text) == 3 * gaps


def test_word_spacing_widens_spaces_and_no_break_spaces():
    assert font(word_spacing=7.0).width("a b\xa0c\u2003") - font().width("a b\xa0c\u2003") == 14


def test_small_caps_are_capitals_at_a_rounded_seven_tenths():
    expected = font(size=15.0).width("H") + font(size=11.0).width("ISS")
    assert font(size=15.0, small_caps=True).width("Hiß") == expected


def test_all_small_caps_shrink_capitals_and_digits_too():
    assert snap_up(font(size=40.0, small_caps=True, all_small_caps=True).width("Ham 1, b")) == 119.8125


def test_a_character_in_no_font_takes_the_first_notdef_and_is_reported_on_every_page():
    for site in Site(), Site():
        assert site.font("Arial").width("ก") == 75
        assert [(item.kind, item.subject) for item in site.diagnostics] == [("missing-glyph", "U+0E01")]


def test_huge_sizes_are_clamped():
    assert font(size=1e30).width("m") == font(size=10_000.0).width("m")


def test_glyph_runs_are_as_wide_as_the_text_and_have_outlines():
    arial = font(letter_spacing=1.0)
    runs = arial.glyph_runs("To ★")
    assert sum(glyph.advance for run in runs for glyph in run.glyphs) == pytest.approx(arial.width("To ★"))
    pen = BoundsPen(None)
    runs[0].face.shaper.harfbuzz.draw_glyph_with_pen(runs[0].glyphs[0].id, pen)
    assert pen.bounds[3] * runs[0].face.scale == pytest.approx(arial.metrics().cap_height)


def test_right_to_left_glyphs_come_from_left_to_right():
    (run,) = font().glyph_runs("אבג", rtl=True)
    assert [glyph.cluster for glyph in run.glyphs] == [2, 1, 0]


def test_threads_share_faces():
    words = [f"Word{number} " for number in range(500)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: font("Times", italic=True).widths(words), range(4)))
    assert results == [font("Times", italic=True).widths(words)] * 4


def test_plain_text_needs_no_heavy_import():
    script = """
import sys
from layoutlite.text import bidi, breaks, packaged, shaper
shaper.Shaper(packaged.packaged_face("DejaVuSans"), (), ()).advance("déjà vu", "Latn")
breaks.break_opportunities("déjà vu"), breaks.graphemes("déjà vu"), bidi.embedding_levels("déjà vu", 0)
print(sorted({"regex", "fontTools"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
