"""A parsed selector is a test, made of smaller tests.

Every search along the tree is remembered for each node that it passes, so a selector takes linear time over a whole
document however it combines `~`, descendants, `:has()` and `:nth-child()`.
"""

from collections.abc import Sequence
from typing import Final

from layoutlite.css.selectors.tree import HOST, Node, Tree

# How a step's node is related to that of the next step. The last four lead forwards, as in `:has()`.
PARENT: Final = 0
ANCESTOR: Final = 1
PREVIOUS: Final = 2
EARLIER: Final = 3
CHILD: Final = 4
DESCENDANT: Final = 5
NEXT: Final = 6
LATER: Final = 7

NO_NAMES: Final[frozenset[str]] = frozenset()


class Test:
    """Immutable, so that pages can share it."""

    def __init__(self, parts: Sequence["Test"] = (), by_names: bool = False) -> None:
        self.by_names = by_names
        """Whether the result follows from the `mentioned` names of the node and of its ancestors."""
        self.mentioned = NO_NAMES
        self.scoped = False
        """Whether the result depends on what `:scope` is."""
        self.depth = 1
        self.size = 1
        for part in parts:
            self.by_names = self.by_names and part.by_names
            self.mentioned |= part.mentioned
            self.scoped = self.scoped or part.scoped
            self.depth = max(self.depth, part.depth + 1)
            self.size += part.size

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        raise NotImplementedError

    def may_match(self, node: Node, matcher: "Matcher") -> bool:
        """False if the `mentioned` names of the node and of its parent and ancestors rule out a match."""
        return not self.by_names or self.matches(node, matcher)

    def is_possible(self, tree: Tree) -> bool:
        """False if it is plain that no node of the tree can match."""
        return True


class Step(Test):
    """A compound selector, with the combinator and the rest of the selector that lie beyond it."""

    def __init__(
        self, names: frozenset[str], tests: Sequence[Test] = (), relation: int = PARENT, beyond: "Step | None" = None
    ) -> None:
        super().__init__(tests if beyond is None else [*tests, beyond], by_names=relation <= ANCESTOR)
        self.mentioned = self.mentioned | names if self.mentioned else names
        self.names = names
        self.tests: tuple[Test, ...] = tuple(tests)
        self.relation = relation
        self.beyond = beyond
        self.parent_names: frozenset[str] = NO_NAMES
        self.ancestor_names: frozenset[str] = NO_NAMES
        """Names that must each be on some ancestor."""
        if beyond is not None and relation <= ANCESTOR:
            self.parent_names = beyond.names if relation == PARENT else NO_NAMES
            self.ancestor_names = beyond.ancestor_names | beyond.names
        elif beyond is not None and relation <= EARLIER:
            self.parent_names, self.ancestor_names = beyond.parent_names, beyond.ancestor_names
        for test in tests:
            if isinstance(test, AnyOf):
                self.parent_names |= test.parent_names
                self.ancestor_names |= test.ancestor_names
        self.is_settled_by_names: bool = not tests and (
            beyond is None or (relation == ANCESTOR and beyond.size == 1 and len(beyond.names) == 1)
        )
        """Whether to have `names` and `ancestor_names` is to match."""

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        if not self.names <= node.names:
            return False
        for test in self.tests:
            if not test.matches(node, matcher):
                return False
        beyond = self.beyond
        if beyond is None:
            return True
        relation = self.relation
        if relation in (CHILD, DESCENDANT):
            return node in matcher.holders(beyond, relation)
        other = _neighbour(node, relation)
        if other is None:
            return False
        if relation in (PARENT, PREVIOUS, NEXT):
            return beyond.matches(other, matcher)
        return matcher.search(beyond, other, relation)

    def may_match(self, node: Node, matcher: "Matcher") -> bool:
        if not self.names <= node.names or not self.parent_names <= (node.parent.names if node.parent else NO_NAMES):
            return False
        for test in self.tests:
            if not test.may_match(node, matcher):
                return False
        if self.beyond is None or self.relation != PARENT:
            return True
        return node.parent is not None and self.beyond.may_match(node.parent, matcher)

    def is_possible(self, tree: Tree) -> bool:
        if not self.names <= tree.names:
            return False
        for test in self.tests:
            if not test.is_possible(tree):
                return False
        return self.beyond is None or self.beyond.is_possible(tree)


class AnyOf(Test):
    """`:is()`, `:where()`, `:has()` and `&`."""

    def __init__(self, options: Sequence[Step]) -> None:
        super().__init__(options, by_names=True)
        self.options = list(options)
        self.names: frozenset[str] = _common([option.names for option in options])
        self.parent_names: frozenset[str] = _common([option.parent_names for option in options])
        self.ancestor_names: frozenset[str] = _common([option.ancestor_names for option in options])

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        for option in self.options:  # noqa: SIM110 (a generator costs more than the tests)
            if option.matches(node, matcher):
                return True
        return False

    def may_match(self, node: Node, matcher: "Matcher") -> bool:
        return any(option.may_match(node, matcher) for option in self.options)

    def is_possible(self, tree: Tree) -> bool:
        return any(option.is_possible(tree) for option in self.options)


