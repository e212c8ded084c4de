"""Rendering a page, and the result."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Final, TypedDict, Unpack

from layoutlite.css.select import select
from layoutlite.diagnostics import Diagnostic, Diagnostics
from layoutlite.dom.tree import DomNode, Element, Text
from layoutlite.errors import InputError, MissingResourceError
from layoutlite.garbage import collection_paused, count_page
from layoutlite.geometry import Rect
from layoutlite.limits import Limits
from layoutlite.node import Node, Tree
from layoutlite.provenance import provenance
from layoutlite.rendering import Renderer, Rendering
from layoutlite.resources import Loader, Resource, Source, public_url
from layoutlite.reveal import hiding_elements
from layoutlite.sources import Resources, open_page_file, source_from

if TYPE_CHECKING:
    from PIL.Image import Image

    from layoutlite.paint.picture import Painter, Picture

DEFAULT_VIEWPORT: Final = (1366, 768)
LARGEST_VIEWPORT: Final = 1_000_000
RECURSION_LIMIT: Final = 30_000
"""Enough for the 512 levels at which the parser stops nesting, with the anonymous boxes between them."""
SHOWN: Final = "opacity: 1 !important; visibility: visible !important;"

Fonts = Iterable[str | os.PathLike[str] | bytes]


class Options(TypedDict, total=False):
    """What every way of rendering takes, as `render` describes it."""

    viewport: tuple[int, int]
    parser: str
    fonts: Fonts
    strict: bool
    limits: Limits | None


class Page:
    """A rendered page."""

    def __init__(self, rendering: Rendering, renderer: Renderer, viewport: tuple[int, int]) -> None:
        self.rendering = rendering
        self.renderer = renderer
        self.viewport = viewport
        self.url = public_url(rendering.document.url) or None
        self._diagnostics = list(renderer.loader.diagnostics)
        self._tree = Tree(rendering)
        self._nodes = self._tree.nodes(self._tree.main)
        self.root = self._tree.root(self._tree.main)

    def __repr__(self) -> str:
        return f"<Page {self.url or self.title!r}>"

    def nodes(self) -> Iterator[Node]:
        """The elements and text nodes in document order, with those of shadow trees and frames."""
        return iter(self._nodes)

    def select(self, selector: str) -> list[Node]:
        """The elements that match, as querySelectorAll finds them. Raises ValueError for an invalid selector."""
        return [self._node(element) for element in select(self.rendering.document, selector)]

    def node_at(self, x: float, y: float) -> Node | None:
        """The visible element that is uppermost at a point, as elementFromPoint finds it."""
        return self._tree.node_at(self._tree.main, x, y)

    def _node(self, dom: DomNode) -> Node:
        return self._tree.node(self._tree.main, dom)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """What was missing or not understood, and whether the page waits for a script to show it."""
        if not self._hiding:
            return self._diagnostics
        more = f"and {len(self._hiding) - 1} more" if len(self._hiding) > 1 else ""
        return [*self._diagnostics, Diagnostic("hidden-until-script", self._hiding[0].xpath, more)]

    def revealed(self) -> "Page":
        """The page as it would be once a script had shown it; itself, if it is not hidden until one runs."""
        return self._revealed if self._hiding else self

    @cached_property
    def _hiding(self) -> list[Node]:
        return hiding_elements(self.root)

    @cached_property
    def _revealed(self) -> "Page":
        hiding = set(self._hiding)
        styles = {
            element: SHOWN + ("display: block !important" if node.computed.display == "none" else "")
            for element in self.rendering.document.nodes
            if (node := self._node(element)) in hiding and isinstance(element, Element)
        }
        with collection_paused():
            rendering = self.renderer.render_again(self.rendering.document, self.viewport, styles)
            page = Page(rendering, self.renderer, self.viewport)
        page.url, page.diagnostics, page._hiding = self.url, self.diagnostics, []
        return page

    def paint(self, region: tuple[float, float, float, float] | None = None, scale: float = 1.0) -> "Image":
        """The page as an RGB image, or the region (x, y, width, height) of it, at `scale` pixels to a CSS pixel."""
        return self.picture(region, scale).image()

    def picture(self, region: tuple[float, float, float, float] | None = None, scale: float = 1.0) -> "Picture":
        """The same, not yet painted. Its `save` writes a PNG of any height in bounded memory."""
        rect = self._painter.extent(self.rect, self.viewport) if region is None else Rect(*region)
        return self._painter.picture(rect, scale)

    def paint_image(self, node: Node, scale: float = 1.0) -> "Image | None":
        """An image, `svg` or control alone, without what lies over or under it, as RGBA; None if it shows nothing."""
        place = self._tree.first_area(node)
        return None if place is None else self._painter.content(*place, scale)

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_()

    @cached_property
    def _painter(self) -> "Painter":
        from layoutlite.paint.picture import Painter

        return Painter(self.rendering, self.renderer.loader)

    def summary(self) -> dict[str, object]:
        """What a result file says of its page: what it is, how it was rendered, and what was missing."""
        return {
            "url": self.url,
            "title": self.title,
            "rendering": provenance(self.viewport, self.renderer.parser, self.renderer.fonts),
            "diagnostics": [diagnostic._asdict() for diagnostic in self.diagnostics],
        }

    @cached_property
    def title(self) -> str:
        for node in self.rendering.document.nodes:
            if isinstance(node, Element) and node.tag == "title" and node.namespace == "html":
                return " ".join("".join(child.data for child in node.children if isinstance(child, Text)).split())
        return ""

    @cached_property
    def rect(self) -> Rect:
        """All that a reader can scroll over: the viewport, and what is visible below and to the right of it."""
        seen = [rect for dom in self.rendering.areas if (rect := self._node(dom).visible_rect) is not None]
        return Rect.around([Rect(0.0, 0.0, float(self.viewport[0]), float(self.viewport[1])), *seen])


def render(
    html: str | bytes,
    url: str | None = None,
    resources: Resources = None,
    viewport: tuple[int, int] = DEFAULT_VIEWPORT,
    parser: str = "html5lib",
    *,
    fonts: Fonts = (),
    strict: bool = False,
    limits: Limits | None = None,
) -> Page:
    """Lay out a page. Neither the disk nor the network is touched for it: all that it refers to is in `resources`.

    :param url: what its relative references are read against.
    :param resources: a function of the URL, or a mapping from URL to bytes, text, a file or a folder.
    :param parser: "html5lib", or "native" from the extra `fast`.
    :param fonts: font files to have beside the packaged ones.
    :param strict: raise `MissingResourceError` if a stylesheet is missing.
    """
    if not isinstance(html, (str, bytes)):
        raise TypeError(f"html must be str or bytes, not {type(html).__name__}; render_file takes a path")
    source = source_from(resources, url or "", limits)
    return render_document(
        html, url or "", "", source, viewport=viewport, parser=parser, fonts=fonts, strict=strict, limits=limits
    )


def render_file(
    path: str | os.PathLike[str],
    *,
    root: str | os.PathLike[str] | None = None,
    url: str | None = None,
    resources: Resources = None,
    **options: Unpack[Options],
) -> Page:
    """Lay out a saved page with the stylesheets, images, fonts and frames that its relative references lead to.

    :param root: the folder that a path from `/` starts at. No file outside it is read.
    :param url: where the page was saved from, which becomes `page.url`.
    :param resources: as for `render`, and asked before the disk.
    """
    limits = options.get("limits") or Limits()
    file, on_disk = open_page_file(path, root, limits)
    if not file.data:
        raise InputError(f"{path}: the file is empty")
    given = source_from(resources, file.url, limits)

    def source(wanted: str) -> Resource | None:
        return given(wanted) or on_disk(wanted)

    try:
        page = render_document(file.data, file.url, file.content_type, source, **options)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    page.url = url or page.url
    return page


def render_document(html: str | bytes, url: str, content_type: str, source: Source, **options: Unpack[Options]) -> Page:
    """What all ways of rendering come to, once they have a page and a source for its resources."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}")
    viewport = _checked(options.get("viewport", DEFAULT_VIEWPORT))
    parser = options.get("parser", "html5lib")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    loader = Loader(source, Diagnostics(), options.get("limits") or Limits())
    count_page(loader)
    renderer = Renderer(loader, parser, [_font_data(font) for font in options.get("fonts", ())])
    with collection_paused():
        page = Page(renderer.render_page(html, url, content_type, viewport), renderer, viewport)
    missing = [diagnostic.subject for diagnostic in loader.diagnostics if diagnostic.kind == "missing-stylesheet"]
    if missing and options.get("strict"):
        raise MissingResourceError(f"missing stylesheet: {', '.join(missing)}")
    return page


def _checked(viewport: tuple[int, int]) -> tuple[int, int]:
    if len(viewport) != 2 or not all(1 <= side <= LARGEST_VIEWPORT for side in viewport):
        raise ValueError(f"viewport must be a width and a height from 1 to {LARGEST_VIEWPORT}, not {viewport!r}")
    return round(viewport[0]), round(viewport[1])


def _font_data(font: str | os.PathLike[str] | bytes) -> bytes:
    try:
        return font if isinstance(font, bytes) else Path(font).read_bytes()
    except OSError as error:
        raise InputError(f"font {font!s}: {error.strerror}") from error
