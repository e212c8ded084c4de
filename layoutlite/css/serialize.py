"""Computed values as getComputedStyle writes them. Where it gives a used value, as for `width`, these do not."""

import math
import re
from collections.abc import Callable
from typing import Any, Final

from tinycss2.serializer import serialize_string_value

from layoutlite.css.calc import MathLength, Term
from layoutlite.css.colors import serialize_color
from layoutlite.css.lexing import NAME_CHARACTER
from layoutlite.css.primitives import format_number
from layoutlite.css.properties.fonts import GENERIC_FAMILIES
from layoutlite.css.properties.table import LONGHANDS, PHYSICAL_LONGHANDS, SHORTHANDS
from layoutlite.css.style import Style
from layoutlite.css.values import (
    AUTO,
    Alignment,
    Color,
    ContentPart,
    Gradient,
    GridLine,
    Length,
    Shadow,
    Sides,
    TrackList,
    Tracks,
    TrackSize,
    Transform,
)
from layoutlite.text.specs import Family

_IDENTIFIER: Final = re.compile(rf"-?(?![-0-9]){NAME_CHARACTER}+")
# What stands for None or for an empty list, where that is not `none`.
_ABSENT: Final = {
    **dict.fromkeys(("z-index", "column-count", "column-width", "clip", "will-change"), "auto"),
    **{row.name: "normal" for row in PHYSICAL_LONGHANDS if row.name.startswith("font-")},
    **dict.fromkeys(("content", "color-scheme"), "normal"),
}
_UNITLESS: Final = frozenset(("opacity", "flex-grow", "flex-shrink", "-webkit-box-flex", "zoom", "tab-size"))
_WITH_COMMAS: Final = ("background-", "mask-", "font-family", "box-shadow", "will-change")
_WHITE_SPACE: Final = {
    "collapse wrap": "normal",
    "collapse nowrap": "nowrap",
    "preserve nowrap": "pre",
    "preserve wrap": "pre-wrap",
    "preserve-breaks wrap": "pre-line",
    "break-spaces wrap": "break-spaces",
}


def property_names() -> list[str]:
    """The longhands that the engine knows."""
    return sorted({row.name for row in PHYSICAL_LONGHANDS})


def serialize(style: Style, name: str) -> str:
    """A longhand, a common shorthand or a custom property. Raises KeyError for any other name."""
    writer = _WRITERS.get(name)
    if writer is not None:
        return writer(style)
    if name.startswith("--"):
        return style.custom_properties.get(name) or ""
    if name in SHORTHANDS:
        return _shorthand(style, SHORTHANDS[name].name)
    row = LONGHANDS[name][0]
    if row.name in _WRITERS:
        return _WRITERS[row.name](style)
    value = getattr(style, row.rtl_field if style.direction == "rtl" else row.field)
    if value is None or value == () or value == "":
        return _ABSENT.get(row.name, "none")
    if isinstance(value, float) and row.name in _UNITLESS:
        return format_number(value)
    if type(value) is tuple and row.name.startswith(_WITH_COMMAS):
        return ", ".join([_layer(row.name, item, style.effective_zoom) for item in value])
    return _value(value, style.effective_zoom)


def _px(value: float, zoom: float = 1.0) -> str:
    return format_number(value / zoom) + "px"


def _quoted(text: str) -> str:
    return f'"{serialize_string_value(text)}"'


def serialize_length(length: Length, zoom: float = 1.0) -> str:
    if isinstance(length, MathLength) and length.term.operator:
        return _term(length.term, zoom)
    if not length.has_percent:
        return length.keyword or _px(length.px, zoom)
    percent = format_number(length.percent) + "%"
    return f"calc({percent} {'-' if length.px < 0 else '+'} {_px(abs(length.px), zoom)})" if length.px else percent


def _term(term: Term, zoom: float) -> str:
    if not term.operator:
        length = Length(term.value, term.percent if term.has_percent else None)
        return serialize_length(length, zoom) if term.type else format_number(term.value)
    operands = [_term(operand, zoom) for operand in term.operands]
    if term.operator in ("+", "*", "/"):
        return f"calc({f' {term.operator} '.join(operands)})"
    operands = [operand[5:-1] if operand.startswith("calc(") else operand for operand in operands]
    if term.operator in ("nearest", "up", "down", "to-zero"):
        return f"round({term.operator}, {', '.join(operands)})"
    return f"{term.operator}({', '.join(operands)})"


def _value(value: object, zoom: float) -> str:
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, float):
        return _px(value, zoom)
    if isinstance(value, Length):
        return serialize_length(value, zoom)
    if type(value) is tuple:
        return " ".join([_value(item, zoom) for item in value])
    return _BY_TYPE[type(value)](value, zoom)


def _layer(name: str, item: object, zoom: float) -> str:
    if name.endswith("-image") and isinstance(item, str):
        return _url(item)
    text = _value(item, zoom)
    if text == "auto auto":
        return "auto"
    if name == "background-repeat":
        return {"repeat no-repeat": "repeat-x", "no-repeat repeat": "repeat-y"}.get(text) or _shortest(text.split())
    return text


