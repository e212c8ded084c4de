"""Which declarations apply to which element, and in what order (CSS Cascade §6)."""

from functools import partial
from typing import Any, Final, NamedTuple
from weakref import proxy

from mypy_extensions import mypyc_attr

from layoutlite.css.compute import Applied, compute_style, copy_style, element_kind, inherits, winning_declaration
from layoutlite.css.containers import Containers
from layoutlite.css.containers import ContainerSizes as ContainerSizes
from layoutlite.css.declarations import Block, parse_block
from layoutlite.css.descriptors import font_face_family, parse_feature_values, parse_font_face, parse_registration
from layoutlite.css.entries import NO_ENTRIES, Group
from layoutlite.css.environment import Environment, Subject
from layoutlite.css.hints import Hints
from layoutlite.css.index import Matches
from layoutlite.css.lexing import unescape
from layoutlite.css.media import Media
from layoutlite.css.properties.table import PHYSICAL_LONGHANDS
from layoutlite.css.scrollbars import SCROLLBAR, gutters
from layoutlite.css.selectors.tree import Node
from layoutlite.css.srcset import ImageSources
from layoutlite.css.style import Style
from layoutlite.css.trees import TreeRules
from layoutlite.dom.tree import Document, Element
from layoutlite.resources import Loader
from layoutlite.text.library import FontLibrary

_STYLE_ATTRIBUTE_RANK: Final = 1 << 30
_NAME_OF_FIELD: Final = {row.field: row.name for row in PHYSICAL_LONGHANDS}


class Winner(NamedTuple):
    """The declaration behind a computed value, as its author wrote it."""

    property: str
    value: str
    important: bool
    selector: str
    sheet: str
    element: Element
    """The element that it applies to: an ancestor, if the value is inherited."""


class _Inputs:
    """All the declarations for an element. With the same parent style and kind, equal inputs share one style."""

    __slots__ = ("inner", "own", "outer", "hints", "style_attribute", "applied")

    def __init__(
        self, inner: tuple[Group, ...], own: Group, outer: tuple[Group, ...], hints: str, style_attribute: str
    ) -> None:
        self.inner = inner
        """With `outer`, what matched in the trees within and around its own, the innermost first."""
        self.own = own
        self.outer = outer
        self.hints = hints
        self.style_attribute = style_attribute
        self.applied: list[Applied] | None = None

    def groups(self) -> list[Group]:
        return [*self.inner, self.own, *self.outer]


class _Source:
    __slots__ = ("block", "tree", "layer", "selector", "sheet")

    def __init__(self, block: Block, tree: int, layer: int, selector: str, sheet: str) -> None:
        self.block = block
        self.tree = tree
        """Higher for an outer tree; below 0 for the user agent and presentational hints."""
        self.layer = layer
        self.selector = selector
        self.sheet = sheet


