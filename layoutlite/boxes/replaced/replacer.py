"""Which elements are replaced, and by what (HTML §15.4)."""

import re
from typing import Final

from layoutlite.boxes.replaced.control_box import Control, shown_width
from layoutlite.boxes.replaced.controls import input_box, input_type, textarea_box
from layoutlite.boxes.replaced.missing_image import MissingImages
from layoutlite.boxes.replaced.natural import NO_SIZE, SVG, NaturalSize, image_size, svg_size
from layoutlite.boxes.replaced.select import select_box, text_content
from layoutlite.boxes.tree import Box, Replaced
from layoutlite.css.srcset import ImageSources
from layoutlite.css.style import Style
from layoutlite.dom.attributes import WHITESPACE
from layoutlite.dom.tree import Document, Element, Text
from layoutlite.resources import Loader, media_type, readable_url, resolve_url

_TAGS: Final = frozenset(("img", "input", "select", "textarea", "meter", "progress", "svg", "math")) | {
    "iframe",
    "frame",
    "video",
    "audio",
    "embed",
    "object",
}
_EMPTY: Final = NaturalSize(0.0, 0.0, None)
_TYPE_IN_URL: Final = re.compile(r"data:([^;,]*)|[^?#]*\.(\w+)(?:[?#]|\Z)", re.ASCII)
_TYPE_OF_EXTENSION: Final = {
    **dict.fromkeys(("png", "gif", "jpg", "jpeg", "webp", "avif", "bmp", "ico"), "image/*"),
    **dict.fromkeys(("swf", "pdf", "class", "jar", "wmv", "mov", "xap"), "application/*"),
    "svg": SVG,
}
_FORMULA_HEIGHT: Final = 0.7
"""In em: that of a digit."""


class Replacer:
    """Finds the replaced content of one document's elements."""

    def __init__(self, document: Document, loader: Loader, sources: ImageSources) -> None:
        self._base_url = document.base_url
        self._loader = loader
        quirks = document.mode == "quirks"
        self._sources = sources
        self._missing_images = MissingImages(quirks)
        self._sizes: dict[str, NaturalSize | None] = {}

    def replace(self, element: Element, style: Style) -> Box | None:
        """The element's own box, which is atomic if its display is inline; None if it shows its children."""
        content = style.content
        if content is not None and len(content) == 1 and content[0].kind == "url":
            return self._image(element, style, content[0].value) or _box(element, style, _EMPTY)
        tag = element.tag
        if tag not in _TAGS:
            return None
        if element.namespace != "html":
            return _foreign_box(element, style)
        if tag == "img":
            return self._img(element, style)
        if tag == "input":
            return self._img(element, style) if input_type(element) == "image" else input_box(element, style)
        if tag in ("select", "textarea"):
            return select_box(element, style) if tag == "select" else textarea_box(element, style)
        if tag in ("meter", "progress"):
            return _gauge(element, style)
        if tag in ("embed", "object"):
            return self._embedded(element, style)
        poster = self._image(element, style, self._url(element, "poster")) if tag == "video" else None
        return poster or _box(element, style, NO_SIZE)

    def generated_image(self, url: str, style: Style) -> Box | None:
        """An image in `content` or a list marker; None if it is missing."""
        return self._image(None, style, url)

    def _url(self, element: Element, attribute: str) -> str:
        reference = element.attributes.get(attribute, "").strip(WHITESPACE)
        return reference and resolve_url(self._base_url, reference)

    def _img(self, element: Element, style: Style) -> Box:
        reference, density, _ = self._sources.choose(element)
        image = self._image(element, style, resolve_url(self._base_url, reference), density) if reference else None
        return image or self._missing_images.box(element, style, bool(reference))

    def _image(self, element: Element | None, style: Style, url: str, density: float = 1.0) -> Replaced | None:
        if url not in self._sizes:
            resource = self._loader.fetch(url, "image")
            self._sizes[url] = resource and image_size(resource)
            if resource is not None and self._sizes[url] is None:
                self._loader.diagnostics.add("missing-image", readable_url(url), "not an image that a browser shows")
        size = self._sizes[url]
        if size is None:
            return None
        box = _box(element, style, size.scaled(style.effective_zoom / density))
        box.image_url = url
        return box

    def _embedded(self, element: Element, style: Style) -> Box | None:
        """An image, a document, or the room for a plug-in, which fallback content takes if there is any."""
        is_object = element.tag == "object"
        url = self._url(element, "data" if is_object else "src")
        kind = media_type(element.attributes.get("type", "")) or _type_from_url(url)
        if url and kind.startswith("image/"):
            image = self._image(element, style, url)
            if image is not None or kind != SVG:
                return image or (None if is_object else _box(element, style, _EMPTY))
        is_document = url and (kind in ("", SVG) or kind.startswith("text/") or kind.endswith("xml"))
        if is_object and not is_document and _has_fallback(element):
            return None
        return _box(element, style, NO_SIZE) if is_object or url or kind else None


def _box(element: Element | None, style: Style, size: NaturalSize) -> Replaced:
    if "size" in style.contain:
        size = NaturalSize(style.contain_intrinsic_width or 0.0, style.contain_intrinsic_height or 0.0, None)
    return Replaced(style, element, size.width, size.height, size.ratio)


def _gauge(element: Element, style: Style) -> Control:
    """It has no size but what its style gives it, and as a block it fills the line."""
    box = Control(style, element, 0.0, 0.0, None)
    box.fits_content = False
    return box


def _foreign_box(element: Element, style: Style) -> Box | None:
    if element.tag != element.namespace:
        return None
    if element.tag == "svg":
        zoom = style.effective_zoom
        return _box(element, style, svg_size(element.attributes, style.font_size / zoom).scaled(zoom))
    # A formula is not laid out. It takes the room of its characters in a row.
    text = "".join(text_content(element).split())
    box = Control(
        style, element, shown_width(text, style), float(round(_FORMULA_HEIGHT * style.font_size)) if text else 0.0, None
    )
    box.label = text
    return box


def _type_from_url(url: str) -> str:
    found = _TYPE_IN_URL.match(url)
    if found is None:
        return ""
    return media_type(found[1]) if found[2] is None else _TYPE_OF_EXTENSION.get(found[2].lower(), "")


def _has_fallback(element: Element) -> bool:
    for child in element.children:
        if isinstance(child, Element) and child.tag != "param":
            return True
        if isinstance(child, Text) and child.data.strip(WHITESPACE):
            return True
    return False