def _url(address: str) -> str:
    return f"url({_quoted(address)})" if address else "none"


def _family(family: Family, zoom: float) -> str:
    is_plain = family.generic or (_IDENTIFIER.fullmatch(family.name) and family.name not in GENERIC_FAMILIES)
    return family.name if is_plain else _quoted(family.name)


def _alignment(alignment: Alignment, zoom: float) -> str:
    return f"{alignment.overflow} {alignment.position}".strip()


def _track_size(size: TrackSize, zoom: float) -> str:
    maximum = serialize_length(size.maximum, zoom) if size.flex is None else format_number(size.flex) + "fr"
    if size.fit_content:
        return f"fit-content({maximum})"
    is_plain = size.minimum is (size.maximum if size.flex is None else AUTO)
    return maximum if is_plain else f"minmax({serialize_length(size.minimum, zoom)}, {maximum})"


def _tracks(tracks: Tracks, zoom: float, in_subgrid: bool) -> list[str]:
    words: list[str] = []
    for index, names in enumerate(tracks.line_names):
        if names or (in_subgrid and tracks != Tracks()):
            words.append(f"[{' '.join(names)}]")
        words += [_track_size(size, zoom) for size in tracks.sizes[index : index + 1]]
    return words


def _track_list(template: TrackList, zoom: float) -> str:
    before, repeated, after = [_tracks(tracks, zoom, template.subgrid) for tracks in template[:3]]
    repeat = [f"repeat({template.repeat}, {' '.join(repeated)})"] if template.repeat else []
    return " ".join(["subgrid"] * template.subgrid + before + repeat + after) or "none"


def _grid_line(line: GridLine, zoom: float) -> str:
    number = "" if line.number == 0 or (line.span and line.name and line.number == 1) else str(line.number)
    return " ".join([word for word in ("span" if line.span else "", number, line.name) if word]) or "auto"


def _content_part(part: ContentPart, zoom: float) -> str:
    if part.kind in ("text", "url"):
        return _quoted(part.value) if part.kind == "text" else _url(part.value)
    arguments = [part.value, _quoted(part.separator)] if part.kind == "counters" else [part.value]
    if part.counter_style != "decimal":
        arguments.append(part.counter_style)
    return f"{part.kind}({', '.join(arguments)})" if part.value else part.kind


def _transform(transform: Transform, zoom: float) -> str:
    """A percentage has no place in a matrix until the box is known."""
    cells = ", ".join([format_number(cell) for cell in transform[:4]])
    if transform.x.has_percent or transform.y.has_percent:
        return f"translate({serialize_length(transform.x, zoom)}, {serialize_length(transform.y, zoom)})"
    return f"matrix({cells}, {format_number(transform.x.px / zoom)}, {format_number(transform.y.px / zoom)})"


def _shadow(shadow: Shadow, zoom: float) -> str:
    return f"{serialize_color(shadow.color)} {_value(shadow[:4], zoom)}" + (" inset" if shadow.inset else "")


def _gradient(gradient: Gradient, zoom: float) -> str:
    parts = [_value(stop[:1] if stop[1] is AUTO else stop, zoom) for stop in gradient.stops]
    if gradient.angle != (180 if gradient.kind == "linear" else 0) and gradient.kind != "radial":
        parts.insert(0, f"{'from ' if gradient.kind == 'conic' else ''}{format_number(gradient.angle)}deg")
    return f"{'repeating-' if gradient.repeating else ''}{gradient.kind}-gradient({', '.join(parts)})"


_BY_TYPE: Final[dict[type, Callable[[Any, float], str]]] = {
    Color: lambda value, zoom: serialize_color(value),
    Family: _family,
    Alignment: _alignment,
    TrackSize: _track_size,
    TrackList: _track_list,
    GridLine: _grid_line,
    ContentPart: _content_part,
    Transform: _transform,
    Shadow: _shadow,
    Gradient: _gradient,
}


def _shortest(values: list[str]) -> str:
    """Two or four values, without those at the end that repeat the opposite one."""
    while len(values) > 1 and values[-1] == values[max(len(values) - 3, 0)]:
        values = values[:-1]
    return " ".join(values)


