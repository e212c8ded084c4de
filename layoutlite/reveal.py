"""Finding the elements that keep a page out of sight until a script, which never runs here, would show it."""

from typing import Final

from layoutlite.node import Node

NEARLY_BLANK: Final = 100
"""A page that shows fewer characters than this may be no more than a notice or a spinner."""
WHOLE_PAGE: Final = 0.8
"""An element with this share of the text holds the page itself, and not a dialog or a menu."""
NEVER_SHOWN: Final = frozenset({"head", "script", "style", "template", "title", "select", "textarea", "svg", "dialog"})


def hiding_elements(root: Node) -> list[Node]:
    """The wrappers of a nearly blank page, or else the invisible boxes in flow if they hold most of the text."""
    shown = 0
    waiting: dict[Node, int] = {}
    stack = [root]
    while stack:
        node = stack.pop()
        if node.tag == "#text":
            shown += _length(node) if node.rect is not None else 0
        elif node.computed.display != "none":
            if not _is_invisible(node):
                stack += node.children if node.tag != "iframe" else []
            elif node.rect is not None and (not node.computed.is_out_of_flow() or node.tag == "body"):
                texts = [inner for inner in node.walk() if inner.tag == "#text" and inner.rect is not None]
                waiting[node] = sum([_length(text) for text in texts if not text.visible])
                shown += sum([_length(text) for text in texts]) - waiting[node]
    if sum(waiting.values()) > shown:
        return [inner for node in reversed(waiting) for inner in _invisible_in_flow(node)]
    return _hidden_wrappers(root, shown) if shown < NEARLY_BLANK else []


def _is_invisible(element: Node) -> bool:
    return element.computed.opacity == 0.0 or element.computed.visibility != "visible"


def _invisible_in_flow(element: Node) -> list[Node]:
    """It, and those in it that fade in on their own. Menus that drop down are positioned, and stay hidden."""
    found, stack = [element], element.children
    while stack:
        node = stack.pop()
        if node.tag != "#text" and node.rect is not None and not node.computed.is_out_of_flow():
            found += [node] if node.computed.opacity == 0.0 else []
            stack += node.children
    return found


def _hidden_wrappers(root: Node, shown: int) -> list[Node]:
    lengths: dict[Node, int] = {}
    total = _measure(root, lengths)
    wrappers: list[Node] = []
    node: Node | None = root
    while node is not None and total > shown and node.tag != "#text":
        is_page = total >= NEARLY_BLANK or node.tag in ("html", "body")
        if is_page and (node.computed.display == "none" or _is_invisible(node)):
            wrappers.append(node)
        node = next((child for child in node.children if lengths.get(child, 0) >= WHOLE_PAGE * total), None)
    return wrappers


def _measure(node: Node, lengths: dict[Node, int]) -> int:
    if node.tag in NEVER_SHOWN:
        return 0
    lengths[node] = _length(node) if node.tag == "#text" else sum([_measure(child, lengths) for child in node.children])
    return lengths[node]


def _length(text: Node) -> int:
    return len(text.text.strip())
