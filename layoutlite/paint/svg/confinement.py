"""A copy of a drawing that refers to nothing outside itself, in a form that resvg and `cost` read alike."""

import base64
import io
import math
import re
from itertools import islice
from typing import Final

from layoutlite.boxes.replaced.bitmaps import bitmap_size
from layoutlite.paint.bitmaps import decode_bitmap
from layoutlite.paint.svg.outlines import SHAPES
from layoutlite.paint.svg.styles import cascade
from layoutlite.paint.svg.syntax import GAP, LENGTH, NUMBER, transform
from layoutlite.paint.svg.tree import Tree, local_name
from layoutlite.resources import Loader

_DEEPEST: Final = 48
_LONGEST_VALUE: Final = 1000
_MOST_ATTRIBUTES: Final = 200
"""resvg compares each with every other."""
_MOST_BITMAP_PIXELS: Final = 16_000_000
_LARGEST_BITMAP: Final = (2048, 2048)
_TEXTS: Final = ("text", "tspan", "textPath")
_TRANSFORMED: Final = (*SHAPES, "g", "a", "switch", "use", "text", "image", "clipPath")
_LINKING: Final = ("use", "textPath", "linearGradient", "radialGradient")
_TAGS: Final = frozenset(
    (
        *(*_TRANSFORMED, *_TEXTS, *_LINKING, "svg", "defs", "symbol", "stop", "mask", "filter", "feBlend"),
        *("feColorMatrix", "feComposite", "feDropShadow", "feFlood", "feGaussianBlur", "feMerge", "feMergeNode"),
        "feOffset",
    )
)
"""Without the filters that read images, or the elements whose cost an attribute can raise without bound."""
_NAME: Final = re.compile(r"(?!xmlns|(?:id|class|style|href|font)$)[A-Za-z][\w-]*", re.ASCII)
_ONLY_IN_STYLE: Final = ("mix-blend-mode", "isolation", "font-kerning")
_LISTS: Final = ("d", "points", "x", "y", "dx", "dy", "rotate")
_GRAMMARS: Final = {
    **dict.fromkeys(("width", "height", "stroke-width", "r", "rx", "ry", "cx", "cy"), re.compile(LENGTH)),
    **dict.fromkeys(("x", "y", "x1", "y1", "x2", "y2"), re.compile(LENGTH)),
    **dict.fromkeys(_ONLY_IN_STYLE, re.compile(r"[a-z-]+")),
    "opacity": re.compile(rf"(?!1$){NUMBER}%?"),  # the initial value is dropped, since it needs no layer
    **dict.fromkeys(("clip-path", "mask", "filter"), re.compile(r"(?!none$).+", re.DOTALL)),  # likewise
    **dict.fromkeys(("font-size", "letter-spacing", "word-spacing"), re.compile(rf"{LENGTH}|[a-z-]+")),
    "stroke-miterlimit": re.compile(NUMBER),
    "stroke-dasharray": re.compile(rf"none|(?:{LENGTH}{GAP})++"),
    "viewBox": re.compile(rf"(?:{NUMBER}{GAP}){{4}}"),
}
_URL: Final = re.compile(r"""url\(\s*+["']?+\s*+#([^"'()]*+)["']?+\s*+\)""")


def confined(root: Tree, loader: Loader) -> Tree:
    """Its styles are attributes, its transforms matrices and its bitmaps checked, and an id is `_` and a number."""
    return _Copier(root, loader).copy(root, 0)


class _Copier:
    def __init__(self, root: Tree, loader: Loader) -> None:
        self._loader = loader
        self._declared = cascade(root)
        self._owners = {node.attrib["id"]: node for node in reversed(self._declared) if "id" in node.attrib}
        self._ids = {name: f"_{number}" for number, name in enumerate(self._owners)}
        self._decoded_pixels = 0

    def copy(self, node: Tree, depth: int) -> Tree:
        tag = local_name(node.tag)
        copy = Tree(tag, self._attributes(node, tag))
        copy.text, copy.tail = node.text, node.tail if depth else None
        if self._owners.get(name := node.get("id", "")) is node:
            copy.set("id", self._ids[name])
        href = node.get("href") or next((node.attrib[key] for key in node.attrib if local_name(key) == "href"), "")
        if tag in _LINKING and href:
            copy.set("href", self._link(href.partition("#")[2]))
        elif tag == "image" and not self._embed(copy, href):
            return Tree("g")
        if depth < _DEEPEST:
            copy.extend([self.copy(child, depth + 1) for child in node if local_name(child.tag) in _TAGS])
        return copy

    def _attributes(self, node: Tree, tag: str) -> dict[str, str]:
        given = {
            name: value.strip()
            for name, value in islice((node.attrib | self._declared[node]).items(), _MOST_ATTRIBUTES)
        }
        kept = {name: value for name, value in given.items() if _is_kept(tag, name, value)}
        kept = {name: _URL.sub(lambda url: f"url({self._link(url[1])})", value) for name, value in kept.items()}
        if (text := kept.pop("transform", None)) and tag in _TRANSFORMED:
            kept["transform"] = f"matrix({' '.join(map(repr, transform(text)))})"
        if style := [f"{name}:{kept.pop(name)}" for name in _ONLY_IN_STYLE if name in kept]:
            kept["style"] = ";".join(style)
        return kept

    def _link(self, name: str) -> str:
        return "#" + self._ids.get(name.strip(), "missing")

    def _embed(self, image: Tree, href: str) -> bool:
        """Give an `image` its bitmap, and the size of that as a view box."""
        resource = self._loader.fetch(href, "image") if href.startswith("data:") else None
        if resource is None or self._decoded_pixels > _MOST_BITMAP_PIXELS:
            return False
        self._decoded_pixels += math.prod(bitmap_size(resource.data) or (0, 0))
        bitmap = decode_bitmap(resource.data, self._loader.limits)
        if bitmap is None:
            return False
        if not image.attrib.keys() & {"width", "height"}:
            image.attrib |= {"width": str(bitmap.width), "height": str(bitmap.height)}
        bitmap.thumbnail(_LARGEST_BITMAP)
        png = io.BytesIO()
        bitmap.save(png, "PNG", compress_level=1)
        image.set("href", "data:image/png;base64," + base64.b64encode(png.getvalue()).decode())
        image.set("viewBox", f"0 0 {bitmap.width} {bitmap.height}")
        return True


def _is_kept(tag: str, name: str, value: str) -> bool:
    """An inherited value is parsed again for each element that it reaches, so none may be long."""
    if not _NAME.fullmatch(name) or value == "inherit" or (len(value) > _LONGEST_VALUE and name not in _LISTS):
        return False
    return name not in _GRAMMARS or (tag in _TEXTS and name in _LISTS) or bool(_GRAMMARS[name].fullmatch(value))