def _shorthand(style: Style, name: str) -> str:
    values = [serialize(style, longhand) for longhand in SHORTHANDS[name].longhands]
    if name == "white-space":
        return _WHITE_SPACE.get(" ".join(values), " ".join(values))
    if name in ("grid-row", "grid-column", "grid-area"):
        return " / ".join(values).removesuffix(" / auto" * (len(values) - 1))
    if name in ("border", "border-block", "border-inline"):
        return " ".join(values[:3]) if values == values[:3] * (len(values) // 3) else ""
    if name == "font-variant":
        return " ".join([value for value in values if value != "normal"]) or "normal"
    if name == "container":
        return " / ".join(values).removesuffix(" / normal")
    if name in ("all", "grid", "grid-template"):
        raise KeyError(name)
    return " ".join(values) if len(values) == 3 else _shortest(values)


def _font(style: Style) -> str:
    words = [serialize(style, f"font-{name}") for name in ("style", "variant-caps", "weight", "size")]
    if style.line_height is not None:
        words += ["/", _line_height(style)]
    return " ".join([*[word for word in words if word not in ("normal", "400")], serialize(style, "font-family")])


def _background(style: Style) -> str:
    """Empty for several layers. The attachment is not kept."""
    if len(style.background_image) > 1:
        return ""
    color, image, x, y, size, repeat, origin, clip = [
        serialize(style, name) for name in SHORTHANDS["background"].longhands
    ]
    return f"{color} {image} {repeat} scroll {x} {y} / {size} {origin} {clip}"


def _line_height(style: Style) -> str:
    height = style.line_height
    if height is None:
        return "normal"
    return _px(height.value * style.font_size if height.is_factor else height.value, style.effective_zoom)


def _aspect_ratio(style: Style) -> str:
    if style.aspect_ratio is None:
        return "auto"
    return f"{'auto ' if style.aspect_ratio_auto else ''}{format_number(style.aspect_ratio)} / 1"


def _settings(settings: tuple[tuple[str, float], ...], default: float | None) -> str:
    texts = [_quoted(tag) + ("" if value == default else f" {format_number(value)}") for tag, value in settings]
    return ", ".join(texts) or "normal"


def _sides(sides: Sides, zoom: float) -> list[str]:
    return [serialize_length(side, zoom) for side in sides]


def _translate(style: Style) -> str:
    shift = style.translate
    return "none" if shift is None else _value((shift.x, shift.y), style.effective_zoom).removesuffix(" 0px")


def _rotate(style: Style) -> str:
    turn = style.rotate
    return "none" if turn is None else format_number(math.degrees(math.atan2(turn.b, turn.a))) + "deg"


def _scale(style: Style) -> str:
    return "none" if style.scale is None else _shortest([format_number(style.scale.a), format_number(style.scale.d)])


def _marker_type(style: Style) -> str:
    name = style.list_style_type
    return _quoted(name[1:]) if name.startswith('"') else name


def _radius_writer(field: str) -> Callable[[Style], str]:
    return lambda style: _shortest([serialize_length(radius, style.effective_zoom) for radius in getattr(style, field)])


_WRITERS: Final[dict[str, Callable[[Style], str]]] = {
    "display": lambda style: style.display,
    "position": lambda style: style.position,
    "float": lambda style: style.float_side,
    "visibility": lambda style: style.visibility,
    "color": lambda style: serialize_color(style.color),
    "background-color": lambda style: serialize_color(style.background_color),
    "font-size": lambda style: _px(style.font_size, style.effective_zoom),
    "font-weight": lambda style: format_number(style.font_weight),
    "font-style": lambda style: style.font_style,
    "text-transform": lambda style: style.text_transform,
    "font-stretch": lambda style: format_number(style.font_stretch) + "%",
    "font-feature-settings": lambda style: _settings(style.font_feature_settings, 1),
    "font-variation-settings": lambda style: _settings(style.font_variation_settings, None),
    "font-variant-alternates": lambda style: (
        " ".join([f"{kind}({name})" if name else kind for kind, name in style.font_variant_alternates]) or "normal"
    ),
    "font": _font,
    "background": _background,
    "line-height": _line_height,
    "letter-spacing": lambda style: (
        _px(style.letter_spacing, style.effective_zoom) if style.letter_spacing else "normal"
    ),
    "translate": _translate,
    "rotate": _rotate,
    "scale": _scale,
    "grid-auto-flow": lambda style: style.grid_auto_flow.replace("row dense", "dense"),
    "aspect-ratio": _aspect_ratio,
    "-webkit-line-clamp": lambda style: str(style.line_clamp or "none"),
    "quotes": lambda style: "auto" if style.quotes is None else " ".join(map(_quoted, style.quotes)) or "none",
    "list-style-type": _marker_type,
    "list-style-image": lambda style: _url(style.list_style_image),
    "grid-template-areas": lambda style: (
        " ".join([_quoted(" ".join(row)) for row in style.grid_template_areas]) or "none"
    ),
    "transform-origin": lambda style: _value(
        (style.transform_origin_x, style.transform_origin_y), style.effective_zoom
    ),
    "clip": lambda style: f"rect({', '.join(_sides(style.clip, style.effective_zoom))})" if style.clip else "auto",
    "clip-path": lambda style: (
        f"inset({_shortest(_sides(style.clip_path, style.effective_zoom))})" if style.clip_path else "none"
    ),
    **{row.name: _radius_writer(row.field) for row in PHYSICAL_LONGHANDS if row.name.endswith("-radius")},
}
