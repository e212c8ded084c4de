"""The placement algorithm (§8.5).

It is written for `grid-auto-flow: row`. For `column`, the caller exchanges the axes.
"""

from bisect import bisect_left, bisect_right

from layoutlite.layout.grid.lines import Span


class Occupancy:
    """The cells that are taken, at a cost that does not depend on how many they are.

    Rows that are alike form a band. A band lists the lines at which its columns turn from free to taken and back.
    """

    def __init__(self, first_row: int) -> None:
        self._starts = [first_row]
        self._bands: list[list[int]] = [[]]

    def take(self, row: Span, column: Span) -> None:
        for index in range(self._split(row.start), self._split(row.end)):
            edges = self._bands[index]
            low, high = bisect_left(edges, column.start), bisect_right(edges, column.end)
            edges[low:high] = ([] if low % 2 else [column.start]) + ([] if high % 2 else [column.end])

    def free_column(self, row: int, height: int, column: int, width: int) -> int:
        """The first column from this one on at which an area of this size is free."""
        first, last = bisect_right(self._starts, row) - 1, bisect_left(self._starts, row + height)
        index = first
        while index < last:
            edges = self._bands[index]
            at = bisect_right(edges, column)
            if at % 2 or (at < len(edges) and edges[at] < column + width):
                column, index = edges[at | 1], first
            else:
                index += 1
        return column

    def next_band(self, row: int) -> int:
        """The first row below this one, which has taken cells at or under it, that could have more room."""
        return self._starts[bisect_right(self._starts, row)]

    def _split(self, row: int) -> int:
        """Make a band start at a row, and return its index."""
        index = bisect_left(self._starts, row)
        if index == len(self._starts) or self._starts[index] != row:
            self._starts.insert(index, row)
            self._bands.insert(index, self._bands[index - 1].copy())
        return index


class Placer:
    def __init__(self, first_row: int, first_column: int, last_column: int) -> None:
        self._taken = Occupancy(first_row)
        self._first_row = first_row
        self._first_column = first_column
        self._last_column = last_column

    def place_definite(self, areas: list[tuple[Span, Span]]) -> None:
        for row, column in areas:
            if row.definite and column.definite:
                self._taken.take(row, column)

    def place_in_given_rows(self, areas: list[tuple[Span, Span]], dense: bool) -> None:
        cursors: dict[int, int] = {}
        for row, column in areas:
            if row.definite and not column.definite:
                cursor = cursors.get(row.start, self._first_column)
                column.move_to(self._taken.free_column(row.start, row.end - row.start, cursor, column.end))
                self._taken.take(row, column)
                self._last_column = max(self._last_column, column.end)
                if not dense:
                    cursors[row.start] = column.end

    def place_sparsely(self, areas: list[tuple[Span, Span]]) -> None:
        at_row, at_column = self._first_row, self._first_column
        for row, column in areas:
            if not row.definite:
                self._place(
                    row, column, at_row + 1 if column.definite and column.start < at_column else at_row, at_column
                )
                at_row, at_column = row.start, column.end

    def place_densely(self, areas: list[tuple[Span, Span]]) -> None:
        # Cells are never freed, so each search can go on from where the last one for the same shape ended.
        cursors: dict[tuple[int, int, int, bool], int] = {}
        for row, column in areas:
            if not row.definite:
                shape = row.end, column.start, column.end, column.definite
                self._place(row, column, cursors.get(shape, self._first_row), self._first_column)
                cursors[shape] = row.start

    def _place(self, row: Span, column: Span, at_row: int, at_column: int) -> None:
        """Take the first free area from a cursor on."""
        height, width = row.end, column.end - column.start
        first, last = self._first_column, self._last_column - width
        if column.definite:
            first = last = at_column = column.start
        while (found := self._taken.free_column(at_row, height, at_column, width)) > last:
            at_row = self._taken.next_band(at_row) if at_column == first else at_row + 1
            at_column = first
        row.move_to(at_row)
        column.move_to(found)
        self._taken.take(row, column)


def place_items(areas: list[tuple[Span, Span]], explicit_columns: int, dense: bool) -> None:
    """Move every row span and column span that is not definite."""
    first_row = first_column = 0
    last_column = explicit_columns
    widest = 1
    simple = True
    for row, column in areas:
        first_row = min(first_row, row.start)
        if column.definite:
            first_column, last_column = min(first_column, column.start), max(last_column, column.end)
        else:
            widest = max(widest, column.end)
        simple = simple and not row.definite and not column.definite and row.end == 1 and column.end == 1
    last_column = max(last_column, first_column + widest)
    if simple:
        for index, (row, column) in enumerate(areas):
            row.move_to(index // last_column)
            column.move_to(index % last_column)
    elif not all(row.definite and column.definite for row, column in areas):
        placer = Placer(first_row, first_column, last_column)
        placer.place_definite(areas)
        placer.place_in_given_rows(areas, dense)
        if dense:
            placer.place_densely(areas)
        else:
            placer.place_sparsely(areas)
