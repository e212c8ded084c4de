from layoutlite.diagnostics import Diagnostics
from layoutlite.dom.parse import parse_document
from layoutlite.dom.tree import Text
from layoutlite.limits import Limits


def parse(html, parser="html5lib", url="https://example.com/a/page", content_type="", diagnostics=None, **limits):
    diagnostics = Diagnostics() if diagnostics is None else diagnostics
    return parse_document(
        html, url, parser=parser, content_type=content_type, diagnostics=diagnostics, limits=Limits(**limits)
    )


def outline(nodes):
    """Such as `p('a' b('c')) svg:svg`."""
    return " ".join(map(_outline, nodes))


def _outline(node):
    if isinstance(node, Text):
        return repr(node.data)
    name = node.tag if node.namespace == "html" else f"{node.namespace}:{node.tag}"
    return f"{name}({outline(node.children)})" if node.children else name


def body(document):
    return document.root.children[-1]
