"""The boxes of the CSS box model, read through the public interface."""

from pytest import approx

from layoutlite import Rect
from layoutlite.testing import Document, Element

SLACK = 0.1
"""A few steps of the grid of 1/64 px, to which each length is rounded."""


def near(expected):
    return approx(expected, abs=SLACK)


def px(node, name):
    return float(node.style[name].removesuffix("px"))


def _grown(rect, width_of):
    left, top, right, bottom = map(width_of, ["left", "top", "right", "bottom"])
    return Rect.from_edges(rect.left - left, rect.top - top, rect.right + right, rect.bottom + bottom)


def margin_box(node):
    return _grown(node.rect, lambda side: px(node, f"margin-{side}"))


def content_box(node):
    return _grown(node.rect, lambda side: -px(node, f"padding-{side}") - px(node, f"border-{side}-width"))


def overlap(one, other):
    shared = one.intersection(other)
    return shared is not None and min(shared.width, shared.height) > SLACK


def div(style, *children):
    return Element("div", style, children)


def render_content(element):
    """The node of the element, in a document of its own."""
    return Document(element).render().select("body > *")[0]
