"""What the corpus cannot show of columns: the parts of a box, and the bounds on their number."""

import pytest

from layoutlite.geometry import Rect
from layoutlite.layout.columns.balance import MAX_COLUMNS
from tests.support import render_body

COLUMNS = '<div style="columns: 2; width: 210px; column-gap: 10px; line-height: 20px">'


def test_a_cut_box_has_a_rectangle_in_each_column():
    (block,) = render_body(COLUMNS + "<section>a<br>b<br>c<br>d</section>").select("section")
    assert list(block.rects) == [Rect(0, 0, 100, 40), Rect(110, 0, 100, 40)]
    assert block.rect == Rect(0, 0, 210, 40)


def test_a_positioned_box_in_a_relative_inline_goes_to_its_column():
    inline = '<span style="position: relative">d<i style="position: absolute">e</i></span>'
    (box,) = render_body(COLUMNS + "a<br>b<br>c<br>" + inline).select("i")
    assert box.rect.x > 110
    assert box.rect.y == 20


@pytest.mark.parametrize("height", ["auto", "0", "30px"])
def test_every_line_is_in_exactly_one_column(height):
    blocks = '<div style="padding: 3px; height: 25px"><b>a</b><br><b>b</b><p style="float: left"><b>c</b></p></div>' * 9
    page = render_body(f'<div style="columns: 3; height: {height}">{blocks}')
    assert [len(node.rects) for node in page.select("b")] == [1] * 27


def test_a_huge_box_makes_a_bounded_number_of_columns():
    (block,) = render_body('<div style="columns: 2; height: 1px"><p style="height: 1e7px">').select("p")
    assert 1 < len(block.rects) <= MAX_COLUMNS
