"""Parsing with lexbor, through selectolax."""

import re
from functools import lru_cache
from typing import Final

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from layoutlite.dom.assemble import MAX_DEPTH, is_template
from layoutlite.dom.body_mode import BLOCKS, FORMATTING
from layoutlite.dom.foreign import child_namespace
from layoutlite.dom.html5 import parse_html
from layoutlite.dom.tree import DocumentMode, Element, Text
from layoutlite.limits import Limits

_NESTING_TAG: Final = re.compile(
    rf"<(/?)(?:span|{'|'.join(sorted((BLOCKS | FORMATTING) - {'p'}))})[\s>]", re.IGNORECASE | re.ASCII
)
_DOCTYPE: Final = re.compile(
    r"(?>[ \t\n\f\r]+|<!--(?:-?>|.*?(?:--!?>|\Z))|<(?:\?|/(?![a-z])|!(?!doctype))[^>]*>)*(<!doctype[^>]{0,1000}>)?",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)


def parse_native(text: str, limits: Limits) -> tuple[Element, DocumentMode]:
    if _needs_bounds(text, limits):
        return parse_html(text, limits)
    source = LexborHTMLParser(text, options=LexborDocumentOptions.WO_EVENTS).root
    prolog = _DOCTYPE.match(text)
    assert source is not None
    assert prolog is not None
    return _copy_tree(source, limits), _mode_of(prolog[1] or "")


def _needs_bounds(text: str, limits: Limits) -> bool:
    """lexbor bounds nothing: its time and memory are quadratic in unclosed tags, and it cannot stop at a limit."""
    tags = text.count("<")
    if tags > 2 * limits.nodes:
        return True
    if tags - 2 * text.count("</") < 2 * MAX_DEPTH:
        return False
    slashes = _NESTING_TAG.findall(text)
    return slashes.count("") - slashes.count("/") > MAX_DEPTH


@lru_cache(maxsize=64)
def _mode_of(doctype: str) -> DocumentMode:
    """selectolax does not tell the mode."""
    return parse_html(doctype, Limits())[1]


def _copy_tree(source: LexborNode, limits: Limits) -> Element:
    root = Element("html", "html", _attributes(source))
    pending = [(source.first_child, root)]
    count = 0
    while pending:
        node, parent = pending.pop()
        while node is not None:
            tag = node.tag
            if tag == "-text":
                parent.children.append(Text(node.text_content or ""))
            elif tag is not None and tag != "-comment":
                element = Element(tag, child_namespace(parent, tag), _attributes(node))
                parent.children.append(element)
                is_shadow_root = is_template(element) and "shadowrootmode" in element.attributes
                first = _template_content(node) if is_shadow_root else node.first_child
                if first is not None:
                    pending.append((first, element))
            count += tag != "-comment"
            if count > limits.nodes:
                limits.check("nodes", count)
            node = node.next
    return root


def _attributes(node: LexborNode) -> dict[str, str]:
    return {name: value or "" for name, value in node.attributes.items()}


def _template_content(template: LexborNode) -> LexborNode | None:
    """Its first node."""
    fragments = template.template_fragments()
    return fragments[0].first_child if fragments else None
