"""The natural sizes and baselines of `input` and `textarea`, as Chromium has them on Linux."""

import math
import re
from typing import Final, NamedTuple

from layoutlite.boxes.replaced.control_box import Control, LabelLine, has_native_look, label_line, shown_width
from layoutlite.css.compute import copy_style
from layoutlite.css.strut import line_height
from layoutlite.css.style import Style
from layoutlite.css.values import ZERO
from layoutlite.dom.attributes import ascii_lower, non_negative_integer
from layoutlite.dom.tree import Element, Text
from layoutlite.geometry import snap, snap_up

_BUTTON_LABELS: Final = {"submit": "Submit", "reset": "Reset", "button": ""}
_CHECKBOX_SIZE: Final = 13.0
_SCROLLBAR: Final = 15.0
"""Also the width of a spin button. A textarea leaves this room even where scrollbars take none."""
_FILE_NAME_CHARACTERS: Final = 34
_BUTTON_INSET: Final = 3.0
_DECIMAL: Final = re.compile(r"(-?\d{1,20})(?:\.(\d{1,20}))?", re.ASCII)
_MEASURED_BY_ZERO: Final = frozenset(
    ("American Typewriter", "Arial Hebrew", "Chalkboard", "Cochin", "Courier", "Euphemia UCAS", "Geneva", "Gill Sans")
) | {"Helvetica", "Hoefler Text", "Lucida Grande", "Marker Felt", "Monaco", "Osaka", "Symbol", "Times"}
"""Chromium distrusts the average width of fonts asked for by these names, whichever font it then finds."""


class _Picker(NamedTuple):
    """A field for a date or a time: its pattern, and what its gaps and its icon add to that."""

    pattern: str
    ems: float
    pixels: float


_PICKERS: Final = {
    "date": _Picker("mm/dd/yyyy", 2.35, 8.0),
    "month": _Picker("September 0000", 2.35, 6.0),
    "week": _Picker("Week 00, 0000", 2.35, 6.0),
    "time": _Picker("00:00 AM", 0.9, 18.0),
    "datetime-local": _Picker("mm/dd/yyyy, 00:00 AM", 2.05, 14.0),
}


def input_type(element: Element) -> str:
    return ascii_lower(element.attributes.get("type", ""))


def input_box(element: Element, style: Style) -> Control:
    kind = input_type(element)
    if kind in _BUTTON_LABELS:
        return _button(element, style, element.attributes.get("value", _BUTTON_LABELS[kind]))
    if kind in ("checkbox", "radio"):
        return _checkbox(element, style)
    if kind in _PICKERS:
        return _picker(element, style, kind)
    if kind == "range":
        return _on_baseline(style, element, 129.0, 16.0)
    if kind == "color":
        box = Control(style, element, 44.0, 23.0, 19.0)
        box.anchor = 1.0
        return box
    return _file_chooser(element, style) if kind == "file" else _text_field(element, style, kind)


def textarea_box(element: Element, style: Style) -> Control:
    text = "".join([child.data for child in element.children if isinstance(child, Text)])
    row_height = line_height(style)
    if style.field_sizing == "content":
        lines = (text or element.attributes.get("placeholder", "")).split("\n")
        width, height = max([shown_width(line, style) for line in lines]), len(lines) * row_height
    else:
        width = float(math.ceil(_count(element, "cols", 20) * _character_widths(style)[0]))
        height = _count(element, "rows", 2) * row_height
        if style.overflow_y in ("auto", "scroll"):
            width += _SCROLLBAR
        if style.overflow_x == "scroll":
            height += _SCROLLBAR
    box = Control(style, element, width, height, None)
    box.label = text
    return box


def _count(element: Element, attribute: str, default: int) -> int:
    return non_negative_integer(element.attributes.get(attribute, "")) or default


def _character_widths(style: Style) -> tuple[float, float]:
    """The width that a field allows for each character, and for its last one."""
    metrics = style.font.metrics()
    average = metrics.average_width
    if style.font.spec.families[0].name in _MEASURED_BY_ZERO or not 0 < average <= metrics.zero_width * 1.7:
        return metrics.zero_width, metrics.zero_width
    average = max(average, float(math.floor(average + 0.5)))
    return average, metrics.max_width or average


