"""Walks sheets through their at-rules and nesting, and keeps the selectors that could match something on the page."""

import re
from typing import Final

from layoutlite.css.conditions import InvalidConditionError, is_supported, keyword, split_terms
from layoutlite.css.containers import parse_queries
from layoutlite.css.entries import Entry, Layer, Place, Scope
from layoutlite.css.lexing import IDENTIFIER, SPACE, STRING, closing, split_commas, unescape
from layoutlite.css.media import Media
from layoutlite.css.scanner import DECLARATIONS, Rule
from layoutlite.css.selectors.matching import AnyOf, Test
from layoutlite.css.selectors.parser import (
    SCOPE_ROOT,
    Context,
    Parent,
    Selector,
    parse_selector,
    parse_selectors,
)
from layoutlite.css.selectors.screening import is_plainly_valid, needed_names
from layoutlite.css.selectors.tree import Node, Tree
from layoutlite.css.stylesheets import Sheet, SheetReader, user_agent_sheets
from layoutlite.limits import Limits
from layoutlite.resources import resolve_url

_MAX_DEPTH: Final = 64
_DEFINITIONS: Final = ("font-face", "font-feature-values", "property")
_ENDS_PREAMBLE: Final = frozenset(
    (*_DEFINITIONS, "container", "counter-style", "keyframes", "layer", "media", "page", "scope", "supports")
)
_URL: Final = re.compile(rf"""({STRING})|url\(\s*+(?:({STRING})|((?:[^\s"'()\\]|\\.)*+))\s*+(?:\)|\Z)""", re.I | re.S)
_PREFIX: Final = re.compile(rf"(?:({IDENTIFIER})(?!\())?\s*")
_IMPORT_CLAUSE: Final = re.compile(r"\s*(?:(layer|supports|scope)\(|(layer)(?![-\w]))", re.IGNORECASE)
_LAYER_NAME: Final = re.compile(rf"{IDENTIFIER}(?:\.{IDENTIFIER})*")
_IDENTIFIER: Final = re.compile(IDENTIFIER)
_PARENT_IN_BRACKETS: Final = re.compile(r"&[^{};&)]*+\)")
"""As in `:not(&)`, with which a nested rule can match where the rule around it does not."""


