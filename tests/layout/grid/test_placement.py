import itertools

from hypothesis import given
from hypothesis import strategies as st

from layoutlite.layout.grid.lines import Span
from layoutlite.layout.grid.placement import place_items

spans = st.tuples(st.none() | st.integers(-2, 4), st.integers(1, 3))


def cell_by_cell(requests, explicit_columns, dense):
    """§8.5 as it is written. A request is a row and a column, each a start (or None) and a length."""
    taken, placed = set(), {}

    def take(index, row, column):
        (_, height), (_, width) = requests[index]
        cells = set(itertools.product(range(row, row + height), range(column, column + width)))
        overlaps = bool(cells & taken)
        if not overlaps or None not in (requests[index][0][0], requests[index][1][0]):
            taken.update(cells)
            placed[index] = row, column
        return not overlaps

    top = min([0, *(row for (row, _), _ in requests if row is not None)])
    left = min([0, *(column for _, (column, _) in requests if column is not None)])
    for index, ((row, _), (column, _)) in enumerate(requests):
        if row is not None and column is not None:
            take(index, row, column)
    cursors = {}
    for index, ((row, _), (column, width)) in enumerate(requests):
        if row is not None and column is None:
            start = left if dense else cursors.get(row, left)
            cursors[row] = next(x for x in itertools.count(start) if take(index, row, x)) + width
    ends = [(left if column is None else column) + width for _, (column, width) in requests]
    right = max(explicit_columns, *ends, *cursors.values(), *(x + 1 for _, x in taken))
    cursor = top, left
    for index, ((row, _), (column, width)) in enumerate(requests):
        if row is None:
            columns = range(left, right - width + 1) if column is None else [column]
            candidates = ((y, x) for y in itertools.count(top) for x in columns if dense or (y, x) >= cursor)
            y, x = next(cell for cell in candidates if take(index, *cell))
            cursor = y, x + width
    return [placed[index] for index in range(len(requests))]


@given(st.lists(st.tuples(spans, spans), min_size=1, max_size=10), st.integers(0, 4), st.booleans())
def test_placement_agrees_with_a_search_of_every_cell(requests, explicit_columns, dense):
    areas = [
        tuple(Span(start or 0, (start or 0) + length, start is not None) for start, length in request)
        for request in requests
    ]
    place_items(areas, explicit_columns, dense)
    assert [(row.start, column.start) for row, column in areas] == cell_by_cell(requests, explicit_columns, dense)
