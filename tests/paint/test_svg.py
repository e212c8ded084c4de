"""The styles of a drawing, and the bounds on what it can cost."""

import pytest

from tests.support import render_body

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)
SQUARE = '<rect width="100" height="100" fill="red" {}/>'
HUGE = '<rect x="-1e4" y="-1e4" width="2e4" height="2e4" fill="red"/>'


def drawn(content, side=100, prologue=""):
    svg = f'{prologue}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{content}</svg>'
    page = render_body(f"<img src=a.svg width={side} height={side}>", resources={"a.svg": svg})
    return page.paint_image(page.select("img")[0])


def middle(content, side=100, prologue=""):
    image = drawn(content, side, prologue)
    return CLEAR if image is None else image.getpixel((side // 2, side // 2))


@pytest.mark.parametrize(
    "sheet",
    [
        "rect { fill: red }",
        "#r { fill: red } .a.b { fill: blue }",
        "rect { fill: blue } /* later */ circle, rect { fill: red }",
        "svg rect { fill: red } svg > rect, rect:first-child, rect:hover { fill: blue }",
        "g > path + [id='r'] { fill: red } @media print { #r { fill: blue } }",
    ],
)
def test_sheets_cascade(sheet):
    square = '<rect id="r" class="a b" fill="lime" width="100" height="100"/>'
    assert middle(f"<style>{sheet}</style><g><path/>{square}</g>") == RED


def test_the_font_shorthand_is_its_longhands():
    text = '<text y="50" {}>Ag</text>'
    longhands = text.format('font-weight="bold" font-size="40" font-family="monospace"')
    assert drawn(text.format('style="font: bold 40px/2 monospace"')) == drawn(longhands) != drawn(text.format(""))


@pytest.mark.parametrize("transform", ["translate(45,45)", "rotate(180 27 27)", "scale(2) matrix(1 0 0 1 22 22)"])
def test_transforms_are_kept(transform):
    assert middle(f'<rect width="9" height="9" fill="red" transform="{transform}"/>') == RED


def test_entities_may_name_values_but_not_grow():
    square = '<rect width="100" height="100" fill="&a;"/>'
    assert middle(square, prologue='<!DOCTYPE svg [<!ENTITY a "red">]>') == RED
    assert middle(square, prologue='<!DOCTYPE svg [<!ENTITY b "red"><!ENTITY a "&b;">]>') == CLEAR


def test_a_mask_within_a_mask_is_applied():
    inner = '<mask id="a"><rect width="20" height="100" fill="white"/></mask>'
    outer = '<mask id="b"><rect width="100" height="100" fill="white" mask="url(#a)"/></mask>'
    image = drawn(inner + outer + SQUARE.format('mask="url(#b)"'))
    assert (image.getpixel((10, 50)), image.getpixel((50, 50))) == (RED, CLEAR)


def doubling(link, levels=30):
    return "".join(link.format(level, level + 1) for level in range(levels))


COSTLY = {
    "backtracking selector": f"<style>x {'g ' * 20} {{ fill: blue }}</style>" + "<g>" * 45 + "</g>" * 45,
    "masks that double, by CSS": doubling(
        '<style>.c{0} {{ mask: url(#m{1}) }}</style><mask id="m{0}">' + SQUARE.format('class="c{0}"') * 2 + "</mask>"
    )
    + SQUARE.format('class="c0"'),
    "ring through an ancestor": '<use href="#b"/><g id="a"><g id="b"><use href="#a"/></g></g>',
    "long chain": doubling('<clipPath id="c{0}" clip-path="url(#c{1})"/>', 5000),
    "dashes": '<circle r="50" stroke="red" stroke-width="90" stroke-linecap="round" stroke-dasharray=".001"/>',
    "wide stroke": f'<path stroke="red" stroke-width="1e7" d="M0 0{"c9 9 0 9 9 0" * 1000}"/>',
    "filters": f'<filter id="f" x="-9" y="-9" width="20" height="20">{"<feDropShadow/>" * 5000}</filter>'
    + SQUARE.format('filter="url(#f)"'),
}


@pytest.mark.parametrize("name", COSTLY)
def test_what_would_not_end_is_simplified_and_the_rest_is_drawn(name):
    assert middle(COSTLY[name] + SQUARE.format("")) == RED


def test_layers_that_would_fill_the_memory_are_drawn_coarser(monkeypatch):
    sizes = []
    monkeypatch.setattr("layoutlite.paint.svg.drawing._rasterise", sizes.append)
    drawn('<g opacity=".9">' * 10 + HUGE + "</g>" * 10, 2000)
    (markup,) = sizes
    side = int(markup.partition(' width="')[2].partition('"')[0])
    assert "opacity" in markup
    assert 10 * (5 * side) ** 2 * 4 == pytest.approx(400e6, rel=0.01)


@pytest.mark.parametrize(
    "content",
    [
        doubling('<g id="u{0}"><use href="#u{1}"/><use href="#u{1}"/></g>'),
        f'<path d="M0 0{"L99 99 0 9" * 100_000}"/>',
        '<path d="M0 0A1e300 1e300 0 1 1 9 9"/>',
        f'<path d="M100 1000L-100 0{"L20 2h1e12" * 300}"/>',
    ],
    ids=["use that doubles", "crossing edges", "huge arc", "far points"],
)
def test_what_cannot_be_simplified_is_left_out(content):
    assert drawn(content + SQUARE.format("")) is None
