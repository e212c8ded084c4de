"""What each feature looks like, by the colours of a few pixels."""

import pytest
from PIL import ImageChops

import layoutlite
from tests.support import render_body

RED, LIME, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
PINK = (255, 127, 127)
BOX = "width: 40px; height: 40px;"


def paint(html):
    return render_body(html, viewport=(200, 100)).paint()


def ink(image):
    return ImageChops.invert(image).getbbox()


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("background: red", {(0, 0): RED, (39, 39): RED, (40, 39): WHITE}),
        ("background: red; border-radius: 50%", {(3, 3): WHITE, (20, 2): RED, (37, 37): WHITE}),
        ("background: red content-box; padding: 5px", {(4, 4): WHITE, (5, 5): RED}),
        ("background: red; opacity: 0.5", {(5, 5): PINK}),
        ("background: red; visibility: hidden", {(5, 5): WHITE}),
        ("background: red; filter: invert(1)", {(5, 5): (0, 255, 255)}),
        ("background: red; clip-path: inset(10px)", {(9, 9): WHITE, (10, 10): RED}),
        ("background: red; mask: linear-gradient(black 50%, transparent 0)", {(5, 19): RED, (5, 20): WHITE}),
        ("background: red; transform: translate(50px) scale(0.5)", {(59, 20): WHITE, (60, 10): RED}),
        ("background: red; rotate: 45deg", {(1, 1): WHITE, (45, 20): RED}),
        ("background: linear-gradient(to right, red 50%, blue 0)", {(19, 5): RED, (20, 5): BLUE}),
        ("background: repeating-linear-gradient(red 0 5px, blue 5px 10px)", {(5, 22): RED, (5, 27): BLUE}),
        ("background: radial-gradient(red 30%, blue 0)", {(20, 20): RED, (2, 20): BLUE}),
        ("background: conic-gradient(red 25%, blue 0)", {(30, 10): RED, (10, 10): BLUE}),
        ("background: linear-gradient(red, red) 100% 0 / 10px 10px repeat-y", {(35, 35): RED, (29, 5): WHITE}),
        ("border: 10px solid red; border-left-color: blue", {(30, 5): RED, (5, 30): BLUE, (30, 30): WHITE}),
        ("border: 9px double red", {(30, 1): RED, (30, 4): WHITE, (30, 7): RED, (4, 30): WHITE}),
        ("border-top: 4px dashed red", {(1, 1): RED, (9, 1): WHITE}),
        ("box-shadow: 10px 0 red", {(45, 5): RED, (35, 5): WHITE}),
        ("box-shadow: inset 0 0 0 5px red", {(2, 2): RED, (20, 20): WHITE}),
    ],
)
def test_a_box(style, expected):
    image = paint(f'<div style="{BOX}{style}"></div>')
    assert {point: image.getpixel(point) for point in expected} == expected


@pytest.mark.parametrize(
    ("outer", "inner", "is_shown"),
    [
        ("", "", True),
        ("overflow: hidden", "", False),
        ("overflow: auto", "", False),
        ("overflow-x: clip", "", False),
        ("overflow-y: clip", "", True),
        ("overflow: hidden", "position: absolute", True),
        ("overflow: hidden; position: relative", "position: absolute", False),
        ("overflow: hidden; position: relative", "position: fixed", True),
        ("overflow: hidden", "translate: 1px", False),
    ],
)
def test_overflow_is_clipped(outer, inner, is_shown):
    image = paint(f'<div style="{BOX}{outer}"><div style="width: 90px; height: 9px; background: red; {inner}">')
    assert image.getpixel((60, 5)) == (RED if is_shown else WHITE)


def test_rounded_corners_clip_the_content():
    image = paint(f'<div style="{BOX} border-radius: 20px; overflow: hidden"><div style="{BOX} background: red">')
    assert (image.getpixel((2, 2)), image.getpixel((20, 20))) == (WHITE, RED)


def test_z_index_decides_what_is_on_top():
    box = f'<div style="{BOX} position: absolute; z-index: {{}}; background: {{}}"></div>'
    assert paint(box.format(2, "red") + box.format(1, "blue")).getpixel((5, 5)) == RED


def test_a_group_fades_as_one():
    image = paint(f'<div style="{BOX} opacity: 0.5; background: blue"><div style="{BOX} background: red">')
    assert image.getpixel((5, 5)) == PINK


def test_the_background_of_the_body_covers_the_page():
    assert layoutlite.render("<body bgcolor=blue>", viewport=(50, 50)).paint().getcolors() == [(2500, BLUE)]


def test_a_frame_shows_its_document():
    image = paint(f'<iframe style="{BOX} border: 0" srcdoc="<body bgcolor=lime>"></iframe>')
    assert (image.getpixel((39, 39)), image.getpixel((40, 39))) == (LIME, WHITE)


@pytest.mark.parametrize("text", ["Wavy office", "مرحبا بالعالم", "日本語"])
def test_text_fills_the_rectangle_that_it_was_measured_for(text):
    page = render_body(f"<span style='margin: 20px'>{text}</span>", viewport=(200, 100))
    left, _, right, _ = ink(page.paint())
    rect = page.select("span")[0].rect
    assert (left, right) == pytest.approx((rect.left, rect.right), abs=2.5)


def test_justified_text_reaches_the_edge():
    assert ink(paint("<div style='text-align-last: justify'>a b</div>"))[2] >= 199


def test_right_to_left_text_begins_on_the_right():
    backwards = paint("<bdo dir=rtl style='font: 20px monospace'>abc</bdo>")
    assert backwards == paint("<span style='font: 20px monospace'>cba</span>")


def test_an_underline_has_the_colour_of_the_box_that_asks_for_it():
    colors = {color for _, color in paint("<u style='color: red'><b style='color: white'>text</b></u>").getcolors()}
    assert RED in colors


def test_text_has_its_shadow():
    assert ink(paint("<div style='text-shadow: 100px 0 red'><b>I</b></div>"))[2] > 100


def test_cut_off_text_ends_in_an_ellipsis():
    box = "<div style='font: 20px monospace; width: 50px; overflow: hidden; text-overflow: ellipsis'>{}</div>"
    assert paint(box.format("abcdefgh")) == paint(box.format("abc…"))


def test_a_bullet_stands_before_its_item():
    assert ink(paint("<ul style='margin: 0'><li style='list-style: square'></ul>")) == (24, 7, 29, 12)


@pytest.mark.parametrize(
    ("plain", "changed"),
    [
        ("<input>", "<input value=a>"),
        ("<input value=a>", "<input placeholder=a>"),
        ("<input type=checkbox>", "<input type=checkbox checked>"),
        ("<select><option>a<option>b</select>", "<select><option>a<option selected>b</select>"),
        ("<textarea></textarea>", "<textarea>a</textarea>"),
        ("<progress value=0.2></progress>", "<progress value=0.8></progress>"),
    ],
)
def test_a_control_shows_its_state(plain, changed):
    assert ink(paint(plain)) is not None
    assert paint(plain) != paint(changed)