class Collector:
    """Gathers the rules of one tree: the document, or a shadow tree."""

    def __init__(self, tree: Tree, names: set[str], reader: SheetReader, media: Media, limits: Limits) -> None:
        self.entries: list[Entry] = []
        self.definitions: list[tuple[Rule, Place]] = []
        """The rules that define fonts and properties, from the weakest to the strongest."""
        self.depends_on_owner = False
        """Whether some `@scope` has the parent of its sheet's element as its root."""
        self._tree = tree
        self._names = names
        self._reader = reader
        self._media = media
        self._limits = limits
        self._importers: list[str] = []

    def collect(self, sheets: list[tuple[Node | None, Sheet]]) -> None:
        context = Context(self._tree.quirks)
        user_agent, author = Layer(is_user_agent=True), Layer()
        for sheet in user_agent_sheets(self._tree.quirks):
            self._add_sheet(Place(sheet, None, context, user_agent))
        for owner, sheet in sheets:
            self._add_sheet(Place(sheet, owner, context, author))
        author.rank_all()
        self.definitions.sort(key=lambda definition: definition[1].layer.rank)

    def _add_sheet(self, place: Place) -> None:
        """`@import` and then `@namespace` count only ahead of all other valid rules."""
        rules = place.sheet.rules()
        has_imported = False
        for index, rule in enumerate(rules):
            if rule.body is not None:
                if rule.name in _ENDS_PREAMBLE or (not rule.name and parse_selectors(rule.prelude, place.context)):
                    self._add_rules(rules[index:], place, None)
                    return
            elif rule.name == "import" and not place.context.namespaces:
                has_imported = True
                self._import(rule.prelude, place)
            elif rule.name == "namespace":
                place.context = _with_namespace(rule.prelude, place.context)
            elif rule.name == "layer" and _declare_layers(rule.prelude, place.layer) and has_imported:
                self._add_rules(rules[index:], place, None)
                return

    def _import(self, prelude: str, outer: Place) -> None:
        reference, position = _read_url(prelude, 0)
        clauses = {}
        while clause := _IMPORT_CLAUSE.match(prelude, position):
            end = closing(prelude, clause.end() - 1) if clause[1] else clause.end()
            clauses[(clause[1] or clause[2]).lower()] = prelude[clause.end() : end].strip(SPACE)
            position = end + 1 if clause[1] else end
        place = outer.inner()
        if "supports" in clauses and not is_supported(f"({clauses['supports']})", place.context):
            return
        if not reference or not self._media.matches(prelude[position:]):
            return
        if "layer" in clauses and not _enter_layer(clauses["layer"], place):
            return
        url = resolve_url(outer.sheet.base_url, reference)
        if url in self._importers or (url == outer.sheet.base_url and outer.sheet.name != "<style>"):
            return
        self._limits.check("import_depth", len(self._importers) + 1)
        sheet = self._reader.fetch(url, outer.sheet.encoding)
        if sheet is not None and "scope" not in clauses:
            place.sheet, place.depth = sheet, 0
            self._importers.append(url)
            self._add_sheet(place)
            self._importers.pop()

    def _add_rules(self, rules: list[Rule], place: Place, selectors: list[Selector] | None) -> None:
        """`selectors` are those that declarations among the rules belong to; None outside style rules and `@scope`."""
        names = self._names
        for rule in rules:
            body = rule.body
            if body is None:
                if rule.name == "layer":
                    _declare_layers(rule.prelude, place.layer)
            elif not rule.name:
                if not names.isdisjoint(rule.keys) or ("&" in body and _PARENT_IN_BRACKETS.search(body)):
                    self._add_style_rule(rule, body, place)
            elif rule.name == DECLARATIONS:
                self._add_entries(selectors or [], body, place)
            elif rule.name in _DEFINITIONS:
                if place.context.parent is None or place.context.parent is SCOPE_ROOT:
                    self.definitions.append((rule, place))
            elif place.depth < _MAX_DEPTH:
                self._add_group(rule, place.inner(), selectors)

    def _add_style_rule(self, rule: Rule, body: str, place: Place) -> None:
        context = place.context
        if "{" in body:
            selectors = parse_selectors(rule.prelude, context)
            if selectors is not None and place.depth < _MAX_DEPTH:
                inner = place.inner()
                inner.context = context._replace(parent=Parent(selectors))
                self._add_rules(rule.contents(), inner, selectors)
            return
        items = needed_names(rule.prelude)
        selectors = []
        for text, names in items:
            if self._names.issuperset(names):
                selector = parse_selector(text, context)
                if selector is None:
                    return
                selectors.append(selector)
        if selectors and (
            len(selectors) == len(items)
            or all(is_plainly_valid(text) or parse_selector(text, context) for text, _ in items)
        ):
            self._add_entries(selectors, body, place)

    def _add_entries(self, selectors: list[Selector], body: str, place: Place) -> None:
        for selector in selectors:
            if selector.step.is_possible(self._tree):
                self.entries.append(Entry(selector, body, place, len(self.entries)))

    def _add_group(self, rule: Rule, place: Place, selectors: list[Selector] | None) -> None:
        name, prelude = rule.name, rule.prelude
        if name == "media":
            applies = self._media.matches(prelude)
        elif name == "supports":
            applies = is_supported(prelude, place.context)
        elif name == "layer":
            applies = _enter_layer(prelude, place)
        elif name == "container":
            place.queries += (parse_queries(prelude),)
            applies = bool(place.queries[-1])
        elif name == "scope":
            applies = self._enter_scope(prelude, place)
            selectors = parse_selectors("&", place.context)
        else:
            applies = False
        if applies:
            self._add_rules(rule.rules() if selectors is None else rule.contents(), place, selectors)

    def _enter_scope(self, prelude: str, place: Place) -> bool:
        """`@scope [(start)] [to (limit)]`."""
        try:
            terms = split_terms(prelude)
        except InvalidConditionError:
            return False
        inner_context = place.context._replace(parent=SCOPE_ROOT)
        start: Test | Node | None = place.owner
        if terms and not terms[0][0]:
            start = _boundary(terms.pop(0)[1], place.context)
        else:
            self.depends_on_owner = True
        has_limit = len(terms) == 2 and keyword(terms[0]) == "to" and not terms[1][0]
        limit = _boundary(terms[1][1], inner_context) if has_limit else None
        if start is None or (terms and limit is None):
            return False
        place.scope = Scope(start, limit, place.scope)
        place.context = inner_context
        return isinstance(start, Node) or start.is_possible(self._tree)


def _boundary(text: str | None, context: Context) -> Test | None:
    selectors = parse_selectors(text or "", context)
    if selectors is None or not all(selector.is_for_element() for selector in selectors):
        return None
    return AnyOf([selector.step for selector in selectors])


def _read_url(text: str, position: int) -> tuple[str | None, int]:
    """A string or a `url()`, and the position after it."""
    found = _URL.match(text, position)
    if found is None:
        return None, position
    quoted = found[1] or found[2]
    return unescape(quoted[1:].removesuffix(quoted[0]) if quoted else found[3]), found.end()


def _with_namespace(prelude: str, context: Context) -> Context:
    prefix = _PREFIX.match(prelude)
    url, end = _read_url(prelude, prefix.end() if prefix else 0)
    if prefix is None or url is None or end < len(prelude):
        return context
    return context._replace(namespaces=(*context.namespaces, (unescape(prefix[1] or ""), url)))


def _layer_path(name: str) -> list[str]:
    return [unescape(part) for part in _IDENTIFIER.findall(name)]


def _enter_layer(name: str, place: Place) -> bool:
    if name and not _LAYER_NAME.fullmatch(name):
        return False
    place.layer = place.layer.sublayer(_layer_path(name))
    return True


def _declare_layers(prelude: str, outer: Layer) -> bool:
    names = split_commas(prelude)
    if not all(_LAYER_NAME.fullmatch(name) for name in names):
        return False
    for name in names:
        outer.sublayer(_layer_path(name))
    return True
