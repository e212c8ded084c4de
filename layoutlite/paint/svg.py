"""SVG, drawn by resvg. It is handed a copy that refers to nothing outside itself, and only the packaged fonts."""

import base64
import io
import re
from functools import cached_property
from importlib.resources import files
from typing import Final
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from layoutlite.css.cascade import Cascade
from layoutlite.css.values import Color
from layoutlite.dom.tree import Document, Element, Text
from layoutlite.paint.bitmaps import decode_bitmap
from layoutlite.paint.canvas import channels
from layoutlite.resources import Loader

Tree = ElementTree.Element

_NAMESPACE: Final = "http://www.w3.org/2000/svg"
_DEEPEST: Final = 48
_TAGS: Final = frozenset(
    """svg g a defs symbol use switch style path rect circle ellipse line polyline polygon text tspan textPath image
    linearGradient radialGradient stop pattern clipPath mask marker filter feBlend feColorMatrix feComposite
    feDropShadow feFlood feGaussianBlur feMerge feMergeNode feOffset""".split()  # noqa: SIM905
)
"""Without the filters that read images, or whose cost an attribute can raise without bound."""
_NAME: Final = re.compile(r"(?!xmlns)[A-Za-z][\w-]*", re.ASCII)
_NOT_IN_XML: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE: Final = re.compile(r"""^#(.+)|url\(\s*["']?#([^"')\s]+)""")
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
            copy.set("href", _embedded(value, loader) if copy.tag == "image" else "#" + value.partition("#")[2])
        elif _NAME.fullmatch(name):
            copy.set(name, value)
    if copy.tag == "image" and not copy.get("href"):
        return Tree("g")
    if depth < _DEEPEST:
        copy.extend([_confined(child, loader, depth + 1) for child in node if _local(child.tag) in _TAGS])
    return copy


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


class InlineSvg:
    """Turns the `svg` elements of a document into drawings that stand alone."""

    def __init__(self, document: Document, cascade: Cascade) -> None:
        self._cascade = cascade
        self._document = document

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {
            node.attributes["id"]: node
            for node in reversed(self._document.nodes)
            if isinstance(node, Element) and node.namespace == "svg" and "id" in node.attributes
        }

    def tree(self, element: Element) -> Tree:
        root = self._copy(element, is_styled=True)
        root.attrib.pop("transform", None)
        root.set("style", self._paints(element))  # the rest has been applied to its box
        self._add_referenced(root)
        return root

    def _add_referenced(self, root: Tree) -> None:
        """Icons are mostly symbols of another `svg` on the page."""
        nodes = list(root.iter())
        present = {node.get("id") for node in nodes}
        definitions = ElementTree.SubElement(root, "defs")
        for node in nodes:  # grows
            for name in [own or inner for value in node.attrib.values() for own, inner in _REFERENCE.findall(value)]:
                if name not in present and name in self._by_id:
                    definitions.append(self._copy(self._by_id[name], is_styled=False))
                    nodes += definitions[-1].iter()
                    present.update(added.get("id") for added in definitions[-1].iter())

    def _copy(self, element: Element, *, is_styled: bool) -> Tree:
        """What `use` shows inherits from where it is used, so it takes no styles from where it is defined."""
        node = Tree(element.tag, element.attributes)
        is_styled = is_styled and element.tag not in ("defs", "symbol")
        if is_styled:
            node.set("style", f"{node.get('style', '')};{self._paints(element)};{self._presence(element)}")
        for child in element.children:
            if isinstance(child, Element):
                node.append(self._copy(child, is_styled=is_styled))
            elif isinstance(child, Text) and len(node):
                node[-1].tail = child.data
            elif isinstance(child, Text):
                node.text = child.data
        return node

    def _paints(self, element: Element) -> str:
        return f"color:{_css(self._cascade.style(element).color)}"

    def _presence(self, element: Element) -> str:
        style = self._cascade.style(element)
        if element.tag != "style" and (style.display == "none" or style.visibility != "visible"):
            return "display:none"
        return f"opacity:{style.opacity}" if style.opacity < 1 else ""


def _css(color: Color) -> str:
    return "#" + bytes(channels(color)).hex()