class Not(Test):
    def __init__(self, test: Test) -> None:
        super().__init__([test], by_names=True)
        self.test = test

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        return not self.test.matches(node, matcher)


class Nth(Test):
    """The node's place is `step * n + offset` among its siblings, those of its type, or those that pass a test."""

    def __init__(self, step: int, offset: int, from_end: bool, of_type: bool, among: Test | None = None) -> None:
        super().__init__([] if among is None else [among])
        self.step = step
        self.offset = offset
        self.from_end = from_end
        self.of_type = of_type
        self.among = among

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        if self.of_type or self.among is not None:
            place = matcher.place(self, node)
        else:
            place = len(node.siblings()) - node.position if self.from_end else node.position + 1
        distance = place - self.offset
        if place == 0 or self.step == 0:
            return place != 0 and distance == 0
        return distance % self.step == 0 and distance // self.step >= 0


class IsScope(Test):
    def __init__(self) -> None:
        super().__init__()
        self.scoped = True

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        return node is matcher.scope


class HostMatches(Test):
    """The argument of `:host()`, or of `:host-context()`, which the host's ancestors may also satisfy."""

    def __init__(self, step: Step, or_ancestors: bool) -> None:
        super().__init__([step])
        self.step = step
        self.or_ancestors = or_ancestors

    def matches(self, node: Node, matcher: "Matcher") -> bool:
        element = node.element
        while not self.step.matches(matcher.tree.nodes[element], matcher):
            if not self.or_ancestors or element.flat_parent is None:
                return False
            element = element.flat_parent
        return True

    def is_possible(self, tree: Tree) -> bool:
        return self.step.is_possible(tree)


class Matcher:
    """What has been found out about one tree."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.scope = tree.nodes[tree.document.root]
        """The node that `:scope` stands for at the moment."""
        self.facts: dict[tuple[str, Node], str] = {}
        """For the tests of state to keep what is costly to find, such as a node's direction."""
        self._searches: dict[tuple[Step, int, Node | None], dict[Node, bool]] = {}
        self._holders: dict[object, set[Node]] = {}
        self._places: dict[tuple[Nth, Node | None], dict[Node, int]] = {}

    def matches_in(self, test: Test, node: Node, scope: Node) -> bool:
        outer, self.scope = self.scope, scope
        matches = test.matches(node, self)
        self.scope = outer
        return matches

    def search(self, step: Step, start: Node, relation: int) -> bool:
        """Whether `start`, or any node further along in that direction, matches."""
        key = (step, relation, self.scope if step.scoped else None)
        known = self._searches.get(key)
        if known is None:
            known = self._searches[key] = {}
        passed = []
        node: Node | None = start
        found = False
        while node is not None:
            if node in known:
                found = known[node]
                break
            passed.append(node)
            if step.names <= node.names and step.matches(node, self):
                found = True
                break
            node = _neighbour(node, relation)
        for node in passed:
            known[node] = found
        return found

    def holders(self, step: Step, relation: int) -> set[Node]:
        """The nodes that have a matching child, or a matching descendant."""
        key: object = (step.names if step.size == 1 else step, relation, self.scope if step.scoped else None)
        holders = self._holders.get(key)
        if holders is None:
            holders = self._holders[key] = set()
            for node in self.tree.named(step.names):
                if step.matches(node, self):
                    holder = node.parent
                    while holder is not None and holder not in holders:
                        holders.add(holder)
                        holder = holder.parent if relation == DESCENDANT else None
        return holders

    def place(self, nth: Nth, node: Node) -> int:
        """The node's place from 1 among the siblings that count; 0 if it is not one of them."""
        places = self._places.setdefault((nth, self.scope if nth.scoped else None), {})
        if node not in places:
            counts: dict[str, int] = {}
            for sibling in node.siblings()[:: -1 if nth.from_end else 1]:
                if HOST not in sibling.names and (nth.among is None or nth.among.matches(sibling, self)):
                    kind = sibling.element.tag if nth.of_type else ""
                    places[sibling] = counts[kind] = counts.get(kind, 0) + 1
                else:
                    places[sibling] = 0
        return places[node]


def _neighbour(node: Node, relation: int) -> Node | None:
    if relation <= ANCESTOR:
        return node.parent
    return node.previous if relation <= EARLIER else node.next


def _common(sets: list[frozenset[str]]) -> frozenset[str]:
    return sets[0].intersection(*sets[1:]) if sets else NO_NAMES
