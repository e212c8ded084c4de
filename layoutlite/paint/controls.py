"""Form controls, after Chromium's own look."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Final

from layoutlite.boxes.replaced.control_box import Control, has_native_look, label_line
from layoutlite.boxes.replaced.controls import input_type
from layoutlite.boxes.tree import Box
from layoutlite.css.style import Style
from layoutlite.css.values import Color
from layoutlite.dom.tree import Element
from layoutlite.geometry import Rect, clamp
from layoutlite.paint.backgrounds import centred
from layoutlite.paint.borders import draw_triangle
from layoutlite.paint.canvas import Canvas, grown
from layoutlite.paint.shapes import Shape
from layoutlite.paint.text import draw_text
from layoutlite.text.bidi import embedding_levels, visual_order
from layoutlite.text.case import transform_text

WHITE: Final = Color(255.0, 255.0, 255.0)
_OUTLINE: Final = Color(118.0, 118.0, 118.0)
_TRACK: Final = Color(239.0, 239.0, 239.0)
_ACCENT: Final = Color(0.0, 117.0, 255.0)
_GOOD: Final = Color(16.0, 124.0, 16.0)
_BUTTONS: Final = ("submit", "reset", "button")
_NUMBER: Final = re.compile(r"-?\d{0,20}\.?\d{1,20}", re.ASCII)
_HEX_COLOR: Final = re.compile(r"#[0-9a-fA-F]{6}")
_WORD: Final = re.compile(r"\S+\s*|\s+")
_MENU_PADDING: Final = 4.0


def has_native_frame(box: Box) -> bool:
    """Whether a thin outline stands in for the relief that the user-agent sheet gives a field or a button."""
    style = box.style
    if box.element is None or box.element.tag not in ("input", "button") or style.appearance == "none":
        return False
    is_field = style.border_top_style == style.border_bottom_style == "inset" and style.border_top_color == _OUTLINE
    is_plain = style.background_color[:3] in (WHITE[:3], _TRACK[:3]) and not style.background_image
    return has_native_look(style) or (is_field and is_plain)


def draw_frame(rect: Rect, radius: float, color: Color, canvas: Canvas) -> None:
    shape = Shape.rounded(rect, radius)
    shape.fill(canvas, color)
    shape.fill(canvas, _OUTLINE, shape.spread(-1.0, 0.0, 0.0))


def draw_control(box: Control, element: Element, content: Rect, canvas: Canvas) -> None:
    kind = input_type(element) if element.tag == "input" else element.tag
    is_native = box.style.appearance != "none"
    if kind in ("checkbox", "radio"):
        if is_native:
            _draw_choice(kind, "checked" in element.attributes, content, canvas)
    elif kind in ("range", "progress", "meter"):
        _draw_gauge(kind, element, content, canvas)
    elif kind == "color":
        value = element.attributes.get("value", "")
        red, green, blue = bytes.fromhex(value[1:]) if _HEX_COLOR.fullmatch(value) else bytes(3)
        canvas.fill(grown(content, -3.0), Color(red, green, blue))
    elif kind == "select" and box.baseline is not None and is_native:
        _draw_menu(box, element, content, canvas)
    else:
        _draw_label(box, element, kind, content, canvas)


def _draw_choice(kind: str, is_checked: bool, content: Rect, canvas: Canvas) -> None:
    side = min(content.width, content.height)
    rect, radius = centred((side, side), content), side if kind == "radio" else 2.0
    draw_frame(rect, radius, WHITE, canvas)
    if is_checked:
        Shape.rounded(grown(rect, -side / 5), radius).fill(canvas, _ACCENT)


def _draw_gauge(kind: str, element: Element, content: Rect, canvas: Canvas) -> None:
    def number(name: str, default: float) -> float:
        found = _NUMBER.match(element.attributes.get(name, ""))
        return float(found[0]) if found else default

    low, high = number("min", 0.0), number("max", 100.0 if kind == "range" else 1.0)
    value = number("value", (low + high) / 2 if kind == "range" else low)
    share = clamp((value - low) / (high - low), 0.0, 1.0) if high > low else 0.0
    track = centred((content.width, content.height / 2), content)
    draw_frame(track, track.height, _TRACK, canvas)
    filled = track._replace(width=track.width * share)
    Shape.rounded(filled, track.height).fill(canvas, _GOOD if kind == "meter" else _ACCENT)
    if kind == "range":
        side = content.height
        Shape.rounded(Rect(content.x + (content.width - side) * share, content.y, side, side), side).fill(
            canvas, _ACCENT
        )


def _draw_menu(box: Control, element: Element, content: Rect, canvas: Canvas) -> None:
    arrow_x = content.x + 4 if box.style.direction == "rtl" else content.right - 12
    draw_triangle(Rect(arrow_x, content.center[1] - 2, 8.0, 5.0), 0, box.style.color, canvas)
    label = content._replace(x=content.x + _MENU_PADDING, width=max(content.width - 2 * _MENU_PADDING, 0.0))
    _draw_label(box, element, "select", label, canvas)


def _draw_label(box: Control, element: Element, kind: str, content: Rect, canvas: Canvas) -> None:
    style = box.style
    is_hint = "placeholder" in element.attributes and not (
        box.label if kind == "textarea" else element.attributes.get("value") or kind in _BUTTONS
    )
    text = element.attributes["placeholder"] if is_hint else box.label
    text = transform_text(text, style.text_transform, "")
    metrics = style.font.metrics()
    line = label_line(style, is_normal=kind == "select")
    if box.baseline is None and kind != "math":
        baseline = content.y + line.baseline
    else:
        spare = content.height - (box.height or 0.0)
        baseline = content.y + box.content_shift(spare) + (box.baseline or box.height or 0.0)
        baseline -= text.count("\n") * line.height
    for row in _wrapped(text, style, content.width) if kind == "textarea" else text.split("\n"):
        if baseline - metrics.ascent > content.bottom:
            break
        x = content.x + style.text_indent.resolve(content.width)
        x += _alignment(style, content.width - style.font.width(row))
        for run, rtl in _visual_runs(row, style):
            rect = Rect(x, baseline - metrics.ascent, style.font.width(run), metrics.ascent + metrics.descent)
            draw_text(run, rtl, style, rect, _OUTLINE if is_hint else style.color, canvas)
            x = rect.right
        baseline += line.height


def _visual_runs(text: str, style: Style) -> list[tuple[str, bool]]:
    """The stretches of one direction from left to right, and whether each is right-to-left."""
    levels = embedding_levels(text, int(style.direction == "rtl")) or [0] * len(text)
    groups = groupby(zip(levels, text, strict=True), key=lambda pair: pair[0])
    runs = [(level, "".join(character for _, character in group)) for level, group in groups]
    return [(runs[index][1], runs[index][0] % 2 == 1) for index in visual_order([level for level, _ in runs])]


def _alignment(style: Style, free: float) -> float:
    align, rtl = style.text_align, style.direction == "rtl"
    if free < 0:
        return free * rtl
    return free / 2 if align.endswith("center") else free * (align in ("right", "start" if rtl else "end"))


def _wrapped(text: str, style: Style, width: float) -> Iterator[str]:
    for paragraph in text.expandtabs().split("\n"):
        row = ""
        for word in _WORD.findall(paragraph):
            if row and style.text_wrap_mode == "wrap" and style.font.width(row + word.rstrip()) > width:
                yield row
                row = ""
            row += word
        yield row
