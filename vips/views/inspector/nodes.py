"""The DOM tree as rows, which `model.js` reads."""

from layoutlite import Node, Page
from vips.views.inspector.packing import Table, packed_rect, shortened
from vips.views.inspector.styles import Styles

Numbers = dict[Node, int]


def listed_nodes(page: Page) -> Numbers:
    """All nodes but blank text, numbered in document order."""
    nodes = [node for node in page.root.walk() if node.tag != "#text" or node.text.strip()]
    return {node: number for number, node in enumerate(nodes)}


def node_data(numbers: Numbers) -> dict[str, object]:
    attributes, styles = Table(), Styles()
    undisplayed: set[Node | None] = set()
    """What is inside these was never styled, and is not styled for our sake."""
    rows = []
    for node in numbers:
        parent, is_text = node.parent, node.tag == "#text"
        is_styled = not is_text and parent not in undisplayed
        if not is_text and (not is_styled or node.computed.display == "none"):
            undisplayed.add(node)
        pairs = [attributes.number((name, shortened(value))) for name, value in node.attributes.items()]
        rows.append(
            [
                None if parent is None else numbers[parent],
                node.tag,
                _own_path(node),
                packed_rect(node.rect),
                int(node.visible),
                shortened(" ".join(node.text.split())) if is_text else pairs,
                styles.of(node) if is_styled else None,
            ]
        )
    return {"nodes": rows, "attributes": attributes.values(), **styles.data()}


def _own_path(node: Node) -> str:
    """Its XPath from its parent's; or from the root, with a slash in front, if a slot has moved it."""
    return node.xpath if node.parent is None else node.xpath.removeprefix(f"{node.parent.xpath}/")
