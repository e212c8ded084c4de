"""Finding elements by a selector."""

from layoutlite.css.selectors.matching import AnyOf, Matcher
from layoutlite.css.selectors.parser import Context, parse_selectors
from layoutlite.css.selectors.tree import Tree
from layoutlite.dom.tree import Document, Element


def select(document: Document, selectors: str) -> list[Element]:
    """As querySelectorAll. Raises ValueError, naming the selector, if it is invalid."""
    parsed = parse_selectors(selectors, Context(quirks=document.mode == "quirks"))
    if parsed is None:
        raise ValueError(f"invalid selector: {selectors!r}")
    test = AnyOf([selector.step for selector in parsed if selector.is_for_element()])
    matcher = Matcher(Tree(document))
    nodes = matcher.tree.nodes
    return [element for element, node in nodes.items() if element.host is None and test.matches(node, matcher)]
