"""The rules of the document and of each shadow tree, and how they reach across (CSS Scoping §3, CSS Shadow Parts)."""

from layoutlite.css.collector import Collector
from layoutlite.css.entries import Entry, Groups, Place
from layoutlite.css.index import Matches, RuleIndex
from layoutlite.css.lexing import words
from layoutlite.css.media import Media
from layoutlite.css.scanner import Rule
from layoutlite.css.selectors.matching import Matcher
from layoutlite.css.selectors.screening import page_names
from layoutlite.css.selectors.tree import Node, Tree
from layoutlite.css.stylesheets import Sheet, SheetReader
from layoutlite.dom.tree import Document, Element
from layoutlite.resources import Loader


class TreeRules:
    def __init__(self, document: Document, loader: Loader, media: Media) -> None:
        self.tree = Tree(document)
        self.matcher = Matcher(self.tree)
        self.groups = Groups()
        self.definitions: list[tuple[Rule, Place]] = []
        """The document's rules that define fonts and properties. Those of shadow trees have no effect."""
        self._own: list[Matches | None] = [None] * len(document.nodes)
        self._indexes: dict[Element | None, RuleIndex] = {}
        """By host; None for the document."""
        self._index_all(SheetReader(document, loader, media), loader, media)

    def own(self, element: Element) -> Matches:
        """From the sheets of the element's own tree."""
        matches = self._own[element.index]
        if matches is None:
            matches = self._own[element.index] = self._indexes[element.host].match(self.tree.nodes[element])
        return matches

    def inner(self, element: Element) -> list[Matches]:
        """From `:host` and `::slotted()`, the innermost tree first."""
        found = []
        node = self.tree.nodes[element]
        assigned = element
        while (slot := assigned.flat_parent) is not None and slot is not assigned.parent:
            entries = [
                entry
                for entry in self._indexes[slot.host].slotted
                if entry.selector.slotted is not None and entry.selector.slotted.matches(node, self.matcher)
            ]
            found.append(self._matching(entries, self.tree.nodes[slot], slot.host))
            assigned = slot
        if element.shadow_children is not None:
            found.append(self._indexes[element].match(self.tree.shadow_roots[element]))
        return found[::-1]

    def outer(self, element: Element) -> list[Matches]:
        """From `::part()`, the innermost tree first."""
        found = []
        node = self.tree.nodes[element]
        names = set(words(element.attributes.get("part", "")))
        host = element.host
        while names and host is not None:
            for tree, origin in ((host, self.tree.shadow_roots[host]), (host.host, self.tree.nodes[host])):
                entries = [
                    entry
                    for entry in self._indexes[tree].parts
                    if entry.selector.parts <= names
                    and all(test.matches(node, self.matcher) for test in entry.selector.part_tests)
                ]
                found.append(self._matching(entries, origin, tree))
            mappings = [words(item.replace(":", " ")) for item in host.attributes.get("exportparts", "").split(",")]
            names = {mapping[-1] for mapping in mappings if mapping and mapping[0] in names}
            host = host.host
        return found

    def _matching(self, entries: list[Entry], origin: Node, tree: Element | None) -> Matches:
        matched = [entry.match(origin, self.matcher) for entry in entries]
        return self._indexes[tree].group([entry for entry in matched if entry is not None])

    def _index_all(self, reader: SheetReader, loader: Loader, media: Media) -> None:
        """Shadow trees with the same sheets, as the instances of a component have, share an index."""
        sheets: dict[Element | None, list[tuple[Node | None, Sheet]]] = {None: []}
        for host in self.tree.shadow_roots:
            sheets[host] = []
        for element, sheet in reader.sheets(self.tree.nodes):
            sheets[element.host].append((self.tree.nodes[element].parent, sheet))
        names = page_names(self.tree)
        shared: dict[tuple[tuple[str, str], ...], RuleIndex] = {}
        for tree, own_sheets in sheets.items():
            key = tuple([(sheet.text, sheet.base_url) for _, sheet in own_sheets])
            index = shared.get(key)
            if index is None:
                collector = Collector(self.tree, names, reader, media, loader.limits)
                collector.collect(own_sheets)
                index = RuleIndex(collector.entries, self.matcher, self.groups)
                if tree is None:
                    self.definitions = collector.definitions
                if not collector.depends_on_owner:
                    shared[key] = index
            self._indexes[tree] = index
