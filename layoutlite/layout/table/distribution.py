"""Sharing a table's width between its columns (css-tables §3.9.3)."""

from layoutlite.geometry import snap
from layoutlite.layout.table.measures import Measure
from layoutlite.layout.table.shares import grow


def distribute_automatic(columns: list[Measure], width: float, widens_constrained: bool) -> list[float]:
    """Columns start at their minimum. Percentage, then pixel, then automatic columns grow to what they ask for."""
    if len(columns) == 1 and (widens_constrained or not columns[0].constrained):
        return [max(width, columns[0].minimum)]
    sizes = [column.minimum for column in columns]
    free = width - sum(sizes)
    if free <= 0:
        return sizes
    percent: list[int] = []
    constrained: list[int] = []
    automatic: list[int] = []
    for index, column in enumerate(columns):
        (percent if column.percent is not None else constrained if column.constrained else automatic).append(index)

    for kind in (percent, constrained, automatic):
        wishes = [_wanted(columns[index], width) - sizes[index] for index in kind]
        if sum(wishes) >= free:
            grow(sizes, kind, free, wishes)
            return sizes
        for index, wish in zip(kind, wishes, strict=True):  # negative where a span has raised only the minimum so far
            sizes[index] += wish
            free -= wish

    # §3.9.3.2: the excess goes to the automatic columns, else to the pixel columns, else to the percentage columns.
    takers = automatic or (constrained if widens_constrained else [])
    if takers:
        grow(sizes, takers, free, [columns[index].maximum for index in takers])
    elif percent:
        grow(sizes, percent, free, [columns[index].percent or 0.0 for index in percent])
    return sizes


def _wanted(column: Measure, width: float) -> float:
    return column.maximum if column.percent is None else column.percent_of(width)


def distribute_fixed(columns: list[Measure], width: float) -> list[float]:
    """Pixel columns are served first, then percentage columns. The others share the rest equally."""
    percent: list[int] = []
    constrained: list[int] = []
    automatic: list[int] = []
    sizes = [0.0] * len(columns)
    for index, column in enumerate(columns):
        if column.percent is not None:
            percent.append(index)
            sizes[index] = column.percent_of(width)
        elif not column.constrained:
            automatic.append(index)
        elif column.maximum:
            constrained.append(index)
            sizes[index] = column.maximum

    in_percent = sum(sizes[index] for index in percent)
    in_pixels = sum(sizes[index] for index in constrained)
    room = max(width - in_percent, 0.0)
    if constrained and (in_pixels > width or (in_pixels < room and not automatic)):
        in_pixels = _scale(sizes, constrained, in_pixels, room)
    room = max(width - in_pixels, 0.0)
    if percent and (in_percent > room or not automatic):
        in_percent = _scale(sizes, percent, in_percent, room)
    # Columns of no width grow only if there are no others.
    takers = automatic or percent[-1:] or constrained[-1:] or list(range(len(columns)))
    grow(sizes, takers, max(width - in_pixels - in_percent, 0.0), [0.0] * len(takers))
    return sizes


def _scale(sizes: list[float], indexes: list[int], total: float, target: float) -> float:
    """Scale some sizes from their total to another, and return what they then add up to."""
    for index in indexes:
        sizes[index] = snap(sizes[index] * target / total if total else target / len(indexes))
    return sum(sizes[index] for index in indexes)
