"""Large and deep tables cost work in proportion to their size."""

import pytest

from layoutlite.layout.engine import Engine
from tests.support import rects


@pytest.fixture
def layouts(count_calls):
    """The boxes that the engine is asked to lay out, once for each request."""
    return count_calls(Engine, "layout")


def test_each_cell_of_a_long_table_is_laid_out_once(layouts):
    (table,) = rects("<table style='border-collapse: collapse'>" + "<tr><td>a<td>b" * 500, "table")
    assert table.height == 500 * 20
    assert len(layouts) <= 1000 + 5


def test_nested_tables_of_full_height_do_not_multiply_the_work(layouts):
    depth = 40
    nest = "<table style='height: 100%' cellspacing=0 cellpadding=0><td>" * depth
    tables = rects(f"<div style='height: 300px'>{nest}a", "table")
    assert [table.height for table in tables] == [300] * depth
    assert len(layouts) <= 6 * depth


def test_collapsed_borders_of_a_ragged_table_need_no_memory_for_its_empty_slots():
    cells = "<td colspan=1000 style='border: 2px solid'>" * 60
    (table,) = rects(f"<table style='border-collapse: collapse'><tr>{cells}" + "<tr>" * 5000, "table")
    assert table.width == 60 * 4 + 2


def test_huge_spans_are_clamped():
    first, below = rects("<table><tr><td colspan=999999 rowspan=999999>a<tr><td>b</table>", "td")
    assert below.x == first.right + 2
    assert below.bottom == first.bottom


def test_row_spans_stop_at_four_million_slots():
    cells = "<td colspan=1000 rowspan=0>a" * 5
    *spanning, last = rects(f"<table><tr>{cells}" + "<tr>" * 999, "td")
    assert [cell.height > 1000 for cell in spanning] == [True] * 4
    assert last.height == 20
