"""Two ways to lay out a document that must agree."""

import re
from dataclasses import replace

from hypothesis import given

from layoutlite.diagnostics import Diagnostics
from layoutlite.layout.areas import page_scope
from layoutlite.layout.engine import Engine
from layoutlite.layout.placement import Placement
from layoutlite.layout.steps import Steps
from layoutlite.limits import Limits
from layoutlite.testing import Document, Element
from layoutlite.testing.strategies import FEATURES, documents
from tests.properties.boxes import near

WIDTH = 400


def mirrored(element):
    def swap(css):
        return re.sub("left|right", lambda side: "left" if side[0] == "right" else "right", css)

    style = {swap(name): swap(value) for name, value in element.style.items()}
    children = [mirrored(child) if isinstance(child, Element) else child for child in element.children]
    return replace(element, style=style, children=children)


def element_rects(element, direction):
    page = Document(Element("main", {"direction": direction}, [element])).render(viewport=(WIDTH, 600))
    return [node.rect for node in page.select("main *")]


# Latin words keep their order under `rtl`, and so do the inline boxes among them.
@given(documents([feature for feature in FEATURES if feature != "inline"]))
def test_a_mirrored_document_under_rtl_has_the_mirrored_layout(document):
    # The root is the containing block of absolute boxes, so that it has the direction too.
    content = Element("div", {"position": "relative"}, [document.content])
    for rect, mirror in zip(element_rects(content, "ltr"), element_rects(mirrored(content), "rtl"), strict=True):
        assert tuple(mirror) == near(tuple(rect._replace(x=WIDTH - rect.right)))


class Forgetful(dict):
    def __setitem__(self, key, value):
        pass


def rects_by_node(areas):
    return {node: [area.rect() for area in own] for node, own in areas.items()}


@given(documents())
def test_cached_layout_equals_uncached(document):
    rendering = document.render(viewport=(WIDTH, 600)).rendering
    engine = Engine(rendering.document.mode, (float(WIDTH), 600.0), Diagnostics(), Steps(Limits(), 10**6))
    caches = ["fragments", "widths", "contributions", "prepared", "follows_height", "_fixed_edges"]
    for cache in caches:
        assert getattr(engine, cache) == {}
        setattr(engine, cache, Forgetful())
    uncached = Placement(engine, rendering.roots[0].fragment.box, page_scope())
    assert rects_by_node(uncached.by_node) == rects_by_node(rendering.areas)
