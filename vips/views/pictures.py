"""Blocks drawn over the picture of their page, and cut out of it."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from layoutlite import Picture, Rect
from vips.block import Block

Rgb = tuple[int, int, int]

_RED: Final = (198, 40, 40)
_GREEN: Final = (0, 121, 76)
_BLUE: Final = (21, 88, 214)
_ORANGE: Final = (184, 88, 0)
_PURPLE: Final = (136, 48, 168)
_SLATE: Final = (69, 90, 100)
_BY_DEPTH: Final = (_SLATE, _BLUE, _ORANGE, _GREEN, _PURPLE, _RED)
_BY_NAME: Final = {
    **{"navigation": _RED, "information": _GREEN, "interaction": _BLUE},
    **{"header": _PURPLE, "left": _ORANGE, "main": _GREEN, "right": _BLUE, "footer": _SLATE},
}
"""All are dark enough to carry white text."""

_TINT: Final = 30
_MARGIN: Final = 5
"""Between a block and its outline, which would otherwise touch the text."""
_LABEL_HEIGHT: Final = 16
_LEGEND_ROW: Final = 28
_LEAST_WIDTH: Final = 240


class _Kind(NamedTuple):
    rank: int
    name: str
    color: Rgb


class _Mark(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    label: str
    kind: _Kind


def picture(block: Block, color_by: str = "depth", scale: float = 1.0) -> Picture:
    """The leaves of a block over its part of the page, below a legend. Each label says in words what its colour means.

    :param color_by: "depth", "region" or "role".
    """
    if color_by not in ("depth", "region", "role"):
        raise ValueError(f'color_by must be "depth", "region" or "role", not {color_by!r}')
    x, y, width, height = block.rect
    room = _LABEL_HEIGHT + _MARGIN
    region = None if block.parent is None else Rect(x - room, y - room, width + 2 * room, height + 2 * room)
    page = block.page.picture(region, scale)
    origin = (0.0, 0.0) if region is None else (region.x, region.y)
    marks = [_mark(leaf, _kind(leaf, color_by), origin, scale) for leaf in block.leaves()]
    legend = _legend(Counter(mark.kind for mark in marks), max(page.size[0], _LEAST_WIDTH))
    return page._replace(size=(legend.width, legend.height + page.size[1]), rows=partial(_rows, legend, page, marks))


def save_crops(block: Block, folder: str | os.PathLike[str], scale: float = 1.0) -> None:
    """Write the picture of a block, and of each block in it, as `<id>.png`."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for inner in block.walk():
        inner.page.picture(inner.rect, scale).save(Path(folder, f"{inner.id}.png"))


def _kind(block: Block, color_by: str) -> _Kind:
    if color_by == "depth":
        depth = 0 if block.parent is None else block.id.count("_") + 1
        return _Kind(depth, f"depth {depth}", _BY_DEPTH[depth % len(_BY_DEPTH)])
    name = block.role if color_by == "role" else block.region
    return _Kind(list(_BY_NAME).index(name), name, _BY_NAME[name])


def _mark(block: Block, kind: _Kind, origin: tuple[float, float], scale: float) -> _Mark:
    rect = block.rect.moved(-origin[0], -origin[1])
    left, top, right, bottom = [round(edge * scale) for edge in (rect.left, rect.top, rect.right, rect.bottom)]
    return _Mark(left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN, f"{block.id} {kind.name}", kind)


def _rows(legend: Image.Image, page: Picture, marks: list[_Mark], top: int, bottom: int) -> Image.Image:
    strip = Image.new("RGB", (legend.width, bottom - top), "white")
    start, end = top - legend.height, bottom - legend.height
    if end > 0:
        strip.paste(page.rows(max(start, 0), end), (0, max(-start, 0)))
    pen = ImageDraw.Draw(strip, "RGBA")
    near = [mark for mark in marks if mark.top - _LABEL_HEIGHT < end and start <= mark.bottom + _LABEL_HEIGHT]
    for mark in near:
        _outline(pen, mark._replace(bottom=min(mark.bottom, page.size[1] - 1)), start, strip.size)
    for mark in near:
        width = _label_width(mark.label)
        x, y = max(min(mark.right + 1, strip.width) - width, 0), max(mark.top - _LABEL_HEIGHT + 2, 0)
        _label(pen, mark.label, x, y - start, mark.kind.color)
    strip.paste(legend, (0, -top))
    return strip


def _outline(pen: ImageDraw.ImageDraw, mark: _Mark, start: int, size: tuple[int, int]) -> None:
    """A white rim keeps it apart from a page of the same colour."""
    left, right = max(mark.left, 0), min(mark.right, size[0] - 1)
    top, bottom = max(max(mark.top, 0) - start, -_MARGIN), min(mark.bottom - start, size[1] + _MARGIN)
    if left <= right and top <= bottom:
        pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), (*mark.kind.color, _TINT), "white")
        pen.rectangle((left, top, right, bottom), None, mark.kind.color, 2)


def _label(pen: ImageDraw.ImageDraw, text: str, x: int, y: int, color: Rgb) -> None:
    pen.rectangle((x, y, x + _label_width(text) - 1, y + _LABEL_HEIGHT - 1), color)
    pen.text((x + 4, y + 1), text, "white", _font())


def _label_width(text: str) -> int:
    return round(_font().getlength(text)) + 8


def _legend(counts: Counter[_Kind], width: int) -> Image.Image:
    entries = list(_legend_entries(counts, width))
    legend = Image.new("RGB", (width, entries[-1][2] + _LEGEND_ROW), (245, 245, 245))
    pen = ImageDraw.Draw(legend)
    for text, x, y, color in entries:
        _label(pen, text, x, y + (_LEGEND_ROW - _LABEL_HEIGHT) // 2, color)
    pen.line((0, legend.height - 1, width, legend.height - 1), _SLATE)
    return legend


def _legend_entries(counts: Counter[_Kind], width: int) -> Iterator[tuple[str, int, int, Rgb]]:
    gap = x = 8
    y = 0
    for kind, count in sorted(counts.items()):
        text = f"{kind.name}: {count} block{'s' * (count > 1)}"
        if x > gap and x + _label_width(text) > width:
            x, y = gap, y + _LEGEND_ROW
        yield text, x, y, kind.color
        x += _label_width(text) + gap


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that none of the system's is needed."""
    return ImageFont.load_default(12)
