"""A selector with all that decides whether its declarations apply, and how strongly (CSS Cascade 6 §2, §3)."""

import re
from typing import Final

from layoutlite.css.containers import ContainerQuery
from layoutlite.css.declarations import Block, parse_block
from layoutlite.css.selectors.matching import Matcher, Test
from layoutlite.css.selectors.parser import Context, Selector
from layoutlite.css.selectors.tree import Node
from layoutlite.css.stylesheets import Sheet

_SETS_CONTENT: Final = re.compile(r"(?:^|[;/ \t\n])(?:content|all)[ \t\n]*+[:/]|\\")

Roots = list[tuple[Node, int]]
"""Scoping roots, each with its distance in generations, the nearest first."""


class Layer:
    def __init__(self, is_user_agent: bool = False) -> None:
        self.is_user_agent = is_user_agent
        self.rank = -1
        self._sublayers: dict[str | int, Layer] = {}

    def sublayer(self, path: list[str]) -> "Layer":
        """Declared now if it is new. An empty path makes an anonymous one."""
        layer = self
        keys: list[str | int] = [*path] if path else [len(self._sublayers)]
        for key in keys:
            layer = layer._sublayers.setdefault(key, Layer())
        return layer

    def rank_all(self) -> None:
        """Once all layers are declared: later ones are stronger, and a layer is stronger than those within it."""
        strongest_first = []
        pending = [self]
        while pending:
            strongest_first.append(pending.pop())
            pending += strongest_first[-1]._sublayers.values()
        for rank, layer in enumerate(reversed(strongest_first)):
            layer.rank = rank


class Scope:
    """An `@scope` rule."""

    def __init__(self, start: Test | Node, limit: Test | None, outer: "Scope | None") -> None:
        self._start = start
        self._limit = limit
        self._outer = outer
        self._roots: dict[Node | None, Roots] = {None: []}

    def roots(self, node: Node, matcher: Matcher) -> Roots:
        """Those whose scope holds the node."""
        unknown = []
        ancestor: Node | None = node
        while ancestor is not None and ancestor not in self._roots:
            unknown.append(ancestor)
            ancestor = ancestor.parent
        for ancestor in reversed(unknown):
            self._roots[ancestor] = self._find_roots(ancestor, matcher)
        return self._roots[node]

    def _find_roots(self, node: Node, matcher: Matcher) -> Roots:
        top = matcher.tree.nodes[matcher.tree.document.root]
        outer_roots = [(top, 0)] if self._outer is None else self._outer.roots(node, matcher)
        if not outer_roots:
            return []
        start, limit = self._start, self._limit
        roots = [(root, distance + 1) for root, distance in self._roots[node.parent]]
        if (
            any(matcher.matches_in(start, node, root) for root, _ in outer_roots)
            if isinstance(start, Test)
            else start is node
        ):
            roots.insert(0, (node, 0))
        return [pair for pair in roots if limit is None or not matcher.matches_in(limit, node, pair[0])]


class Place:
    """Where a rule stands: its sheet, and the rules around it."""

    __slots__ = ("sheet", "owner", "context", "layer", "scope", "queries", "depth")

    def __init__(self, sheet: Sheet, owner: Node | None, context: Context, layer: Layer) -> None:
        self.sheet = sheet
        self.owner = owner
        """The parent of the `link` or `style` element."""
        self.context = context
        self.layer = layer
        self.scope: Scope | None = None
        self.queries: tuple[list[ContainerQuery], ...] = ()
        self.depth = 0

    def inner(self) -> "Place":
        """A copy for the rules within a rule."""
        place = Place(self.sheet, self.owner, self.context, self.layer)
        place.scope, place.queries, place.depth = self.scope, self.queries, self.depth + 1
        return place


class Entry:
    __slots__ = ("selector", "body", "place", "order", "distance", "_block", "_may_set_content", "_at_distance")

    def __init__(self, selector: Selector, body: str, place: Place, order: int, distance: int = 1 << 20) -> None:
        self.selector = selector
        self.body = body
        self.place = place
        self.order = order
        self.distance = distance
        """From its scoping root to the element that it matched."""
        self._block: Block | None = None
        self._may_set_content: bool | None = None
        self._at_distance: dict[int, Entry] | None = None

    def block(self) -> Block:
        if self._block is None:
            self._block = parse_block(self.body, self.place.sheet.base_url, self.place.context.quirks)
        return self._block

    def may_set_content(self) -> bool:
        """Told from the text, so that a reset such as `*::before { margin: 0 }` costs no styles."""
        if self._may_set_content is None:
            self._may_set_content = _SETS_CONTENT.search(self.body.lower()) is not None
        return self._may_set_content

    def strength(self) -> tuple[int, int, int, int]:
        return self.place.layer.rank, self.selector.specificity, -self.distance, self.order

    def match(self, node: Node, matcher: Matcher) -> "Entry | None":
        """Itself, or within `@scope` its like with the distance filled in; None if it does not match."""
        scope, step = self.place.scope, self.selector.step
        if scope is None:
            return self if step.matches(node, matcher) else None
        for root, distance in scope.roots(node, matcher):
            if matcher.matches_in(step, node, root):
                self._at_distance = self._at_distance or {}
                like = Entry(self.selector, self.body, self.place, self.order, distance)
                return self._at_distance.setdefault(distance, like)
        return None


class Group:
    """The entries that matched, from the weakest to the strongest. Equal ones are one object, and so cheap as keys."""

    __slots__ = ("entries", "is_conditional", "_gives_content")

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        self.entries = entries
        self.is_conditional = any(entry.place.queries for entry in entries)
        self._gives_content: bool | None = None

    def gives_content(self) -> bool:
        if self._gives_content is None:
            self._gives_content = any(entry.may_set_content() for entry in self.entries)
        return self._gives_content


NO_ENTRIES: Final = Group(())


class Groups:
    def __init__(self) -> None:
        self._known: dict[tuple[Entry, ...], Group] = {(): NO_ENTRIES}

    def of(self, entries: list[Entry]) -> Group:
        key = tuple(entries)
        group = self._known.get(key)
        if group is None:
            group = self._known[key] = Group(key)
        return group
