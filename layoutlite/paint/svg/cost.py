"""An upper estimate of the time and memory that resvg needs for a confined drawing.

It follows the drawing as resvg does. Times are in nanoseconds, measured with resvg 0.48 on one core of an AMD EPYC.
They are constants, so every machine draws the same.
"""

import math
from collections.abc import Iterable
from functools import cache, partial
from typing import Final, NamedTuple

from layoutlite.geometry import MAX_LENGTH, Rect
from layoutlite.layout.transforms import Matrix
from layoutlite.paint.canvas import grown
from layoutlite.paint.svg.outlines import SHAPES, Outline, basic_outline, path_outline
from layoutlite.paint.svg.references import References
from layoutlite.paint.svg.setting import Pen, Setting
from layoutlite.paint.svg.syntax import LARGEST, numbers, view_box
from layoutlite.paint.svg.tree import TooComplexError, Tree

EFFECTS: Final = ("opacity", "style", "clip-path", "mask", "filter")
"""The attributes for which an element gets a layer. What is left of `style` holds its blend mode."""

# For a pixel:
_FILL: Final = 15
_GRADIENT: Final = 60
_STOP: Final = 0.5
_LAYER: Final = 50
_BITMAP: Final = 150
_PRIMITIVE: Final = 250
_BLUR: Final = 700
_BLUR_BYTES: Final = 12
_EDGE: Final = 100
# For one of each:
_SEGMENT: Final = 1_000
_CROSSING: Final = 0.5
_STROKED_CURVE: Final = 20_000
_CHARACTER: Final = 30_000

_MOST_OUTLINE_TIME: Final = 5e9
"""For the work that a smaller canvas does not lessen."""
_LAYER_SPAN: Final = 5
"""resvg cuts a layer to so many times the width and the height of the canvas."""
_FURTHEST_CURVE: Final = 1e6
"""Further out, 32 bits are too coarse for the stroker, which then divides a curve into millions of pieces."""
_EDGES_PER_STROKED_SEGMENT: Final = 4
_SEGMENTS_PER_GLYPH: Final = 20
_GLYPH_SIZE: Final = 1.5
"""In em."""
_TEXT_SHIFTS: Final = ("dx", "dy", "textLength", "baseline-shift", "startOffset")
_REGION: Final = (("x", 0, "-10%"), ("y", 1, "-10%"), ("width", 0, "120%"), ("height", 1, "120%"))
_UNDRAWN: Final = ("defs", "symbol", "clipPath", "mask", "filter", "linearGradient", "radialGradient")


class Cost(NamedTuple):
    """Of the work on pixels, which falls with the area of the canvas."""

    time: float
    memory: float
    """In bytes."""


class _Drawn(NamedTuple):
    box: Rect | None = None
    """In the user units of its parent."""
    memory: float = 0.0


def estimate(root: Tree, references: References, size: tuple[int, int]) -> Cost:
    """The root has a view box. Raises TooComplexError if it is too costly at any size."""
    meter = _Meter(root, references, size)
    drawn = meter.element(root, Setting(Matrix(), size))
    return Cost(meter.pixel_time, drawn.memory)


