"""Container queries (CSS Conditional Rules 5 §5), whose answers depend on the layout that they help to make."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from layoutlite.css.compute import Applied, compute_style, query_length
from layoutlite.css.conditions import (
    InvalidConditionError,
    Term,
    evaluate,
    evaluate_bracketed,
    keyword,
    split_declaration,
    split_terms,
)
from layoutlite.css.declarations import parse_block
from layoutlite.css.environment import Environment, Subject
from layoutlite.css.lexing import split_commas, words
from layoutlite.css.media import judge_feature, size_features
from layoutlite.css.serialize import serialize
from layoutlite.css.style import Style
from layoutlite.dom.tree import Element

Size = tuple[float, float]
ContainerSizes = dict[Element, Size]

_RESERVED_NAMES: Final = words("and default inherit initial none or revert revert-layer unset")
_INLINE_FEATURE: Final = re.compile(r"(?<![-\w])(?:min-|max-)?(?:width|inline-size|aspect-ratio|orientation)\b", re.I)
_BLOCK_FEATURE: Final = re.compile(r"(?<![-\w])(?:min-|max-)?(?:height|block-size|aspect-ratio|orientation)\b", re.I)


class ContainerQuery:
    __slots__ = ("name", "terms", "needs_inline", "needs_block")

    def __init__(self, name: str, terms: list[Term]) -> None:
        self.name = name
        self.terms = terms
        features = " ".join([text or "" for function, text in terms if not function])
        self.needs_block = _BLOCK_FEATURE.search(features) is not None
        self.needs_inline = self.needs_block or _INLINE_FEATURE.search(features) is not None

    def is_eligible(self, style: Style) -> bool:
        if self.name and self.name not in style.container_name:
            return False
        kinds = style.container_type.split()
        return "size" in kinds or (not self.needs_block and (not self.needs_inline or "inline-size" in kinds))


_ANY_WIDTH: Final = ContainerQuery("", [("", "width")])
_ANY_HEIGHT: Final = ContainerQuery("", [("", "height")])


@lru_cache(maxsize=1024)
def parse_queries(prelude: str) -> list[ContainerQuery]:
    """The alternatives of an `@container` rule; none if it is invalid."""
    queries = []
    try:
        for item in split_commas(prelude):
            terms = split_terms(item)
            if not terms or keyword(terms[0]) in _RESERVED_NAMES:
                return []
            name = terms.pop(0)[0] if keyword(terms[0]) not in ("", "not") else ""
            if terms:
                evaluate(terms, lambda function, text: None)
            queries.append(ContainerQuery(name, terms))
    except InvalidConditionError:
        return []
    return queries


class Containers:
    """Answers queries from the sizes of the last layout, and knows which answers a new layout overturns.

    Before a container is first laid out it is taken to be as large as the viewport, which often gives the right answers
    and so saves a second layout.
    """

    def __init__(self, environment: Environment, style_of: Callable[[Element], Style]) -> None:
        self.queried: list[Element] = []
        self._environment = environment
        self._style_of = style_of
        self._sizes: dict[Element, Size | None] = {}
        """None for a container that got no box."""
        self._nearest: dict[tuple[ContainerQuery, Element], Element | None] = {}
        self._answers: dict[Element, dict[ContainerQuery, bool]] = {}
        self._measured: dict[tuple[Element, bool], float | None] = {}
        """What was said of a container's width or height, for `cq` units."""

    def holds(self, alternatives: list[ContainerQuery], start: Element | None) -> bool:
        """`start` is the innermost element that could be the container."""
        for query in alternatives:
            container = self._find(query, start)
            if container is not None:
                answers = self._answers.setdefault(container, {})
                if query not in answers:
                    answers[query] = self._judge(query, container)
                if answers[query]:
                    return True
        return False

    def extent(self, start: Element | None, vertical: bool) -> float | None:
        container = self._find(_ANY_HEIGHT if vertical else _ANY_WIDTH, start)
        if container is None:
            return None
        extent = self._measured[container, vertical] = self._extent(container, vertical)
        return extent

    def resize(self, sizes: ContainerSizes) -> list[Element]:
        """Returns the containers within which styles must be computed anew."""
        for container in self.queried:
            self._sizes[container] = sizes.get(container)
        changed = [
            container
            for container, answers in list(self._answers.items())
            if any(self._judge(query, container) != answer for query, answer in answers.items())
        ]
        return changed + [key[0] for key, extent in self._measured.items() if self._extent(*key) != extent]

    def forget(self, element: Element) -> None:
        """Drop what was concluded from an element's style or size."""
        self._nearest.clear()
        self._answers.pop(element, None)
        self._measured.pop((element, False), None)
        self._measured.pop((element, True), None)

    def _find(self, query: ContainerQuery, start: Element | None) -> Element | None:
        passed = []
        element = start
        while element is not None:
            if (query, element) in self._nearest:
                element = self._nearest[query, element]
                break
            passed.append(element)
            if query.is_eligible(self._style_of(element)):
                break
            element = element.flat_parent
        for other in passed:
            self._nearest[query, other] = element
        return element

    def _size(self, container: Element) -> Size | None:
        if container not in self._sizes:
            width, height = self._environment.viewport
            self._sizes[container] = (float(width), float(height))
            self.queried.append(container)
        return self._sizes[container]

    def _extent(self, container: Element, vertical: bool) -> float | None:
        size = self._size(container)
        return None if size is None else size[1] if vertical else size[0]

    def _judge(self, query: ContainerQuery, container: Element) -> bool:
        style = self._style_of(container)
        size = self._size(container) if query.needs_inline else None
        features = {} if size is None else size_features(*size)
        if features:
            features |= {"inline-size": features["width"], "block-size": features["height"]}

        def leaf(function: str, text: str) -> bool | None:
            if function == "style":
                return evaluate_bracketed(text, lambda inner, text: None if inner else self._has_value(style, text))
            if function:
                return None
            return judge_feature(text, features, lambda length: query_length(length, self._environment, style))

        return not query.terms or bool(evaluate(query.terms, leaf))

    def _has_value(self, style: Style, text: str) -> bool | None:
        """A style query, which can only ask about a custom property."""
        declaration = split_declaration(text)
        name = text if declaration is None else declaration[0]
        declarations = parse_block(f"{name}:initial" if declaration is None else text).normal
        if not name.startswith("--") or declarations is None:
            return None
        wanted = compute_style([Applied(declarations, False, 0)], style, "", self._environment, Subject())
        return (serialize(wanted, name) == serialize(style, name)) == (declaration is not None)
