"""Every expected value in CASES is what Chromium's getComputedStyle gives."""

import pytest

from layoutlite.css.compute import anonymous_style, copy_style
from layoutlite.css.properties.table import PHYSICAL_LONGHANDS
from layoutlite.css.serialize import property_names, serialize
from layoutlite.css.style import Style
from layoutlite.css.values import AUTO, GridLine
from tests.css.computed import style_of, value_of

CASES = [
    # Units and math
    ("width: 1in", "width", "96px"),
    ("font-size: 20px; width: 1.15em", "width", "23px"),
    ("font-size: 20px >> width: 2rem", "width", "32px"),
    ("font: 20px/2 serif; width: 2lh", "width", "80px"),
    ("line-height: 30px >> font-size: 2em; line-height: 2lh", "line-height", "60px"),
    ("width: calc(2 * (10% - 3px))", "width", "calc(20% - 6px)"),
    ("width: 5px; width: calc(1px+2px)", "width", "5px"),
    ("width: 5px; width: max(0, 1px)", "width", "5px"),
    ("width: calc(1px - 1em)", "width", "0px"),
    ("width: clamp(none, 9px, 4px)", "width", "4px"),
    ("width: min(10%, 5px)", "width", "min(10%, 5px)"),
    ("width: calc(pow(2, 3) * 1px + round(up, 7px, 5px) + mod(-7px, 5px) + 10px * sin(30deg))", "width", "26px"),
    ("width: calc(10px / 2px * 1px)", "width", "5px"),
    ("width: calc(NaN * 1px)", "width", "0px"),
    ("z-index: calc(1.5)", "z-index", "2"),
    # Colours
    ("color: #0000001a", "color", "rgba(0, 0, 0, 0.1)"),
    ("color: rgba(0, 0, 0, .035)", "color", "rgba(0, 0, 0, 0.035)"),
    ("color: hsl(0, 0%, 30%)", "color", "rgb(77, 77, 77)"),
    ("color: hwb(120 10% 20%)", "color", "rgb(26, 204, 26)"),
    ("color: red; color: rgb(10%, 2, 3)", "color", "rgb(255, 0, 0)"),
    ("color: oklch(62.3% .214 259.815)", "color", "oklch(0.623 0.214 259.815)"),
    ("color: color-mix(in srgb, red 20%, transparent)", "color", "color(srgb 1 0 0 / 0.2)"),
    ("color: color-mix(in oklab, #fff 50%, #0000)", "color", "oklab(0.999994 0.0000455678 0.0000200868 / 0.5)"),
    ("color: color-mix(in oklch, red, blue)", "color", "oklch(0.539974 0.285457 326.643)"),
    ("color: rgb(from red g r b / 50%)", "color", "color(srgb 0 1 0 / 0.5)"),
    ("color-scheme: dark >> color: light-dark(red, blue)", "color", "rgb(0, 0, 255)"),
    ("color-scheme: light dark; color: canvas", "color", "rgb(255, 255, 255)"),
    ("border: solid; color: teal", "border-top", "3px solid rgb(0, 128, 128)"),
    # Fonts
    ("font: italic bold 12px/1.5 Times New Roman, serif", "font", 'italic 700 12px / 18px "Times New Roman", serif'),
    ("font-size: 9px; font: 12px", "font-size", "9px"),
    ("font-family: monospace", "font-size", "13px"),
    ("font-family: monospace, monospace", "font-size", "16px"),
    ("font-size: 2em >> font-family: monospace", "font-size", "26px"),
    ("font-size: 32px >> font-family: monospace", "font-size", "32px"),
    ("font: 2em monospace >> font-family: serif", "font-size", "32px"),
    ("font-size: large >> font-family: monospace", "font-size", "16px"),
    ("font-size: smaller", "font-size", "13.3333px"),
    ("font-size: 10%", "font-size", "6px"),
    ("font-size: .25em >> font-size: 2em", "font-size", "8px"),
    ("font-size: 2px", "font-size", "2px"),
    ("font-weight: 600 >> font-weight: bolder", "font-weight", "900"),
    ("font-weight: 600 >> font-weight: lighter", "font-weight", "400"),
    ("line-height: 150% >> font-size: 32px", "line-height", "24px"),
    # Shorthands, other spellings and logical properties
    ("margin: 1px 2px 3px", "margin-left", "2px"),
    ("border: 2.7px solid; border-left-width: .1px", "border-width", "2px 2px 2px 1px"),
    ("border-radius: 1px 2px / 3px", "border-top-right-radius", "2px 3px"),
    ("background: red; background: top right / 2px no-repeat", "background-color", "rgba(0, 0, 0, 0)"),
    ("background: bottom 3px right / 2px no-repeat", "background-position", "100% calc(100% - 3px)"),
    ("list-style: none inside", "list-style-type", "none"),
    ("flex: 2", "flex", "2 1 0%"),
    ("flex: 10px 2 3", "flex", "2 3 10px"),
    ("place-content: baseline", "justify-content", "start"),
    ("white-space: pre-line", "white-space-collapse", "preserve-breaks"),
    ("-webkit-margin-start: 4px", "margin-left", "4px"),
    ("display: -webkit-flex; display: -ms-flexbox", "display", "flex"),
    ("-moz-box-sizing: border-box", "box-sizing", "content-box"),
    ("margin-inline: 1px 2px; margin-left: 5px; direction: rtl", "margin", "0px 1px 0px 5px"),
    ("grid: [a] 'x y' 1fr [b] [c] 'x z' / auto 1fr", "grid-template-rows", "[a] 1fr [b c] auto"),
    ("grid: auto-flow dense 5px / 1fr", "grid-auto-rows", "5px"),
    ("grid-template-areas: 'a a' 'a b'", "grid-template-areas", "none"),
    ("grid-template-columns: repeat(auto-fill, 1fr)", "grid-template-columns", "none"),
    ("grid-area: a / 2", "grid-row-end", "a"),
    ("content: 'a' counters(b, '.', upper-roman)", "content", '"a" counters(b, ".", upper-roman)'),
    # Keywords
    ("width: 3px >> width: inherit", "width", "3px"),
    ("color: red >> color: blue; color: unset", "color", "rgb(255, 0, 0)"),
    ("font-size: 30px >> all: initial", "font-size", "16px"),
    ("color: red !IMPORTANT; color: blue", "color", "rgb(255, 0, 0)"),
    # Adjustments
    ("display: inline-flex; float: left", "display", "flex"),
    ("position: absolute; float: left", "float", "none"),
    ("display: grid >> display: contents >> display: table-cell", "display", "block"),
    ("display: ruby >> display: block", "display", "inline-block"),
    ("appearance: button", "display", "inline-block"),
    ("display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2", "display", "flow-root"),
    ("overflow-y: hidden", "overflow-x", "auto"),
    ("display: table; overflow: auto", "overflow", "visible"),
    ("justify-items: legacy center >> color: red", "justify-items", "legacy center"),
]


