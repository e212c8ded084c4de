"""Parsing with lexbor, through selectolax."""

import re
from functools import lru_cache
from typing import Final

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from layoutlite.dom.assemble import is_template
from layoutlite.dom.foreign import child_namespace
from layoutlite.dom.html5 import parse_html
from layoutlite.dom.tree import DocumentMode, Element, Text
from layoutlite.limits import Limits

_DOCTYPE: Final = re.compile(
    r"(?>[ \t\n\f\r]+|<!--(?:-?>|.*?(?:--!?>|\Z))|<(?:\?|/(?![a-z])|!(?!doctype))[^>]*>)*(<!doctype[^>]{0,1000}>)?",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)


def parse_native(text: str, limits: Limits) -> tuple[Element, DocumentMode]:
    source = LexborHTMLParser(text, options=LexborDocumentOptions.WO_EVENTS).root
    prolog = _DOCTYPE.match(text)
    assert source is not None
    assert prolog is not None
    return _copy_tree(source, limits), _mode_of(prolog[1] or "")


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
                count += 1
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
