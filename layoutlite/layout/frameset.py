"""Framesets, which share out whole pixels as Chromium does (HTML §15.6)."""

from layoutlite.boxes.frameset import Dimension, Frameset
from layoutlite.layout.context import Constraints, Context, Frame
from layoutlite.layout.fragments import BoxFragment, Placed


def layout_frameset(context: Context, box: Frameset, frame: Frame) -> BoxFragment:
    """The outermost frameset fills the viewport, and any other its cell, whatever their styles say."""
    parent = box.element and box.element.parent
    if parent is not None and parent.tag == "frameset":
        width, height = frame.width, (frame.inner_height or 0.0) + frame.edges.inset.vertical
    else:
        width, height = context.viewport
    columns = _tracks(box.columns, int(width), box.border)
    rows = _tracks(box.rows, int(height), box.border)
    children: list[Placed] = []
    for index, child in enumerate(box.children):
        row, column = divmod(index, len(columns))
        x, cell_width = columns[column] if row < len(rows) else (0.0, 0.0)
        y, cell_height = rows[row] if row < len(rows) else (0.0, 0.0)
        space = Constraints(cell_width, cell_height, width=cell_width, height=cell_height)
        children.append(Placed(x, y, context.layout(child, space)))
    return BoxFragment(box, float(width), float(height), frame.edges, children)


def _tracks(dimensions: list[Dimension], length: int, border: int) -> list[tuple[float, float]]:
    """The start and the size of each row or column."""
    tracks: list[tuple[float, float]] = []
    start = 0
    for size in _share_out(dimensions, max(length - border * (len(dimensions) - 1), 0)):
        tracks.append((float(start), float(size)))
        start += size + border
    return tracks


def _share_out(dimensions: list[Dimension], length: int) -> list[int]:
    """Pixels are served first, then percentages, and `*` takes the rest."""
    sizes = [int(value * length / 100 if unit == "%" else value) for value, unit in dimensions]
    fixed, percent, relative = [
        [index for index, dimension in enumerate(dimensions) if dimension.unit == unit] for unit in ("", "%", "*")
    ]
    room = length
    for group in (fixed, percent):
        if _total(sizes, group) > room:
            _scale(sizes, group, room)
        room -= _total(sizes, group)
    if relative:
        for index in relative:
            sizes[index] = max(sizes[index], 1)
        _scale(sizes, relative, room)
        sizes[relative[-1]] += length - sum(sizes)
        return sizes
    growing = percent if _total(sizes, percent) else fixed
    if _total(sizes, growing):
        _scale(sizes, growing, _total(sizes, growing) + room)
    each = (length - sum(sizes)) // len(percent or fixed)
    for index in percent or fixed:
        sizes[index] += each
    sizes[-1] += length - sum(sizes)
    return sizes


def _total(sizes: list[int], group: list[int]) -> int:
    return sum([sizes[index] for index in group])


def _scale(sizes: list[int], group: list[int], target: int) -> None:
    total = _total(sizes, group)
    for index in group:
        sizes[index] = sizes[index] * target // total
