"""Drawing an SVG in bounded time and memory: coarser if need be, then plainer, or else not at all."""

import io
import math
import re
from contextlib import suppress
from importlib.resources import files
from typing import Final
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from layoutlite.paint.svg.confinement import confined
from layoutlite.paint.svg.cost import EFFECTS, estimate
from layoutlite.paint.svg.references import References
from layoutlite.paint.svg.tree import TooComplexError, Tree
from layoutlite.resources import Loader

Size = tuple[int, int]

_MOST_PIXELS: Final = 4_000_000
_LONGEST_SIDE: Final = 8192
_MOST_TIME: Final = 10e9
"""In nanoseconds, as `cost` counts them."""
_MOST_MEMORY: Final = 400e6
_COARSEST: Final = 1 / 8
_NAMESPACE: Final = "http://www.w3.org/2000/svg"
_NOT_IN_XML: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FONTS: Final = [
    str(files("layoutlite.text") / "fonts" / f"Liberation{family}-{weight}.ttf")
    for family in ("Sans", "Serif", "Mono")
    for weight in ("Regular", "Bold")
]


def draw_svg(tree: Tree, loader: Loader, size: Size, natural: tuple[float, float]) -> Image.Image | None:
    """At that size or smaller. Without a view box, what lies within its natural size is stretched to the image."""
    try:
        root = confined(tree, loader)
        if "viewBox" not in root.attrib:
            root.attrib |= {"viewBox": f"0 0 {natural[0]} {natural[1]}", "preserveAspectRatio": "none"}
        factor = min(math.sqrt(_MOST_PIXELS / math.prod(size)), _LONGEST_SIDE / max(size))
        width, height = _simplify(root, _reduced(size, factor))
    except TooComplexError:
        return None
    root.attrib |= {"xmlns": _NAMESPACE, "width": str(width), "height": str(height)}
    return _rasterise(_NOT_IN_XML.sub("", ElementTree.tostring(root, "unicode")))


def _simplify(root: Tree, size: Size) -> Size:
    """The size at which it can be drawn, once it has lost as many attributes as it must."""
    for dispensable in ((*EFFECTS, "stroke-dasharray"), ("stroke",)):
        with suppress(TooComplexError):
            return _affordable_size(root, size)
        for node in root.iter():
            node.attrib = {name: value for name, value in node.items() if name not in dispensable}
    return _affordable_size(root, size)


def _affordable_size(root: Tree, size: Size) -> Size:
    cost = estimate(root, References(root), size)
    excess = max(cost.time / _MOST_TIME, cost.memory / _MOST_MEMORY, 1.0)
    if not excess <= _COARSEST**-2:
        raise TooComplexError
    return _reduced(size, 1 / math.sqrt(excess))


def _reduced(size: Size, factor: float) -> Size:
    return size if factor >= 1 else (math.ceil(size[0] * factor), math.ceil(size[1] * factor))


def _rasterise(markup: str) -> Image.Image | None:
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=markup,
            dpi=96.0,
            skip_system_fonts=True,
            font_files=_FONTS if "<text" in markup else None,
            font_family="Liberation Sans",
            serif_family="Liberation Sans",  # also what an unknown family falls back to
            sans_serif_family="Liberation Sans",
            monospace_family="Liberation Mono",
        )
    except BaseException as error:
        if isinstance(error, ValueError) or type(error).__name__ == "PanicException":  # which cannot be imported
            return None
        raise
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
