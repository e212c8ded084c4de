"""SVG, drawn by resvg. It is handed a copy that refers to nothing outside itself, and only the packaged fonts."""

import base64
import io
import re
from importlib.resources import files
from typing import Final
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from layoutlite.paint.bitmaps import decode_bitmap
from layoutlite.resources import Loader

Tree = ElementTree.Element

_NAMESPACE: Final = "http://www.w3.org/2000/svg"
_DEEPEST: Final = 48
_TAGS: Final = frozenset(
    """svg g a defs symbol use switch style path rect circle ellipse line polyline polygon text tspan textPath image
    linearGradient radialGradient stop clipPath mask filter feBlend feColorMatrix feComposite
    feDropShadow feFlood feGaussianBlur feMerge feMergeNode feOffset""".split()  # noqa: SIM905
)
"""Without the filters that read images, or the elements whose cost an attribute can raise without bound."""
_NAME: Final = re.compile(r"(?!xmlns)[A-Za-z][\w-]*", re.ASCII)
_NOT_IN_XML: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SHAPES: Final = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_UNMASKED: Final = "mask:none !important;clip-path:none !important;"
_IMPORTANT: Final = re.compile(r"!\s*(?:important)?")
_FONTS: Final = [
    str(files("layoutlite.text") / "fonts" / f"Liberation{family}-{weight}.ttf")
    for family in ("Sans", "Serif", "Mono")
    for weight in ("Regular", "Bold")
]


def parse_svg(data: bytes) -> Tree | None:
    try:
        return ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError):  # the last two for an encoding that expat lacks
        return None


def svg_markup(root: Tree, loader: Loader, size: tuple[float, float], natural: tuple[float, float]) -> str:
    """The drawing at a size. Without a view box, what lies within its natural size is stretched to that."""
    copy = _confined(root, loader, 0)
    _cut_chains(copy)
    if "viewBox" not in copy.attrib:
        copy.attrib |= {"viewBox": f"0 0 {natural[0]} {natural[1]}", "preserveAspectRatio": "none"}
    copy.attrib |= {"xmlns": _NAMESPACE, "width": str(size[0]), "height": str(size[1])}
    return _NOT_IN_XML.sub("", ElementTree.tostring(copy, "unicode"))


def draw_svg(markup: str) -> Image.Image | None:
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


def _confined(node: Tree, loader: Loader, depth: int) -> Tree:
    """A copy without namespaces, unknown elements, or references but to its own parts and to checked bitmaps."""
    copy = Tree(_local(node.tag))
    copy.text, copy.tail = node.text, node.tail if depth else None
    for name, value in node.attrib.items():
        if _local(name) == "href":
            target = "".join(value.partition("#")[2].split())
            copy.set("href", _embedded(value, loader) if copy.tag == "image" else f"#{target}")
        elif _NAME.fullmatch(name):
            copy.set(name, value)
    if copy.tag == "image" and not copy.get("href"):
        return Tree("g")
    if depth < _DEEPEST:
        copy.extend([_confined(child, loader, depth + 1) for child in node if _local(child.tag) in _TAGS])
    return copy


def _cut_chains(root: Tree) -> None:
    """resvg follows a chain or a ring of references until the process dies, so none has more than one link."""
    nodes = list(root.iter())
    linking = {f"#{node.get('id')}" for node in nodes if "href" in node.attrib}
    compound = {f"#{node.get('id')}" for node in nodes if node.tag not in _SHAPES}
    in_masks = [inner for node in nodes if node.tag in ("mask", "clipPath") for inner in node.iter()]
    used_in_masks = {node.get("href") for node in in_masks} - compound
    for node in nodes:
        if node.tag != "use" and node.get("href") in linking:
            del node.attrib["href"]
        if node.tag == "style":
            node.text = _IMPORTANT.sub("", "".join(node.itertext()))
            del node[:]
    for node in dict.fromkeys(in_masks + [node for node in nodes if f"#{node.get('id')}" in used_in_masks]):
        node.set("style", _UNMASKED + node.get("style", ""))
        if node.get("href") in compound:
            del node.attrib["href"]


def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2]


def _embedded(reference: str, loader: Loader) -> str:
    resource = loader.fetch(reference, "image") if reference.startswith("data:") else None
    image = None if resource is None else decode_bitmap(resource.data, loader.limits)
    if image is None:
        return ""
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
