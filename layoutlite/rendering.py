"""The pipeline: one document in, its styles and areas out, and the same for the documents in its frames."""

from collections.abc import Sequence
from typing import Final

from layoutlite.boxes.builder import BoxBuilder
from layoutlite.boxes.replaced import Replacer
from layoutlite.css.cascade import Cascade
from layoutlite.dom.parse import parse_document
from layoutlite.dom.tree import Document, DomNode, Element
from layoutlite.errors import InputError
from layoutlite.layout.areas import Area, Scope, frame_scope, page_scope
from layoutlite.layout.engine import Engine
from layoutlite.layout.placement import Placement
from layoutlite.layout.steps import Steps
from layoutlite.resources import Loader, readable_url, resolve_url
from layoutlite.text.library import FontLibrary

CONTAINER_PASSES: Final = 4
"""Each pass settles one more level of nested query containers."""
MOST_FRAMES: Final = 1000
DEEPEST_FRAME: Final = 8


class Rendering:
    """What the stages made of one document. Its areas are linked only as long as it lives."""

    def __init__(self, document: Document, cascade: Cascade, placement: Placement | None) -> None:
        self.document = document
        self.cascade = cascade
        self.roots: list[Area] = [] if placement is None else placement.roots
        self.areas: dict[DomNode, list[Area]] = {} if placement is None else placement.by_node
        self.replaced: set[DomNode | None] = set() if placement is None else placement.replaced
        self.frames: dict[Element, Rendering] = {}

    def __del__(self) -> None:
        for area in self.roots:
            area.unlink()


class Renderer:
    """Renders one page. Its frames share its resources, diagnostics and limits."""

    def __init__(self, loader: Loader, parser: str, fonts: Sequence[bytes]) -> None:
        self.loader = loader
        self.parser = parser
        self.fonts = fonts
        self._frame_count = 0
        self._node_count = 0
        self._byte_count = 0

    def render_page(self, html: str | bytes, url: str, content_type: str, viewport: tuple[int, int]) -> Rendering:
        return self._render(self._parse(html, url, content_type), viewport, page_scope(), [url], {})

    def render_again(self, document: Document, viewport: tuple[int, int], styles: dict[Element, str]) -> Rendering:
        """The same page, with declarations added to the `style` attributes of some elements."""
        self._frame_count, self._byte_count, self._node_count = 0, 0, len(document.nodes)
        return self._render(document, viewport, page_scope(), [document.url], styles)

    def _parse(self, html: str | bytes, url: str, content_type: str) -> Document:
        diagnostics, limits = self.loader.diagnostics, self.loader.limits
        self._byte_count += len(html)
        limits.check("html_bytes", self._byte_count)
        document = parse_document(
            html, url, parser=self.parser, content_type=content_type, diagnostics=diagnostics, limits=limits
        )
        self._node_count += len(document.nodes)
        limits.check("nodes", self._node_count)
        return document

    def _render(
        self, document: Document, viewport: tuple[int, int], scope: Scope, trail: list[str], styles: dict[Element, str]
    ) -> Rendering:
        """The trail has the URLs of this document and of those around it."""
        cascade = Cascade(document, self.loader, FontLibrary(self.loader, self.fonts), viewport)
        for element, declarations in styles.items():
            cascade.override(element, declarations)
        replacer = Replacer(document, self.loader, cascade.image_sources)
        left, right = cascade.viewport_gutters()
        size = (max(viewport[0] - left - right, 0.0), float(viewport[1]))
        for passes_left in reversed(range(CONTAINER_PASSES)):
            root = BoxBuilder(document, cascade, replacer, self.loader.limits).build()
            engine = Engine(
                document.mode, size, self.loader.diagnostics, Steps(self.loader.limits, len(document.nodes))
            )
            rendering = Rendering(document, cascade, None if root is None else Placement(engine, root, scope, left))
            if not passes_left or not cascade.queried_containers or not cascade.resize_containers(_sizes(rendering)):
                break
        for element, area, inner in self._parse_frames(rendering, trail):
            _, _, width, height = area.content_box()
            frame_size = (round(width), round(height))
            rendering.frames[element] = self._render(inner, frame_size, frame_scope(area), [*trail, inner.url], {})
        return rendering

    def _parse_frames(self, outer: Rendering, trail: list[str]) -> list[tuple[Element, Area, Document]]:
        """All before any is laid out, so that a limit is met early. None may show a document of the trail again."""
        frames = []
        for node, areas in outer.areas.items():
            if isinstance(node, Element) and (node.tag == "iframe" or node.tag == "frame"):
                _, _, width, height = areas[0].content_box()
                has_room = min(width, height) >= 2 and len(trail) <= DEEPEST_FRAME and self._frame_count < MOST_FRAMES
                document = self._frame_document(outer.document, node, trail) if has_room else None
                if document is not None:
                    self._frame_count += 1
                    frames.append((node, areas[0], document))
        return frames

    def _frame_document(self, outer: Document, element: Element, trail: list[str]) -> Document | None:
        if element.tag == "iframe" and "srcdoc" in element.attributes:
            return self._parse("<!doctype html>" + element.attributes["srcdoc"], outer.base_url, "")
        reference = element.attributes.get("src", "").strip()
        url = resolve_url(outer.base_url, reference).partition("#")[0] if reference else ""
        if not url or url in trail or url.startswith(("about:", "javascript:")):
            return None
        resource = self.loader.fetch(url, "frame")
        try:
            return None if resource is None else self._parse(resource.data, resource.url, resource.content_type)
        except InputError as error:
            self.loader.diagnostics.add("missing-frame", readable_url(url), str(error))
            return None


def _sizes(rendering: Rendering) -> dict[Element, tuple[float, float]]:
    """The content sizes of the containers that styles have asked about."""
    boxes = {
        element: rendering.areas[element][0].content_box()
        for element in rendering.cascade.queried_containers
        if element in rendering.areas
    }
    return {element: (box.width, box.height) for element, box in boxes.items()}
