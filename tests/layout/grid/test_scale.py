"""Work does not grow with line numbers, and grows linearly with items and depth."""

import pytest

from layoutlite.layout import engine
from layoutlite.layout.grid.placement import Occupancy
from layoutlite.layout.grid.tracks import Tracks
from tests.support import rects

PIXEL_GRID = "display: grid; grid-auto-rows: 1px; grid-auto-columns: 1px"


def test_lines_and_spans_stop_at_ten_million():
    html = f'<div style="{PIXEL_GRID}"><i style="grid-row: 99999999"></i><i style="grid-column: span 99999999"></i>'
    assert rects(html, "i") == [(0, 9_999_999, 1, 1), (0, 0, 10_000_000, 1)]


def test_negative_lines_count_towards_the_limit():
    html = f'<div style="{PIXEL_GRID}"><i style="grid-row: -99999999"></i><i style="grid-row: 5"></i>'
    assert [rect.y for rect in rects(html, "i")] == [0, 9_999_999]


def test_automatic_placement_jumps_over_a_huge_item():
    html = f'<div style="{PIXEL_GRID}"><i style="grid-area: 1 / 1 / 5000001 / 5000001"></i><b></b>'
    assert rects(html, "b") == [(0, 5_000_000, 1, 1)]


def test_millions_of_repetitions():
    style = "display: grid; width: 8000000px; grid-template-columns: repeat(auto-fill, 1px 3px)"
    assert rects(f'<div style="{style}"><i style="grid-column: -2"></i>', "i") == [(7_999_997, 0, 3, 0)]


def test_dense_placement_does_not_search_from_the_top_each_time(count_calls):
    searches = count_calls(Occupancy, "free_column")
    items = '<i style="grid-column: span 2"></i>' * 300
    assert rects(f'<div style="{PIXEL_GRID}; grid: auto-flow dense 1px / 1px 1px 1px">{items}', "i")[-1].y == 299
    assert len(searches) <= 2 * 300


def test_a_stretched_block_is_laid_out_once(count_calls):
    layouts = count_calls(engine, "layout_block")
    html = '<div style="display: grid; grid-auto-flow: column"><p>a</p><p>b<br>c</p></div>'
    short, tall = rects(html, "p")
    assert short.height == tall.height
    assert len(layouts) == 3  # the root and each item


def test_nested_grids_of_full_height_are_laid_out_once_each(count_calls):
    layouts = count_calls(engine, "layout_grid")
    assert rects('<div style="display: grid; height: 100%; padding: 1px">' * 40 + "a", "div")[0].height == 18 + 2 * 40
    assert len(layouts) == 40


@pytest.mark.parametrize(
    "style",
    [
        "",
        "align-items: baseline",
        "grid-template-columns: subgrid",
        "grid-template-columns: subgrid; align-items: baseline",
        "grid-template-rows: subgrid",
        "grid-template: subgrid / subgrid",
    ],
)
def test_nested_grids_are_sized_a_few_times_each(count_calls, style):
    sizings = count_calls(Tracks, "align")
    depth = 40
    levels = "".join(f'<div><i style="height: {10 * (depth - level)}px"></i>' for level in range(depth))
    css = f"div {{ display: grid; {style} }} body > div {{ grid-template: auto / auto }} div, i {{ grid-area: 1 / 1 }}"
    assert rects(f"<style>{css}</style>{levels}", "div")[0].height >= 10 * depth
    assert len(sizings) <= 10 * depth