@pytest.mark.parametrize(("css", "name", "expected"), CASES)
def test_computed_value(css, name, expected):
    assert value_of(css, name) == expected


@pytest.mark.parametrize(
    ("css", "name", "expected"),
    [
        ("margin: 10 5", "margin", "10px 5px"),
        ("border: 1 solid", "border-top-style", "none"),
        ("line-height: 2", "line-height", "32px"),
        ("color: ff0000", "color", "rgb(255, 0, 0)"),
        ("color: 00f", "color", "rgb(0, 0, 15)"),
        ("background: ff0000", "background-color", "rgba(0, 0, 0, 0)"),
        ("font: small monospace", "font-size", "10px"),
    ],
)
def test_quirks_mode(css, name, expected):
    assert value_of(css, name, quirks=True) == expected


def test_viewport_units_stand_in_for_container_units():
    assert value_of("padding: 10vw 10vmin 10cqh 10dvmax", "padding") == "100px 50px 50px 100px"


def test_a_calculated_size_is_never_negative():
    style = style_of("width: calc(50% - 100px); left: calc(50% - 100px)")
    assert (style.width.resolve(100), style.width.resolve(400), style.left.resolve(100)) == (0, 100, -50)


def test_zoom_multiplies_lengths_but_not_what_is_reported():
    style = style_of("zoom: 2 >> zoom: 150%; width: 10px; height: 1em")
    assert (style.width.fixed, style.height.fixed, style.font_size) == (30, 48, 48)
    assert serialize(style, "width") == "10px"


def test_elements_with_rules_of_their_own():
    assert style_of("display: contents", kind="replaced").display == "none"
    assert style_of("text-align: -webkit-center >> ", kind="table").text_align == "start"
    assert style_of("text-align: -internal-center").text_align == "center"
    assert style_of("text-align: right >> text-align: -internal-center").text_align == "right"


def test_grid_numbers_are_clamped():
    style = style_of("grid-template-columns: repeat(99999999, 1px 2px); grid-row: span 99999999")
    assert len(style.grid_template_columns.before.sizes) == 10_000
    assert style.grid_row_start == GridLine(10_000_000, span=True)


def test_urls_are_absolute():
    assert style_of("background: url(../a.png)").background_image == ("https://example.org/a.png",)


def test_an_anonymous_box_takes_only_what_is_inherited():
    style = anonymous_style(style_of("width: 5px; font-size: 20px"), "block")
    assert (style.display, style.width, style.font_size) == ("block", AUTO, 20)


def test_every_longhand_can_be_inherited_copied_and_written():
    style = style_of("position: fixed; font: 9px serif; transform: scale(2) >> all: inherit")
    copy = copy_style(style)
    fields = [name for name in dir(Style) if not name.startswith("_") and not callable(getattr(style, name))]
    assert {row.field for row in PHYSICAL_LONGHANDS} <= set(fields)
    assert all(getattr(copy, field) == getattr(style, field) for field in fields if "declared" not in field)
    assert all(serialize(style, name) for name in property_names())
