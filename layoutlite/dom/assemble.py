"""From any parser's elements to a finished tree: depth, templates, shadow trees, slots and document order."""

from typing import Final

from layoutlite.dom.attributes import ascii_lower
from layoutlite.dom.construction import names
from layoutlite.dom.tree import DomNode, Element, Text

MAX_DEPTH: Final = 512
"""Chromium's parser makes siblings of all the elements that would lie deeper."""

_SHADOW_HOSTS: Final = names(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span"
)


def assemble(root: Element) -> list[DomNode]:
    """Link and number the nodes of a tree of which only `children` is set. Returns them in document order."""
    nodes: list[DomNode] = []
    hosts: list[Element] = []
    slots: list[Element] = []
    pending: list[DomNode] = [root]
    depths = [1]
    while pending:
        node, depth = pending.pop(), depths.pop()
        node.index = len(nodes)
        nodes.append(node)
        if not isinstance(node, Element):
            continue
        if node.host is not None and node.tag == "slot":
            slots.append(node)
        if node.children:
            children = _link_children(node, depth)
            if node.shadow_children is not None:
                hosts.append(node)
            pending += children[::-1]
            depths += [depth + 1] * len(children)
    _assign_slots(hosts, slots)
    return nodes


def _link_children(element: Element, depth: int) -> list[DomNode]:
    """The top nodes of its shadow tree, then its children."""
    if depth == MAX_DEPTH:
        _flatten(element)
    children = element.children
    if _link(element, children, element.host) and depth < MAX_DEPTH:
        _attach_shadow(element)
    if is_template(element):
        children.clear()
    if element.shadow_children is None:
        return children
    _link(element, element.shadow_children, element)
    return element.shadow_children + children


def _link(parent: Element, children: list[DomNode], host: Element | None) -> bool:
    """Whether there is a template among them."""
    has_template = False
    for child in children:
        child.parent = child.flat_parent = parent
        if isinstance(child, Element):
            child.host = host
            if child.tag == "template":
                has_template = True
    return has_template


def is_template(element: Element) -> bool:
    return element.tag == "template" and element.namespace == "html"


def _flatten(element: Element) -> None:
    """Make children of all its descendant elements. Each keeps its own text."""
    pending = element.children[::-1]
    element.children.clear()
    while pending:
        node = pending.pop()
        element.children.append(node)
        if isinstance(node, Element) and not is_template(node):
            pending += [child for child in reversed(node.children) if isinstance(child, Element)]
            node.children[:] = [child for child in node.children if not isinstance(child, Element)]


def _attach_shadow(host: Element) -> None:
    """HTML §13.2.6.4.4: the first `<template shadowrootmode>` becomes the shadow tree, and leaves no element."""
    if host.namespace != "html" or not (host.tag in _SHADOW_HOSTS or "-" in host.tag):
        return
    for child in host.children:
        if not isinstance(child, Element) or not is_template(child):
            continue
        if ascii_lower(child.attributes.get("shadowrootmode", "")) in ("open", "closed"):
            _remove_joining_text(host.children, child)
            host.shadow_children = host.flat_children = child.children
            return


def _remove_joining_text(siblings: list[DomNode], element: Element) -> None:
    place = siblings.index(element)
    del siblings[place]
    if 0 < place < len(siblings):
        before, after = siblings[place - 1], siblings[place]
        if isinstance(before, Text) and isinstance(after, Text):
            before.data += after.data
            del siblings[place]


def _assign_slots(hosts: list[Element], slots: list[Element]) -> None:
    """DOM §4.2.2.3. A slot without assigned nodes shows its own children."""
    by_name = {(slot.host, slot.attributes.get("name", "")): slot for slot in reversed(slots)}
    for host in hosts:
        for child in host.children:
            slot = by_name.get((host, child.attributes.get("slot", "") if isinstance(child, Element) else ""))
            if slot is not None:
                if slot.flat_children is slot.children:
                    slot.flat_children = []
                slot.flat_children.append(child)
                child.flat_parent = slot
