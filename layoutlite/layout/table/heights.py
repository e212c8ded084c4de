"""Sharing the heights of spanning cells, sections and the table between rows (css-tables §3.10.3)."""

from layoutlite.boxes.table_parts import Section, percentage, pixels
from layoutlite.geometry import snap
from layoutlite.layout.table.rows import MeasuredRow
from layoutlite.layout.table.shares import grow, shares


class MeasuredSection:
    __slots__ = ("section", "rows", "height", "percent", "constrained")

    def __init__(self, section: Section, rows: list[MeasuredRow], spacing: float) -> None:
        self.section = section
        self.rows = rows
        _fit_spanning_cells(rows, spacing)
        self.height = _total_height(rows, spacing)
        length = section.box.style.height
        self.percent = percentage(length)
        specified = pixels(length)
        self.constrained = specified is not None
        if specified is not None:
            self.grow_to(specified)

    def grow_to(self, height: float) -> None:
        excess = height - self.height
        if excess <= 0:
            return
        self.height = height
        if self.rows:
            excess -= _grant_percentages(self.rows, height, excess)
            _grow_rows(_section_takers(self.rows), excess)


def grid_height(sections: list[MeasuredSection], spacing: float) -> float:
    height = spacing if sections else 0.0
    for section in sections:
        height += _total_height(section.rows, spacing) + spacing if section.rows else section.height
    return height


def collapsed_height(sections: list[MeasuredSection], spacing: float) -> float:
    """How much of the table's own height the rows under `visibility: collapse` take away with them."""
    rows = [row for section in sections for row in section.rows]
    return sum([row.height + (spacing if len(rows) > 1 else 0.0) for row in rows if row.collapsed])


def grow_sections(sections: list[MeasuredSection], table_height: float, spacing: float) -> None:
    """Percentages are served first. The rest goes to bodies before other sections, and to `auto` before pixels."""
    height = table_height - spacing * (len(sections) + 1)
    heights = [section.height for section in sections]
    excess = height - sum(heights)
    if excess <= 0 or not sections:
        return
    percent = [index for index, section in enumerate(sections) if section.percent is not None]
    wishes = [_shortfall(heights[index], sections[index].percent, height) for index in percent]
    granted = min(sum(wishes), excess)
    if granted:
        grow(heights, percent, granted, wishes)
    ranks = [(not section.section.is_body, section.percent is not None, section.constrained) for section in sections]
    best = min(ranks)
    takers = [index for index, rank in enumerate(ranks) if rank == best]
    grow(heights, takers, excess - granted, [heights[index] for index in takers])
    for section, grown in zip(sections, heights, strict=True):
        section.grow_to(grown)


def _total_height(rows: list[MeasuredRow], spacing: float) -> float:
    return sum([row.height for row in rows]) + spacing * (len(rows) - 1) if rows else 0.0


def _fit_spanning_cells(rows: list[MeasuredRow], spacing: float) -> None:
    """Inner spans go before those around them, upper before lower, and of equal ones the taller first."""
    spans = [
        (start + cell.cell.rowspan, -start, -max(cell.height, cell.specified_height or 0.0))
        for start, row in enumerate(rows)
        if row.starts_span
        for cell in row.cells
        if cell.cell.rowspan > 1
    ]
    for end, negative_start, negative_height in sorted(spans):
        spanned = rows[-negative_start:end]
        excess = -negative_height - _total_height(spanned, spacing)
        if excess > 0:
            _grow_spanned_rows(spanned, excess)


def _grow_spanned_rows(rows: list[MeasuredRow], excess: float) -> None:
    starters = [row for row in rows[1:] if row.starts_span]
    if starters:
        for row, part in zip(starters, shares(excess, [0.0] * len(starters)), strict=True):
            row.height += part
        return
    filled = [row for row in rows if row.height]
    # A percentage has nothing to refer to yet.
    free = [row for row in filled if not row.constrained or row.percent is not None]
    _grow_rows(free or filled or rows[-1:], excess)


def _section_takers(rows: list[MeasuredRow]) -> list[MeasuredRow]:
    """Rows without a height of their own are preferred, and among those the ones with content."""
    free = [row for row in rows if not row.constrained]
    return [row for row in free if row.height] or free or [row for row in rows if not row.height] or rows


def _grant_percentages(rows: list[MeasuredRow], basis: float, excess: float) -> float:
    """Grow rows towards their percentages, and return how much of the excess that took."""
    short = [row for row in rows if _shortfall(row.height, row.percent, basis)]
    if not short:
        return 0.0
    wishes = [_shortfall(row.height, row.percent, basis) for row in short]
    granted = min(sum(wishes), excess)
    for row, part in zip(short, shares(granted, wishes), strict=True):
        row.height += part
    return granted


def _shortfall(height: float, percent: float | None, basis: float) -> float:
    return 0.0 if percent is None else max(snap(percent * basis / 100) - height, 0.0)


def _grow_rows(rows: list[MeasuredRow], excess: float) -> None:
    for row, part in zip(rows, shares(excess, [row.height for row in rows]), strict=True):
        row.height += part