@mypyc_attr(weakrefs=True)
class Cascade:
    """The styles of one document, each computed when it is first asked for."""

    def __init__(self, document: Document, loader: Loader, fonts: FontLibrary, viewport: tuple[int, int]) -> None:
        self.environment = Environment(viewport, fonts, document.mode == "quirks")
        self.image_sources = ImageSources(self.environment)
        self._document = document
        self._diagnostics = loader.diagnostics
        self._rules = TreeRules(document, loader, Media(self.environment))
        self._hints = Hints(self._rules.matcher, self.image_sources)
        self._containers = Containers(self.environment, partial(_style_in, proxy(self)))
        self.queried_containers = self._containers.queried
        """The containers whose size some style so far has depended on, through `@container` or a `cq` unit."""
        self._has_shadow_trees = bool(self._rules.tree.shadow_roots)
        self._styles: dict[Element, Style] = {}
        self._shared: dict[object, Style] = {}
        self._known_inputs: dict[object, _Inputs] = {}
        self._overrides: dict[Element, str] = {}
        self._winners: dict[Element, dict[str, Winner]] = {}
        self._add_definitions()

    def __del__(self) -> None:
        self.environment.root_style = self.environment.body_style = None  # their custom properties refer to it

    def override(self, element: Element, declarations: str) -> None:
        """Add to an element's `style` attribute, as a script would, before any style is asked for."""
        self._overrides[element] = f"{element.attributes.get('style', '')};{declarations}"

    def style(self, element: Element) -> Style:
        style = self._styles.get(element)
        if style is not None:
            return style
        unstyled = [element]
        while (parent := unstyled[-1].flat_parent or unstyled[-1].parent) is not None:
            style = self._styles.get(parent)
            if style is not None:
                break
            unstyled.append(parent)
        while True:
            element = unstyled.pop()
            inputs = self._inputs(element, "")
            style = self._styles[element] = self._compute(inputs, style, element_kind(element), element, False)
            if style.scrollbar_gutter != "auto" and style.is_scroll_container():
                style = self._styles[element] = copy_style(style)
                style.gutters = gutters(style, self.pseudo_style(element, SCROLLBAR), style.direction == "rtl")
            if not unstyled:
                return style

    def pseudo_style(self, element: Element, name: str) -> Style | None:
        """The style of a pseudo-element such as "before", "marker" or "first-letter"; None if no rule has it.

        That of `::before` or `::after` is also None if no rule gives it content.
        """
        if not self._has_shadow_trees and not _gives_box(self._rules.own(element).get(name, NO_ENTRIES), name):
            return None
        inputs = self._inputs(element, name)
        if not any(_gives_box(group, name) for group in inputs.groups()):
            return None
        return self._compute(inputs, self.style(element), "", element, True)

    def viewport_gutters(self) -> tuple[float, float]:
        """The room that the viewport keeps for a scrollbar, which is on the right whatever the page's direction."""
        root, body = self._document.root, self._rules.tree.body()
        if self.style(root).scrollbar_gutter == "auto":
            return 0.0, 0.0
        scrollbar = None if body is None else self.pseudo_style(body, SCROLLBAR)
        return gutters(self.style(root), scrollbar or self.pseudo_style(root, SCROLLBAR), False)

    def explain(self, element: Element, name: str) -> Winner | None:
        """None if the property has its initial value by default."""
        current: Element | None = element
        while current is not None:
            winner, is_inherited = self._own_winner(current, self._ordered(current), name)
            if not is_inherited:
                return winner
            current = current.flat_parent or current.parent
        return None

    def explain_all(self, element: Element) -> dict[str, Winner]:
        """The same for every longhand that has a winner, with one sorting of the declarations for each element."""
        winners = self._winners.get(element)
        if winners is None:
            parent = element.flat_parent or element.parent
            above = {} if parent is None else self.explain_all(parent)
            winners = {name: winner for name, winner in above.items() if inherits(name, None, self.environment)}
            ordered = self._ordered(element)
            for name in _declared_names(ordered, self.style(element).direction == "rtl"):
                winner, is_inherited = self._own_winner(element, ordered, name)
                winner = above.get(name) if is_inherited else winner
                if winner is not None:
                    winners[name] = winner
            self._winners[element] = winners
        return winners

    def matched_blocks(self, element: Element) -> list[str]:
        """The text of an element's declarations, from the weakest to the strongest, for what only painting reads."""
        inputs = self._inputs(element, "")
        entries = [entry for group in inputs.groups() for entry in group.entries]
        return [entry.body for entry in entries] + [inputs.style_attribute]

    def resize_containers(self, sizes: ContainerSizes) -> bool:
        """Take the content sizes that layout found for `queried_containers`; True if some style must change."""
        changed = self._containers.resize(sizes)
        pending = list(changed)
        while pending:
            element = pending.pop()
            self._containers.forget(element)
            for child in element.flat_children:
                if isinstance(child, Element) and self._styles.pop(child, None) is not None:
                    pending.append(child)
        return bool(changed)

    def _ordered(self, element: Element) -> list[tuple[Applied, _Source]]:
        return _in_cascade_order(self._sources(self._inputs(element, "")))

    def _own_winner(
        self, element: Element, ordered: list[tuple[Applied, _Source]], name: str
    ) -> tuple[Winner | None, bool]:
        """The winner among an element's own declarations, and whether the value comes from its parent instead."""
        won = winning_declaration([applied for applied, _ in ordered], self.style(element), name)
        is_inherited = inherits(name, None if won is None else won[1], self.environment)
        if won is None or (is_inherited and element.parent is not None):
            return None, is_inherited
        applied, source = ordered[won[0]]
        is_important = applied.declarations is source.block.important
        declared = won[1]
        winner = Winner(
            declared.source_name, declared.source_value, is_important, source.selector, source.sheet, element
        )
        return winner, False

    def _add_definitions(self) -> None:
        for rule, place in self._rules.definitions:
            if rule.name == "font-face":
                if not rule.prelude and rule.body:
                    parse = partial(parse_font_face, rule.body, place.sheet.base_url)
                    self.environment.fonts.announce(font_face_family(rule.body), parse)
            elif rule.name == "font-feature-values":
                self.environment.feature_values |= parse_feature_values(rule.prelude, rule.body or "")
            elif rule.prelude.startswith("--") and (registration := parse_registration(rule.body or "")) is not None:
                self.environment.registrations[unescape(rule.prelude)] = registration

    def _inputs(self, element: Element, pseudo_element: str) -> _Inputs:
        rules = self._rules
        start = element if pseudo_element else element.flat_parent
        matches = rules.own(element)
        for entry in matches.get("first-line", NO_ENTRIES).entries:
            self._diagnostics.add("unsupported-css", entry.selector.text)
        own = self._in_force(matches, pseudo_element, start)
        inner: tuple[Group, ...] = ()
        outer: tuple[Group, ...] = ()
        if self._has_shadow_trees:
            inner = tuple([self._in_force(found, pseudo_element, start) for found in rules.inner(element)])
            outer = tuple([self._in_force(found, pseudo_element, start) for found in rules.outer(element)])
        hints = style_attribute = ""
        if not pseudo_element:
            hints = self._hints.of(element)
            style_attribute = self._overrides.get(element) or element.attributes.get("style", "")
        key: object = (inner, own, outer, hints, style_attribute) if inner or outer or hints or style_attribute else own
        inputs = self._known_inputs.get(key)
        if inputs is None:
            inputs = self._known_inputs[key] = _Inputs(inner, own, outer, hints, style_attribute)
        return inputs

    def _in_force(self, matches: Matches, pseudo_element: str, start: Element | None) -> Group:
        """Without the entries whose container queries fail."""
        group = matches.get(pseudo_element, NO_ENTRIES)
        if not group.is_conditional:
            return group
        containers = self._containers
        return self._rules.groups.of(
            [entry for entry in group.entries if all(containers.holds(query, start) for query in entry.place.queries)]
        )

    def _compute(self, inputs: _Inputs, parent: Style | None, kind: str, element: Element, is_pseudo: bool) -> Style:
        key: object = (parent, kind, inputs)
        style = self._shared.get(key)
        if style is not None:
            return style
        applied = inputs.applied
        if applied is None:
            sources = self._sources(inputs)
            applied = inputs.applied = [applied for applied, _ in _in_cascade_order(sources)]
            for source in sources:
                for declaration in source.block.not_understood if source.tree >= 0 else ():
                    self._diagnostics.add("unsupported-css", declaration)
        subject = _ElementSubject(self._rules.tree.nodes[element], is_pseudo, self._containers)
        style = compute_style(applied, parent, kind, self.environment, subject)
        if not subject.was_asked:
            self._shared[key] = style
        while self.environment.not_understood:
            self._diagnostics.add("unsupported-css", self.environment.not_understood.pop(0))
        return style

    def _sources(self, inputs: _Inputs) -> list[_Source]:
        """From the weakest to the strongest, as normal declarations go."""
        base_url, quirks = self._document.base_url, self.environment.quirks
        user_agent, author = [], []
        for tree, group in enumerate(inputs.groups()):
            for entry in group.entries:
                place = entry.place
                if place.layer.is_user_agent:
                    user_agent.append(_Source(entry.block(), -2, 0, entry.selector.text, place.sheet.name))
                else:
                    author.append(_Source(entry.block(), tree, place.layer.rank, entry.selector.text, place.sheet.name))
            if tree == len(inputs.inner) and inputs.style_attribute:
                block = parse_block(inputs.style_attribute, base_url, quirks)
                author.append(_Source(block, tree, _STYLE_ATTRIBUTE_RANK, "[style]", "style attribute"))
        if inputs.hints:
            user_agent.append(_Source(parse_block(inputs.hints, base_url), -1, 0, "", "presentational attribute"))
        return user_agent + author