class _Meter:
    def __init__(self, root: Tree, references: References, size: tuple[int, int]) -> None:
        self.pixel_time = self._outline_time = 0.0
        self._root, self._references, self._size = root, references, size
        self._path_outline = cache(path_outline)
        self._pen_around = cache(partial(_inherited_pen, references))
        self._stops = max((references.size(node) for node in root.iter() if node.tag.endswith("Gradient")), default=0)

    def element(self, node: Tree, outer: Setting) -> _Drawn:
        own = Matrix(*numbers(node.get("transform", "")))
        if node.tag == "use":
            place = outer._replace(pen=outer.pen.of_child(node))
            own = own.after(Matrix(e=place.length(node, 0, "x"), f=place.length(node, 1, "y")))
        setting = outer.transformed(own)._replace(pen=outer.pen.of_child(node))
        has_layer = not node.attrib.keys().isdisjoint(EFFECTS)
        drawn = self._content(node, setting._replace(is_layered=True) if has_layer else setting)
        box, memory = self._with_effects(node, drawn, setting) if has_layer else drawn
        if box is None:
            return _Drawn(None, memory)
        box = own.bounds(box)
        if "transform-origin" in node.attrib:
            origin = setting.total(node.attrib["transform-origin"] + " 100%")
            box = grown(box, origin * (abs(own.a - 1) + abs(own.b) + abs(own.c) + abs(own.d - 1)))
        if not _reach(box) < LARGEST:
            raise TooComplexError
        return _Drawn(box, memory)

    def _content(self, node: Tree, setting: Setting) -> _Drawn:
        if node.tag in ("path", "polyline", "polygon"):
            return _Drawn(self._paint(self._path_outline(node), setting))
        if node.tag in SHAPES:
            across, down = partial(setting.length, node, 0), partial(setting.length, node, 1)
            return _Drawn(self._paint(basic_outline(node, across, down), setting))
        if node.tag == "text":
            return _Drawn(self._text(node, setting))
        if node.tag == "use":
            inner = setting._replace(used_size=(setting.length(node, 0, "width"), setting.length(node, 1, "height")))
            targets = self._references.targets(node, "href")
            return _together(self.element(one, inner) for one in targets if one.tag == "symbol" or _is_drawn(one))
        if node.tag in ("svg", "symbol", "image"):
            return self._viewport(node, setting)
        return self._children(node, setting)

    def _children(self, node: Tree, setting: Setting) -> _Drawn:
        return _together(self.element(child, setting) for child in node if _is_drawn(child))

    def _viewport(self, node: Tree, setting: Setting) -> _Drawn:
        """All but the root's clip what they hold, which takes a layer."""
        is_root, view = node is self._root, view_box(node.get("viewBox", ""))
        port = Rect(0.0, 0.0, *self._size) if is_root else _port(node, view, setting)
        view = view or Rect(0.0, 0.0, port.width, port.height)
        own = _fitting(view, port, node.get("preserveAspectRatio", ""))
        inner = setting.transformed(own)._replace(viewport=view[2:], is_layered=setting.is_layered or not is_root)
        _check_reach(port, setting)
        if node.tag == "image":
            _check_reach(view, inner)
            self._spend(view.area * _BITMAP)
            self.pixel_time += self._pixels(view, inner) * _BITMAP
        box, memory = _Drawn(view, 12 * view.area) if node.tag == "image" else self._children(node, inner)
        if box is None:
            return _Drawn(None, memory)
        box, placed = own.bounds(box), own.bounds(view)
        box = box.union(box.moved(port.width - placed.width, port.height - placed.height))  # at any alignment
        return _Drawn(box, memory if is_root else memory + self._layers(2, _LAYER, box, setting))

    def _with_effects(self, node: Tree, drawn: _Drawn, setting: Setting) -> _Drawn:
        filters = self._references.targets(node, "filter")
        content = drawn.box or Rect(0.0, 0.0, 0.0, 0.0)
        box = Rect.around([content, *[_region(one, content, setting) for one in filters]])
        functions = node.get("filter", "").count("(") - len(filters)
        if functions > 0:
            box = box.union(_fraction_of(content, Rect(-0.5, -0.5, 2.0, 2.0)))
        primitives = [part.tag for one in filters for part in one.iter()] + ["feDropShadow"] * functions
        blurs = primitives.count("feGaussianBlur") + primitives.count("feDropShadow")
        memory = self._layers(1, _LAYER, box, setting) + drawn.memory
        memory += self._layers(len(primitives), _PRIMITIVE, box, setting)
        memory += self._layers(blurs, _BLUR - _PRIMITIVE, box, setting) + _BLUR_BYTES * bool(
            blurs
        ) * self._layer_pixels(box, setting)
        for mask in self._references.targets(node, "clip-path") + self._references.targets(node, "mask"):
            memory += self._layers(2, _LAYER / 2, box, setting) + self._mask(mask, content, box, setting)
        return _Drawn(box if drawn.box or filters else None, memory)

    def _mask(self, mask: Tree, content: Rect, layer: Rect, setting: Setting) -> float:
        """The memory for the content of a mask or a clip path, and for those that it has itself."""
        _check_reach(_region(mask, content, setting), setting)
        pixels = self._layer_pixels(layer, setting)
        inner = setting._replace(pen=self._pen_around(mask), is_layered=True, masked_pixels=pixels)
        if mask.get("clipPathUnits" if mask.tag == "clipPath" else "maskContentUnits") == "objectBoundingBox":
            inner = inner.transformed(Matrix(content.width, 0.0, 0.0, content.height, content.x, content.y))
        inner = inner.transformed(Matrix(*numbers(mask.get("transform", ""))))
        drawn = self._children(mask, inner._replace(pen=inner.pen.of_child(mask)))
        return self._with_effects(mask, _Drawn(content, drawn.memory), setting._replace(masked_pixels=pixels)).memory

    def _text(self, text: Tree, setting: Setting) -> Rect:
        """Each span is shaped with all of its text, and a glyph may lie as far from any anchor as the text is long."""
        spans = _spans(text, setting)
        xs, ys = _anchors(spans, 0, "x"), _anchors(spans, 1, "y")
        box, reach = Rect.from_edges(min(xs), min(ys), max(xs), max(ys)), 0.0
        total = len("".join(text.itertext()))
        for span, own in spans:
            count = len((span.text or "").strip()) + sum(len((child.tail or "").strip()) + 1 for child in span)
            size = _GLYPH_SIZE * own.pen.font_size
            line, segments = Rect(0.0, 0.0, count * size, size), count * _SEGMENTS_PER_GLYPH
            reach += self._paint(Outline(line, 4 * line.width, segments, segments), own).width
            reach += count * own.total(f"{own.pen.letter_spacing} {own.pen.word_spacing}")
            reach += own.total(" ".join(span.get(name, "") for name in _TEXT_SHIFTS))
            self._spend(count * _CHARACTER + total * _SEGMENT)
            for path in self._references.targets(span, "href"):
                box = box.union(self.element(path, own).box or box)
                self._spend(total * self._references.size(path) * _CHARACTER)
        _check_reach(grown(box, reach), setting)
        return grown(box, reach)

    def _paint(self, outline: Outline, setting: Setting) -> Rect:
        """Fill and stroke it, and give the box of both."""
        box, pen = outline.box, setting.pen
        if not _reach(box) + outline.length < MAX_LENGTH**2:
            raise TooComplexError
        fill = "black" if setting.masked_pixels and pen.fill == "none" else pen.fill  # a clip path is always filled
        self._scan(box, outline.length, outline.segments, fill, setting)
        if pen.stroke == "none":
            return box
        width, dashes = abs(setting.lengths(pen.stroke_width)[0]), setting.lengths(pen.dashes)
        period = math.fsum(dashes)
        segments = outline.segments + len(dashes) * (1 + outline.length / period if period > 0 else 1)
        curves = outline.curves and outline.curves + segments - outline.segments
        reach = (_reach(box) + width) * max(setting.scale(), 1.0)
        if curves and reach > _FURTHEST_CURVE:
            raise TooComplexError
        self._spend(curves * (_STROKED_CURVE + 10 * reach))
        box = grown(box, width * pen.miter() / 2)
        edges = segments * _EDGES_PER_STROKED_SEGMENT
        self._scan(box, 2 * outline.length + edges * width, edges, pen.stroke, setting)
        return box

    def _scan(self, box: Rect, length: float, edges: float, paint: str, setting: Setting) -> None:
        """The rasteriser steps along each edge, and keeps the edges sorted by swapping those that cross."""
        self._spend(edges * _SEGMENT)
        if paint == "none":
            return
        _check_reach(box, setting)
        rows = min(length * setting.scale(), 3 * edges * _LAYER_SPAN * self._size[1])
        self._spend(edges * edges * _CROSSING + rows * _EDGE)
        is_gradient = "url" in paint or "context" in paint
        self._spend(is_gradient * self._stops * _SEGMENT)
        self.pixel_time += self._pixels(box, setting) * (_GRADIENT + self._stops * _STOP if is_gradient else _FILL)

    def _spend(self, outline_time: float) -> None:
        self._outline_time += outline_time
        if not self._outline_time <= _MOST_OUTLINE_TIME:
            raise TooComplexError

    def _layers(self, count: int, time: float, box: Rect, setting: Setting) -> float:
        """Count the time for some layers, and give their memory."""
        pixels = count * self._layer_pixels(box, setting)
        self.pixel_time += pixels * time
        return 4 * pixels

    def _layer_pixels(self, box: Rect, setting: Setting) -> float:
        return max(self._pixels(box, setting._replace(is_layered=True)), setting.masked_pixels)

    def _pixels(self, box: Rect, setting: Setting) -> float:
        _, _, width, height = setting.matrix.bounds(box)
        span = _LAYER_SPAN if setting.is_layered else 1
        return min(span * self._size[0], width + 4) * min(span * self._size[1], height + 4)


