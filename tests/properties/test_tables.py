"""The cells of a table tile it (CSS 2.1 §17.5)."""

from dataclasses import replace
from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from layoutlite.testing.strategies import tables
from tests.properties.boxes import content_box, near, overlap, render_content


def restyled(table, style):
    return replace(table, style=table.style | style)


@given(tables())
def test_without_spacing_cells_cover_the_table_body_exactly_once(table):
    (body,) = render_content(restyled(table, {"border-spacing": "0"})).children
    cells = [node.rect for node in body.walk() if node.tag == "td"]
    assert all(body.rect.contains(cell) for cell in cells)
    assert not any(overlap(one, other) for one, other in combinations(cells, 2))
    assert sum(cell.area for cell in cells) == approx(body.rect.area)


@given(tables(spans=False), st.integers(0, 10))
def test_the_spacing_parts_each_cell_from_its_neighbours_and_from_the_border(table, spacing):
    node = render_content(restyled(table, {"border-spacing": f"{spacing}px", "border-collapse": "separate"}))
    room = content_box(node)
    rows = [[cell.rect for cell in row.children] for row in node.children[0].children]
    for row in rows:
        assert [(cell.left, cell.right) for cell in row] == [(cell.left, cell.right) for cell in rows[0]]
        assert {(cell.top, cell.bottom) for cell in row} == {(row[0].top, row[0].bottom)}
    across = [(room.left, room.left), *[(cell.left, cell.right) for cell in rows[0]], (room.right, room.right)]
    down = [(room.top, room.top), *[(row[0].top, row[0].bottom) for row in rows], (room.bottom, room.bottom)]
    for (_, end), (start, _) in [*pairwise(across), *pairwise(down)]:
        assert start - end == near(spacing)
