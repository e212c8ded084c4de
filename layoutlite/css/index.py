"""Finds the entries that match a node, trying as few as possible.

Most selectors ask only for names on an element and its ancestors. Elements that agree in those, such as the cells of a
table, have one `Lineage`, for which these selectors are tried once.
"""

from layoutlite.css.entries import Entry, Group, Groups
from layoutlite.css.selectors.matching import NO_NAMES, Matcher
from layoutlite.css.selectors.tree import Node, rarest

Matches = dict[str, Group]
"""For each pseudo-element; "" is the element itself."""


class Lineage:
    __slots__ = ("names", "certain", "doubtful", "matches", "children")

    def __init__(self, names: frozenset[str]) -> None:
        self.names = names
        """Those of the element and all its ancestors that some selector mentions."""
        self.certain: list[Entry] = []
        self.doubtful: list[Entry] = []
        """These depend on more, such as siblings, and are tried on each element."""
        self.matches: Matches | None = None
        """Those of an element that none of the doubtful entries match."""
        self.children: dict[frozenset[str], Lineage] = {}


class RuleIndex:
    def __init__(self, entries: list[Entry], matcher: Matcher, groups: Groups) -> None:
        self.slotted: list[Entry] = []
        self.parts: list[Entry] = []
        self._matcher = matcher
        self._buckets: dict[str, dict[str, list[Entry]]] = {}
        """By the rarest name that they need on the element, and then on its ancestors; "" for none."""
        self._mentioned: set[str] = set()
        self._relevant_names: dict[frozenset[str], frozenset[str]] = {}
        self._lineages: dict[Node | None, Lineage] = {None: Lineage(NO_NAMES)}
        self._groups = groups
        self._matches: dict[tuple[Entry, ...], Matches] = {}
        for entry in entries:
            selector = entry.selector
            if selector.slotted is not None:
                self.slotted.append(entry)
            elif selector.parts:
                self.parts.append(entry)
            else:
                self._mentioned |= selector.step.mentioned
                bucket = self._buckets.setdefault(rarest(selector.step.names), {})
                bucket.setdefault(rarest(selector.step.ancestor_names), []).append(entry)

    def match(self, node: Node) -> Matches:
        lineage = self._lineage(node)
        found = []
        for entry in lineage.doubtful:
            matched = entry.match(node, self._matcher)
            if matched is not None:
                found.append(matched)
        if found:
            return self.group(lineage.certain + found)
        if lineage.matches is None:
            lineage.matches = self.group(lineage.certain)
        return lineage.matches

    def group(self, entries: list[Entry]) -> Matches:
        key = tuple(entries)
        matches = self._matches.get(key)
        if matches is None:
            lists: dict[str, list[Entry]] = {}
            for entry in sorted(entries, key=Entry.strength):
                lists.setdefault(entry.selector.pseudo_element, []).append(entry)
            matches = self._matches[key] = {name: self._groups.of(group) for name, group in lists.items()}
        return matches

    def _lineage(self, node: Node) -> Lineage:
        lineages = self._lineages
        unknown = [node]
        while unknown[-1].parent not in lineages:
            parent = unknown[-1].parent
            assert parent is not None
            unknown.append(parent)
        lineage = lineages[unknown[-1].parent]
        while unknown:
            node = unknown.pop()
            names = self._relevant_names.get(node.names)
            if names is None:
                names = self._relevant_names[node.names] = node.names & self._mentioned
            child = lineage.children.get(names)
            if child is None:
                child = lineage.children[names] = self._descend(lineage.names, names, node)
            lineage = lineages[node] = child
        return lineage

    def _descend(self, above: frozenset[str], names: frozenset[str], node: Node) -> Lineage:
        lineage = Lineage(above if names <= above else above | names)
        for entry in self._candidates(above, names):
            step = entry.selector.step
            if step.names <= names and step.ancestor_names <= above:
                if step.by_names and entry.place.scope is None:
                    if step.is_settled_by_names or step.matches(node, self._matcher):
                        lineage.certain.append(entry)
                elif step.may_match(node, self._matcher):
                    lineage.doubtful.append(entry)
        return lineage

    def _candidates(self, above: frozenset[str], names: frozenset[str]) -> list[Entry]:
        candidates: list[Entry] = []
        for name in ["", *names]:
            bucket = self._buckets.get(name)
            if bucket is None:
                continue
            if len(bucket) > len(above):
                for key in ["", *above]:
                    if key in bucket:
                        candidates += bucket[key]
            else:
                for key, entries in bucket.items():
                    if not key or key in above:
                        candidates += entries
        return candidates