def _text_field(element: Element, style: Style, kind: str) -> Control:
    value = element.attributes.get("value", "")
    label = ("\u2022" * len(value) if kind == "password" else value) or element.attributes.get("placeholder", "")
    if style.field_sizing == "content":
        width = shown_width(label, style)
    else:
        digits = _digits_of_range(element) if kind == "number" else 0
        size = digits or (20 if kind == "number" else _count(element, "size", 20))
        average, last = _character_widths(style)
        width = math.ceil((size - 1) * average + last) + (_SCROLLBAR if digits else 0.0)
    line = _editor_line(style)
    box = Control(style, element, width, line.height, line.baseline)
    box.label = label
    return box


def _editor_line(style: Style) -> LabelLine:
    """A line height that leaves no leading would clip what is typed, and is ignored."""
    return label_line(style, is_normal=line_height(style) <= style.font_size)


def _digits_of_range(element: Element) -> int:
    """The length of the longest value of a number field; 0 if its range is open."""
    before = after = 0
    for name, default in (("min", ""), ("max", ""), ("step", "1")):
        number = _DECIMAL.fullmatch(element.attributes.get(name, default))
        if number is None:
            return 0
        before, after = max(before, len(number[1])), max(after, len((number[2] or "").rstrip("0")))
    return before + (after + 1 if after else 0)


def _button(element: Element, style: Style, label: str) -> Control:
    lines = label.split("\n") if style.white_space_collapse != "collapse" else [" ".join(label.split())]
    width = max(max([shown_width(line, style) for line in lines]) + style.text_indent.fixed, 0.0)
    line = label_line(style, label, is_normal=has_native_look(style))
    box = Control(style, element, width, len(lines) * line.height, (len(lines) - 1) * line.height + line.baseline)
    box.label, box.may_rise, box.compressible = label, False, False
    return box


def _checkbox(element: Element, style: Style) -> Control:
    if style.appearance == "none":
        box = Control(style, element, 0.0, 0.0, None)
    else:
        style = copy_style(style)
        style.padding_top = style.padding_right = style.padding_bottom = style.padding_left = ZERO
        style.border_top_width = style.border_right_width = style.border_bottom_width = style.border_left_width = 0.0
        size = _CHECKBOX_SIZE * style.effective_zoom
        box = _on_baseline(style, element, size, size)
    box.compressible = False
    return box


def _on_baseline(style: Style, element: Element, width: float, height: float) -> Control:
    """Its border edge, not its margin edge, stands on the baseline."""
    box = Control(style, element, width, height, height + style.padding_bottom.fixed + style.border_bottom_width)
    box.anchor = 1.0
    return box


def _picker(element: Element, style: Style, kind: str) -> Control:
    picker, em = _PICKERS[kind], style.font_size
    width = round(style.font.width(picker.pattern)) + picker.ems * em + picker.pixels
    step = non_negative_integer(element.attributes.get("step", ""))
    if ":" in picker.pattern and step is not None and step % 60:
        width += round(style.font.width(":00")) + 2.0
    line = _editor_line(style)
    height = max(line.height + 2.0, snap(round(1.05 * em) + 6.0 if kind == "time" else em + 4.0))
    baseline = line.baseline + snap((height - line.height) / 2)
    box = Control(style, element, snap_up(width - 0.01), height, baseline)
    box.label = element.attributes.get("value") or picker.pattern
    return box


def _file_chooser(element: Element, style: Style) -> Control:
    """A button, and the name of the file on the same line."""
    name, button = label_line(style), label_line(style, is_normal=True)
    ascent = max(name.baseline, button.baseline + _BUTTON_INSET)
    descent = max(name.height - name.baseline, button.height - button.baseline + _BUTTON_INSET)
    width = float(math.ceil(_FILE_NAME_CHARACTERS * style.font.metrics().zero_width))
    box = Control(style, element, width, ascent + descent, ascent)
    box.anchor, box.label = 0.0, "Choose File"
    return box
