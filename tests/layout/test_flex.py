"""What the corpus cannot show of flexbox: exact sums, and how much work it takes."""

import pytest

from layoutlite.layout.engine import Engine
from tests.support import rects, render_body


@pytest.fixture
def layouts(count_calls):
    """The boxes that were laid out, once for each time."""
    return count_calls(Engine, "_layout_in_mode")


def test_flexed_widths_add_up_exactly():
    items = rects('<div style="display: flex; width: 100px">' + '<p style="flex: 1"></p>' * 7, "p")
    assert [item.x for item in items[1:]] == [item.right for item in items[:-1]]
    assert items[-1].right == 100


def test_huge_factors_share_the_space_like_any_others():
    a, b = rects('<div style="display: flex; width: 100px"><p style="flex: 1e38"></p><p style="flex: 1e38"></p>', "p")
    assert a.width == b.width == 50


@pytest.mark.parametrize("flow", ["row wrap", "column"])
def test_an_item_that_only_gains_height_is_laid_out_once(layouts, flow):
    container = f'<div style="display: flex; flex-flow: {flow}; height: 200px">'
    (item,) = rects(container + '<p style="flex: 1; margin: 0">a</p>', "p")
    assert item.height == 200
    assert len(layouts) == len(set(layouts))


@pytest.mark.parametrize(
    "style", ["padding: 1px", "flex-direction: column; flex: 1", "flex-flow: column wrap", "height: 100%"]
)
def test_nesting_costs_linear_work(layouts, style):
    depth = 100
    render_body(f'<div style="display: flex; {style}">a' * depth)
    assert depth < len(layouts) <= 4 * depth
