import io
import random

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

import layoutlite
from layoutlite.cli import main
from tests.support import CORPUS, render_body

GAZETTE = CORPUS / "pages" / "gazette.html"


@pytest.fixture(scope="module")
def page():
    return layoutlite.render_file(GAZETTE)


@pytest.mark.parametrize("scale", [0.5, 1, 2])
def test_a_region_is_that_part_of_a_larger_picture(page, scale):
    whole = page.paint((0, 0, 1000, 400), scale).crop([edge * scale for edge in (300, 170, 950, 300)])
    difference = ImageChops.difference(page.paint((300, 170, 650, 130), scale), whole)
    assert max(high for _, high in difference.getextrema()) <= 2


def test_a_tall_page_is_written_in_strips():
    page = render_body("<div style='height: 60000px; border-bottom: 1px solid red'></div>", viewport=(100, 100))
    picture, heights = page.picture(), []

    def rows(top, bottom):
        heights.append(bottom - top)
        return picture.rows(top, bottom)

    image = Image.open(io.BytesIO(picture._replace(rows=rows).png()))
    assert (image.size, image.getpixel((50, 60000))) == ((100, 60001), (255, 0, 0))
    assert max(heights) <= 20000


def test_a_picture_past_the_limits_is_refused():
    page = render_body("<div style='height: 1e9px; background: red'></div>")
    with pytest.raises(layoutlite.LimitError, match="image_pixels"):
        page.paint()
    with pytest.raises(layoutlite.LimitError, match="picture_pixels"):
        page.picture().png()
    assert page.paint((0, 30_000_000, 2, 2)).getcolors() == [(4, (255, 0, 0))]


def test_a_page_shows_itself_in_a_notebook(page):
    assert Image.open(io.BytesIO(page._repr_png_())).tobytes() == page.paint().tobytes()


def test_the_command_writes_a_png(page, tmp_path):
    arguments = ["paint", str(GAZETTE), "-o", str(tmp_path / "page.png"), "--region", "0", "0", "400", "100"]
    assert CliRunner().invoke(main, [*arguments, "--scale", "2"]).exit_code == 0
    assert Image.open(tmp_path / "page.png").tobytes() == page.paint((0, 0, 400, 100), 2).tobytes()


@pytest.mark.parametrize("options", ["--scale 0", "--scale nan", "--region 0 0 -1 5", "--region 0 0 inf 5"])
def test_the_command_refuses_what_is_no_picture(options, tmp_path):
    result = CliRunner().invoke(main, ["paint", str(GAZETTE), "-o", str(tmp_path / "page.png"), *options.split()])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])


EXTREMES = ["0", "0.01", "1", "7", "60", "5000", "1e9", "-3", "-1e9"]
DECLARATIONS = """width:#px height:#px margin:#px padding:#px font-size:#px letter-spacing:#px border-radius:#px/#%
    border:#px_dashed border:#px_groove_red border-left:#px_double_blue box-shadow:#px_#px_#px_#px_red
    box-shadow:inset_#px_0_#px text-shadow:#px_#px_#px scale:#_# rotate:#deg translate:#px opacity:.5 zoom:#
    transform:matrix(#,#,#,#,#,#) filter:blur(#px)_brightness(#) overflow:hidden text-overflow:ellipsis
    background:linear-gradient(#deg,red_#px,blue_#%)_#px_#px/#px_#px background:repeating-radial-gradient(red,blue_#px)
    background:conic-gradient(red,blue)_0_0/#%_round mask:linear-gradient(red,blue) clip-path:inset(#px)
    position:absolute display:inline display:table display:list-item object-fit:cover text-decoration:underline"""
TAGS = ["div", "fieldset><legend", "input type=range", "textarea", "select", "svg><circle r=9 /></svg", "img src=x"]


def extreme_page(seed):
    rng = random.Random(seed)

    def element():
        style = ";".join(rng.sample(DECLARATIONS.split(), 5)).replace("_", " ")
        style = "".join(rng.choice(EXTREMES) if character == "#" else character for character in style)
        name, end, rest = rng.choice(TAGS).partition(">")
        return f"<{name} style='{style}'{end}{rest}>text"

    return "".join(element() for _ in range(4))


@pytest.mark.parametrize("seed", range(40))
def test_extreme_values_are_painted(seed):
    assert render_body(extreme_page(seed)).paint((0, 0, 120, 80)).size == (120, 80)