def _inherited_pen(references: References, definition: Tree) -> Pen:
    pen = Pen()
    for ancestor in references.ancestors(definition):
        pen = pen.of_child(ancestor)
    return pen


def _is_drawn(node: Tree) -> bool:
    return node.tag not in _UNDRAWN


def _together(parts: Iterable[_Drawn]) -> _Drawn:
    drawn = list(parts)
    boxes = [part.box for part in drawn if part.box is not None]
    return _Drawn(Rect.around(boxes) if boxes else None, max((part.memory for part in drawn), default=0.0))


def _reach(box: Rect) -> float:
    return abs(box.x) + abs(box.y) + box.width + box.height


def _check_reach(box: Rect, setting: Setting) -> None:
    """From about 10⁹ px on, the rasteriser's integers overflow. It then panics in a destructor, which aborts."""
    if not _reach(box) * setting.scale() <= MAX_LENGTH:
        raise TooComplexError


def _spans(node: Tree, setting: Setting) -> list[tuple[Tree, Setting]]:
    inner = [span for child in node for span in _spans(child, setting._replace(pen=setting.pen.of_child(child)))]
    return [(node, setting), *inner]


def _anchors(spans: list[tuple[Tree, Setting]], axis: int, name: str) -> list[float]:
    first, *rest = [setting.lengths(span.get(name, ""), axis) for span, setting in spans]
    return (first or [0.0]) + [place for places in rest for place in places]


