import io

import pytest
from click.testing import CliRunner
from PIL import Image

import layoutlite
import vips
from tests.support import CORPUS, render_body
from vips.cli import main

GAZETTE = CORPUS / "pages" / "gazette.html"


@pytest.fixture(scope="module")
def root():
    return vips.segment(layoutlite.render_file(GAZETTE))


def test_roles_are_red_green_and_blue(root):
    image = vips.picture(root, "role").image()
    legend = image.height - root.page.paint().height
    strongest = {}
    for leaf in root.leaves():
        outline = image.getpixel((max(round(leaf.rect.x) - 5, 0), round(leaf.rect.center[1]) + legend))
        strongest.setdefault(leaf.role, set()).add(outline.index(max(outline)))
    assert strongest == {"navigation": {0}, "information": {1}, "interaction": {2}}


def test_strips_of_the_picture_fit_together(root):
    picture = vips.picture(root, "region")
    whole = picture.image()
    for top, bottom in [(0, 10), (10, 100), (100, 400)]:
        assert picture.rows(top, bottom) == whole.crop((0, top, whole.width, bottom))


def test_a_block_shows_its_own_part_in_a_notebook(root):
    leaf = min(root.leaves(), key=lambda block: block.rect.width)
    assert leaf.rect.width < Image.open(io.BytesIO(leaf._repr_png_())).width < leaf.rect.width + 60


def test_an_empty_page_has_a_picture():
    assert vips.picture(vips.segment(render_body("", viewport=(300, 50)))).image().width == 300


def test_an_unknown_colouring_is_refused(root):
    with pytest.raises(ValueError, match="color_by"):
        vips.picture(root, "size")


def test_the_command_writes_the_picture_and_the_crops(root, tmp_path):
    options = ["--picture", str(tmp_path / "blocks.png"), "--crops", str(tmp_path / "crops")]
    assert CliRunner().invoke(main, ["segment", str(GAZETTE), *options]).exit_code == 0
    assert Image.open(tmp_path / "blocks.png").size == vips.picture(root).size
    sizes = {path.stem: Image.open(path).size for path in (tmp_path / "crops").iterdir()}
    assert sizes == {block.id: pytest.approx(block.rect[2:], abs=1) for block in root.walk()}
