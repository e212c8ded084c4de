import base64
import io

import pytest
from PIL import Image

from layoutlite import LimitError, Limits
from tests.support import render_body

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{}</svg>'
SQUARE = '<rect width="20" height="20" {} />'


def halves(kind="PNG"):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", (32, 16), RED)
    image.paste(BLUE, (16, 0, 32, 16))
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def paint(html, image=b"", **options):
    resources = {"https://example.org/i": image}
    return render_body(html, url="https://example.org/", resources=resources, viewport=(100, 50), **options).paint()


@pytest.mark.parametrize("kind", ["PNG", "GIF", "JPEG", "WEBP", "BMP"])
def test_the_formats_of_the_web_are_shown(kind):
    image = paint("<img src=i width=64>", halves(kind))
    assert image.getpixel((8, 8)) == pytest.approx(RED, abs=8)
    assert image.getpixel((56, 8)) == pytest.approx(BLUE, abs=8)


@pytest.mark.parametrize("data", [halves("TIFF"), halves("EPS"), halves()[:50]], ids=["tiff", "eps", "cut"])
def test_other_formats_and_broken_images_are_not(data):
    assert paint("<div style='height: 50px; background: url(i)'></div>", data).getcolors() == [(5000, WHITE)]


def test_a_background_repeats_from_its_position():
    image = paint("<div style='height: 50px; background: url(i) 4px 0'></div>", halves())
    assert [image.getpixel((x, 40)) for x in (3, 4, 19, 20, 68, 99)] == [BLUE, RED, RED, BLUE, RED, BLUE]


def test_an_image_is_fitted_and_positioned():
    image = paint("<img src=i style='width: 16px; height: 16px; object-fit: cover; object-position: right'>", halves())
    assert image.crop((0, 0, 16, 16)).getcolors() == [(256, BLUE)]


def test_too_many_pixels_are_refused_before_they_are_decoded():
    header = halves()[:16] + (9000).to_bytes(4) * 2 + halves()[24:]
    with pytest.raises(LimitError, match="image_pixels"):
        paint("<img src=i width=10>", header, limits=Limits(image_pixels=10_000))


def test_an_image_can_be_had_without_what_covers_it():
    cover = "<p style='position: fixed; inset: 0; margin: 0; background: blue'>"
    page = render_body(SVG.format(SQUARE.format("fill=red")) + cover)
    assert page.paint_image(page.select("svg")[0]).getcolors() == [(400, (*RED, 255))]
    assert page.paint_image(page.select("p")[0]) is None


def test_an_svg_image_is_scaled():
    assert paint("<img src=i width=40>", SVG.format(SQUARE.format('fill="red"')).encode()).getpixel((38, 38)) == RED


@pytest.mark.parametrize(
    "html",
    [
        "<p style='margin: 0; color: red'>" + SVG.format(SQUARE.format("fill=currentcolor")),
        "<style>body { --ink: red; fill: var(--ink) }</style>" + SVG.format(SQUARE.format("")),
        "<style>rect { fill: red !important }</style>" + SVG.format(SQUARE.format("style='fill: blue'")),
        SVG.format("<use xlink:href='#s' fill='red'/>") + f"<svg><symbol id=s>{SQUARE.format('')}</symbol></svg>",
        SVG.format(
            f"<defs>{SQUARE.format('id=r')}</defs><clipPath id=c><use href='#r'/></clipPath>"
            + SQUARE.format("fill=red clip-path=url(#c)")
        ),
    ],
)
def test_inline_svg_takes_styles_and_symbols_from_the_page(html):
    assert paint(html).getpixel((10, 10)) == RED


def test_svg_shows_embedded_bitmaps_but_reads_no_file(tmp_path):
    def drawing(reference):
        return SVG.format(f'<image href="{reference}" width="20" height="20"/>')

    file = tmp_path / "private.png"
    file.write_bytes(halves())
    assert paint(drawing("data:image/png;base64," + base64.b64encode(halves()).decode())).getpixel((3, 10)) == RED
    nested = "data:image/svg+xml;base64," + base64.b64encode(drawing(file).encode()).decode()
    filtered = SVG.format(f'<filter id="f"><feImage href="{file}"/></filter>' + SQUARE.format('filter="url(#f)"'))
    for markup in (drawing(file), drawing(file.as_uri()), drawing(nested), filtered):
        for image in (paint(markup), paint("<img src=i>", markup.encode())):
            assert RED not in {color for _, color in image.getcolors()}


@pytest.mark.parametrize(
    ("link", "property_name"),
    [
        ('<mask id="n{0}"><rect width="9" height="9" mask="url(#n{1})"/></mask>', "mask"),
        ('<mask id="n{0}"><use href="#p{0}"/></mask><path id="p{0}" mask="url(#n{1})" d="M0 0H9V9"/>', "mask"),
        ('<clipPath id="n{0}" clip-path="url(#n{1})"><rect width="9" height="9"/></clipPath>', "clip-path"),
        ('<linearGradient id="n{0}" href="#n{1}"/>', "fill"),
        ('<pattern id="n{0}" width="1e5" height="1e5"><rect width="9" height="9"/></pattern>', "fill"),
    ],
)
def test_svg_with_a_ring_of_references_is_drawn(link, property_name):
    ring = "".join(link.format(index, index % 4 + 1) for index in range(5))
    markup = SVG.format(ring + SQUARE.format(f'{property_name}="url(#n0)"') + SQUARE.format('fill="red"'))
    assert paint(markup).getpixel((10, 10)) == RED