def _port(node: Tree, view: Rect | None, setting: Setting) -> Rect:
    """Where an inner `svg`, a `symbol` or an `image` is shown, at the largest size that it can have."""
    x, y = setting.length(node, 0, "x"), setting.length(node, 1, "y")
    if node.tag == "image" and view is not None:
        width, height = abs(setting.length(node, 0, "width")), abs(setting.length(node, 1, "height"))
        return Rect(x, y, width or height * view.width / view.height, height or width * view.height / view.width)
    own = [abs(setting.length(node, axis, name, "100%")) for axis, name in enumerate(("width", "height"))]
    if node.tag == "symbol":
        own = [used or max(pair) for used, *pair in zip(setting.used_size, own, setting.viewport, strict=True)]
    return Rect(x, y, *map(max, own, setting.used_size))


def _fitting(view: Rect, port: Rect, aspect: str) -> Matrix:
    """SVG 1.1 §7.8, aligned at the top left."""
    across, down = port.width / (view.width or 1.0), port.height / (view.height or 1.0)
    if aspect != "none":
        across = down = max(across, down) if "slice" in aspect or "none" in aspect else min(across, down)
    return Matrix(across, 0.0, 0.0, down, port.x - view.x * across, port.y - view.y * down)


def _region(definition: Tree, content: Rect, setting: Setting) -> Rect:
    """Of a filter or a mask."""
    is_absolute = definition.get(f"{definition.tag}Units") == "userSpaceOnUse"
    units = setting if is_absolute else setting._replace(viewport=(1.0, 1.0))
    region = Rect(
        *[next(iter(units.lengths(definition.get(name, default), axis)), 0.0) for name, axis, default in _REGION]
    )
    return region if is_absolute else _fraction_of(content, region)


def _fraction_of(box: Rect, part: Rect) -> Rect:
    """With the box itself, so that it holds the same part of any smaller box."""
    return Matrix(box.width, 0.0, 0.0, box.height, box.x, box.y).bounds(part.union(Rect(0.0, 0.0, 1.0, 1.0)))