def _style_in(weak_cascade: Any, element: Element) -> Style:
    """For the containers, which would form a cycle with the cascade if they held it."""
    style: Style = weak_cascade.style(element)
    return style


def _gives_box(group: Group, pseudo_element: str) -> bool:
    return group.gives_content() if pseudo_element == "before" or pseudo_element == "after" else bool(group.entries)


def _in_cascade_order(sources: list[_Source]) -> list[tuple[Applied, _Source]]:
    """Important declarations come last, with the order of origins, trees and layers reversed."""
    normal, important = [], []
    for source in sources:
        layer = (source.tree << 31) + source.layer
        if source.block.normal is not None:
            normal.append((Applied(source.block.normal, source.tree == -2, layer), source))
        if source.block.important is not None:
            important.append((Applied(source.block.important, source.tree == -2, layer), source))
    return normal + sorted(important, key=_strength_if_important) if important else normal


def _strength_if_important(pair: tuple[Applied, _Source]) -> tuple[int, bool, int]:
    source = pair[1]
    return -source.tree, source.layer == _STYLE_ATTRIBUTE_RANK, -source.layer


class _ElementSubject(Subject):
    def __init__(self, node: Node, is_pseudo: bool, containers: Containers) -> None:
        self.was_asked = False
        self._node = node
        self._start = node.element if is_pseudo else node.element.flat_parent
        self._containers = containers

    def container_size(self, vertical: bool) -> float | None:
        self.was_asked = True
        return self._containers.extent(self._start, vertical)

    def attribute(self, name: str) -> str | None:
        self.was_asked = True
        return self._node.element.attributes.get(name)

    def sibling_position(self) -> tuple[int, int]:
        self.was_asked = True
        return self._node.position + 1, len(self._node.siblings())


def _declared_names(ordered: list[tuple[Applied, _Source]], is_rtl: bool) -> list[str]:
    """The physical longhands that these declarations set, each once."""
    fields = [
        field for applied, _ in ordered for field in (applied.declarations.rtl if is_rtl else applied.declarations.ltr)
    ]
    return list(dict.fromkeys([_NAME_OF_FIELD[field] for field in fields]))
