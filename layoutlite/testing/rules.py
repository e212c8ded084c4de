"""What the assertions demand of one rendered page. Each rule yields a line for every breach of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from layoutlite.geometry import Rect
from layoutlite.node import Node
from layoutlite.page import Page

LONGEST_QUOTE: Final = 30
EDGES: Final[dict[str, Callable[[Rect], float]]] = {
    "left": lambda rect: rect.left,
    "right": lambda rect: rect.right,
    "top": lambda rect: rect.top,
    "bottom": lambda rect: rect.bottom,
    "center-x": lambda rect: rect.center[0],
    "center-y": lambda rect: rect.center[1],
}

Boxes = dict[Node, Rect]


def shown(nodes: Sequence[Node]) -> Boxes:
    """The nodes that have a box and are not `visibility: hidden`, be they clipped or off the page."""
    return {node: node.rect for node in nodes if node.rect is not None and node.computed.visibility == "visible"}


def overlaps(boxes: Boxes, tolerance: float) -> Iterator[str]:
    """Only what a reader can see counts, line by line, and no element overlaps its own ancestors."""
    pieces = [
        (piece, node)
        for node in boxes
        if (seen := node.visible_rect) is not None
        for rect in node.rects
        if (piece := rect.intersection(seen)) is not None
    ]
    reported: set[tuple[Node, Node]] = set()
    above: list[tuple[Rect, Node]] = []
    for piece, node in sorted(pieces, key=lambda entry: entry[0].top):
        above = [entry for entry in above if entry[0].bottom > piece.top]
        for other_piece, other in above:
            shared = piece.intersection(other_piece)
            if shared is None or min(shared.width, shared.height) <= tolerance or _are_nested(node, other):
                continue
            if (other, node) not in reported:
                reported |= {(other, node), (node, other)}
                size = f"{_number(shared.width)} x {_number(shared.height)} px"
                yield _breach(f"these overlap by {size}", (other, other_piece), (node, piece))
        above.append((piece, node))


def escapes(boxes: Boxes, containers: Boxes, tolerance: float) -> Iterator[str]:
    """A node belongs in its nearest ancestor among the containers or, if it has none, in any of them."""
    for node, rect in boxes.items():
        others = [other for other in containers if other is not node]
        candidates = [outer for outer in node.ancestors() if outer in containers][:1] or others
        if not candidates:
            yield _breach("no container is shown for this", (node, rect))
            continue
        container = min(candidates, key=lambda candidate: _excess(rect, containers[candidate]))
        excess, side = _excess(rect, containers[container])
        if excess > tolerance:
            what = f"the first sticks out of the second by {_number(excess)} px at the {side}"
            yield _breach(what, (node, rect), (container, containers[container]))


def misalignments(boxes: Boxes, references: Boxes, edge: str, tolerance: float) -> Iterator[str]:
    """A node is compared with its closest relative among the references, so each card is compared within itself."""
    position = EDGES[edge]
    first_within: dict[Node, Node] = {}
    for reference in references:
        for outer in (reference, *reference.ancestors()):
            first_within.setdefault(outer, reference)
    for node, rect in boxes.items():
        relatives = (first_within.get(outer, node) for outer in (node, *node.ancestors()))
        other = next((relative for relative in relatives if relative is not node), None)
        if other is None:
            if node in references and len(references) > 1:
                continue  # the first of several, with which the others are compared
            yield _breach("nothing is shown to align this with", (node, rect))
        elif (distance := abs(position(rect) - position(references[other]))) > tolerance:
            what = f"these differ by {_number(distance)} px at the {edge}"
            yield _breach(what, (node, rect), (other, references[other]))


def horizontal_overflows(page: Page, ignored: Sequence[Node], tolerance: float) -> Iterator[str]:
    """The outermost nodes that pass the side of the viewport towards which the page would scroll."""
    body = next(iter(page.select("body")), page.root)
    side = "left" if body.computed.direction == "rtl" else "right"
    settled = {inner for node in ignored for inner in node.walk()}
    for node in page.root.walk():
        rect = node.rect
        if rect is None or not rect.area or node in settled:
            continue
        excess = -rect.left if side == "left" else rect.right - page.viewport[0]
        if excess > tolerance and _widens_page(node, (page.root, body)):
            settled.update(node.walk())
            yield _breach(f"this passes the {side} of the viewport by {_number(excess)} px", (node, rect))


def _widens_page(node: Node, viewport_elements: tuple[Node, Node]) -> bool:
    """Not if it is fixed, or if a box on its chain of containing blocks clips or scrolls (CSS 2.1 §11.1.1)."""
    position = "static" if node.tag == "#text" else node.computed.position
    for outer in node.ancestors():
        style = outer.computed
        if outer.is_replaced:
            return False
        is_skipped = position == "fixed" or (position == "absolute" and style.position == "static")
        if outer.rect is None or (is_skipped and not style.contains_fixed):
            continue
        clips = style.overflow_x != "visible" or "paint" in style.contain
        if clips and style.display != "inline" and outer not in viewport_elements:
            return False
        position = style.position
    return position != "fixed"


def _are_nested(one: Node, other: Node) -> bool:
    return one is other or one in other.ancestors() or other in one.ancestors()


def _excess(inner: Rect, outer: Rect) -> tuple[float, str]:
    return max(
        (outer.left - inner.left, "left"),
        (inner.right - outer.right, "right"),
        (outer.top - inner.top, "top"),
        (inner.bottom - outer.bottom, "bottom"),
    )


def _breach(what: str, *boxes: tuple[Node, Rect]) -> str:
    lines = [f"{what}:"]
    for node, rect in boxes:
        numbers = ", ".join(f"{name}={_number(value)}" for name, value in zip(Rect._fields, rect, strict=True))
        lines.append(f"  {_label(node)} at {node.xpath}: Rect({numbers})")
    return "\n".join(lines)


def _label(node: Node) -> str:
    if node.tag == "#text":
        text = " ".join(node.text.split())
        return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")
    identifier = f"#{node.attributes['id']}" if node.attributes.get("id") else ""
    return ".".join([node.tag + identifier, *node.attributes.get("class", "").split()])


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"
