"""Text, from the glyphs that it was measured with, and the bullets of lists."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple

import uharfbuzz as hb
from PIL import Image

from layoutlite.boxes.tree import Bullet
from layoutlite.css.style import Style
from layoutlite.css.values import Color, Shadow
from layoutlite.geometry import Rect
from layoutlite.layout.fragments import TextFragment
from layoutlite.paint.borders import draw_triangle
from layoutlite.paint.canvas import Canvas, Pixels, grown
from layoutlite.paint.display import Item
from layoutlite.paint.effects import filtered
from layoutlite.paint.shapes import Shape
from layoutlite.text.font import GlyphRun
from layoutlite.text.packaged import file_of_family, packaged_face

_SLANT: Final = 0.25
_EMBOLDENING: Final = 1 / 28
_BOX_TINT: Final = 0.35
_LONGEST_CUT_TEXT: Final = 2000
_GLYPH_REACH: Final = 4.0
"""In em: how far from its origin a glyph is taken to have ink."""
_MEASURES_ONLY: Final = packaged_face(file_of_family("noto sans cjk jp", 400.0, False) or "")
"""The package has no outlines for Chinese, Japanese and Korean."""
_LARGEST_EM: Final = 100_000.0
"""In the picture's pixels. The rasteriser keeps coordinates in 32 bits."""


class Decoration(NamedTuple):
    line: str
    color: Color


def text_bounds(style: Style, rect: Rect) -> Rect:
    """With room for accents, slants and swashes."""
    return grown(rect, style.font_size)


def ellipsized(fragment: TextFragment, rect: Rect, line: Rect) -> tuple[TextFragment, Rect]:
    """`text-overflow: ellipsis`, for a text that runs over the end of its line."""
    font, text = fragment.item.style.font, fragment.text
    room = rect.right - line.x if fragment.rtl else line.right - rect.x
    if not 0 < room < rect.width - 1:
        return fragment, rect
    most = min(len(text), _LONGEST_CUT_TEXT)
    count = bisect_right(range(1, most), room, key=lambda count: font.width(text[:count] + "…"))
    text = text[:count] + "…"
    width = font.width(text)
    shown = rect._replace(x=rect.right - width if fragment.rtl else rect.x, width=width)
    return TextFragment(width, rect.height, fragment.item, text, fragment.rtl), shown


def shadow_item(shadow: Shadow, fragment: TextFragment, rect: Rect) -> Item:
    rect = rect.moved(shadow.x, shadow.y)
    item = Item(text_bounds(fragment.item.style, rect), partial(draw_fragment, fragment, rect, shadow.color, ()))
    return filtered(item, [("blur", shadow.blur / 2)] if shadow.blur else [])


def draw_fragment(
    fragment: TextFragment, rect: Rect, color: Color, decorations: tuple[Decoration, ...], canvas: Canvas
) -> None:
    item = fragment.item
    if isinstance(item, Bullet):
        _draw_bullet(item, rect, canvas)
        return
    if not fragment.text.isspace():
        draw_text(fragment.text, fragment.rtl, item.style, rect, color, canvas)
    ascent, thickness = item.style.font.metrics().ascent, max(item.style.font_size // 10, 1.0)
    offsets = {"underline": ascent + math.ceil(thickness / 2), "line-through": ascent * 2 / 3, "overline": 0.0}
    for line, line_color in decorations:
        if line in offsets:
            canvas.fill(Rect(rect.x, rect.y + offsets[line], rect.width, thickness), line_color)


def draw_text(text: str, rtl: bool, style: Style, rect: Rect, color: Color, canvas: Canvas) -> None:
    """Text of one direction, in a rectangle from its ascent to its descent."""
    box = canvas.visible(text_bounds(style, rect))
    zoom_x, _, _, zoom_y, shift_x, _ = canvas.matrix
    if box is None or not color.alpha or style.font_size * max(zoom_x, zoom_y) > _LARGEST_EM:
        return
    baseline = rect.y + style.font.metrics().ascent
    row = canvas.pixels(Rect(0.0, baseline, 0.0, 0.0)).top
    reach = _GLYPH_REACH * style.font_size * zoom_x
    raster = hb.RasterDraw()
    for run, glyph, x, rise, advance in _placed(style.font.glyph_runs(text, rtl), style, rect):
        left = x * zoom_x + shift_x - box.left
        if not -reach < left < box.size[0] + reach:
            continue
        if run.face.shaper.face is _MEASURES_ONLY:
            size = run.face.size
            tint = color._replace(alpha=color.alpha * _BOX_TINT)
            canvas.fill(Rect(x + 0.1 * advance, baseline - 0.78 * size, 0.8 * advance, 0.8 * size), tint)
            continue
        across, down = run.face.scale * zoom_x, run.face.scale * zoom_y
        weight = run.face.size * zoom_x * _EMBOLDENING
        for offset in (-weight / 2, weight / 2) if run.synthetic_bold else (0.0,):
            slant = across * _SLANT * run.synthetic_italic
            raster.transform = (across, 0.0, slant, -down, round((left + offset) * 4) / 4, -rise * zoom_y)
            raster.draw_glyph(run.face.shaper.harfbuzz, glyph)
    canvas.stencil(_coverage(raster, box, row), box, color)


def _placed(runs: list[GlyphRun], style: Style, rect: Rect) -> Iterator[tuple[GlyphRun, int, float, float, float]]:
    """Each glyph with its origin and advance. What justification has added to the width goes to the spaces."""
    glyphs = [(run, glyph) for run in runs for glyph in run.glyphs]
    gaps = [False] * len(glyphs)
    if "justify" in (style.text_align, style.text_align_last):
        gaps = [glyph.id == run.face.shaper.harfbuzz.get_nominal_glyph(0x20) for run, glyph in glyphs]
        gaps = gaps if any(gaps) else [bool(glyph.advance) for _, glyph in glyphs]
    extra = (rect.width - math.fsum(glyph.advance for _, glyph in glyphs)) / (sum(gaps) or 1)
    x = rect.x
    for (run, glyph), is_gap in zip(glyphs, gaps, strict=True):
        yield run, glyph.id, x + glyph.x_offset, glyph.y_offset, glyph.advance
        x += glyph.advance + extra * is_gap


def _coverage(raster: hb.RasterDraw, box: Pixels, baseline: int) -> Image.Image:
    width, height = box.size
    raster.extents = hb.RasterExtents(0, box.top - baseline, width, height, 0)
    image = raster.render()
    return Image.frombytes("L", box.size, image.buffer, "raw", "L", image.extents.stride)


def _draw_bullet(bullet: Bullet, rect: Rect, canvas: Canvas) -> None:
    """With Chromium's sizes. An outside marker ends where its item begins; an inside one has a margin after it."""
    style = bullet.style
    ascent, rtl = style.font.metrics().ascent, style.direction == "rtl"
    offset = ascent * 2 // 3
    is_arrow = bullet.shape.startswith("disclosure")
    size = 0.66 * style.font_size if is_arrow else (offset + 1) // 2
    start = 0.0 if style.list_style_position == "inside" else rect.width - offset - 7
    top = ascent - size if is_arrow else 3 * (ascent - offset) // 2
    box = Rect(rect.right - start - size if rtl else rect.x + start, rect.y + top, size, size)
    if is_arrow:
        draw_triangle(box, 0 if bullet.shape == "disclosure-open" else 1 if rtl else 3, style.color, canvas)
        return
    shape = Shape.rounded(box, 0.0 if bullet.shape == "square" else size)
    shape.fill(canvas, style.color, shape.spread(-1.0, 0.0, 0.0) if bullet.shape == "circle" else None)
