"""The pseudo-classes that tell an element's state, for a page that no one has touched (HTML §4.16.3)."""

import re
from collections.abc import Callable, Iterator
from typing import Final

from layoutlite.css.lexing import SPACE, words
from layoutlite.css.selectors.matching import Matcher, Test
from layoutlite.css.selectors.tree import Node
from layoutlite.dom.attributes import ascii_lower
from layoutlite.dom.tree import DomNode, Element, Text
from layoutlite.text.patterns import unicode_pattern

Predicate = Callable[[Node, Matcher], bool]

_STRONG_CHARACTER: Final = r"(\p{Bidi_Class=L})|[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
"""Unlike rule P2 of UAX #9, HTML looks into isolates."""
_TEXT_TYPES: Final = frozenset(("text", "search", "url", "tel", "email", "password", "number"))
_DATE_TYPES: Final = frozenset(("date", "month", "week", "time", "datetime-local"))
_BUTTON_TYPES: Final = frozenset(("submit", "image", "reset", "button"))
_TYPED_TYPES: Final = _TEXT_TYPES | _DATE_TYPES
_REQUIRABLE_TYPES: Final = _TYPED_TYPES | {"checkbox", "radio", "file"}
_INPUT_TYPES: Final = _REQUIRABLE_TYPES | _BUTTON_TYPES | {"hidden", "range", "color"}
_CONTROLS: Final = frozenset(("button", "input", "select", "textarea"))
_CAN_BE_DISABLED: Final = _CONTROLS | {"fieldset", "optgroup", "option"}
_RESERVED_NAMES: Final = frozenset(
    words(
        """annotation-xml color-profile font-face font-face-src font-face-uri font-face-format font-face-name
        missing-glyph"""
    )
)
_OPAQUE_TO_DIRECTION: Final = frozenset(("bdi", "script", "style", "textarea"))
_NUMBER: Final = re.compile(r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_SYNTAXES: Final = {
    "email": re.compile(r"[^@\s,]+@[^@\s,]+(?:\s*,\s*[^@\s,]+@[^@\s,]+)*"),
    "url": re.compile(r"[a-zA-Z][-+.\w]*:.*"),
}


class State(Test):
    def __init__(self, predicate: Predicate) -> None:
        super().__init__()
        self.predicate = predicate

    def matches(self, node: Node, matcher: Matcher) -> bool:
        return self.predicate(node, matcher)


class Direction(Test):
    def __init__(self, wanted: str) -> None:
        super().__init__()
        self.wanted = wanted

    def matches(self, node: Node, matcher: Matcher) -> bool:
        return direction_of(node, matcher) == self.wanted


class Language(Test):
    def __init__(self, wanted: str) -> None:
        super().__init__()
        self.prefix = wanted + "-"

    def matches(self, node: Node, matcher: Matcher) -> bool:
        return (_inherited("language", _own_language, node, matcher, "") + "-").startswith(self.prefix)


def direction_of(node: Node, matcher: Matcher) -> str:
    return _inherited("direction", _own_direction, node, matcher, "ltr")


def _inherited(fact: str, own: Callable[[Element], str | None], node: Node, matcher: Matcher, default: str) -> str:
    """What the nearest element that has a say gives, across shadow boundaries."""
    passed = []
    element: Element | None = node.element
    value = None
    while element is not None and value is None:
        key = (fact, matcher.tree.nodes[element])
        value = matcher.facts.get(key)
        if value is None:
            passed.append(key)
            value = own(element)
        element = element.parent
    value = default if value is None else value
    for key in passed:
        matcher.facts[key] = value
    return value


def _own_language(element: Element) -> str | None:
    language = element.attributes.get("lang")
    if element.namespace != "html":
        language = element.attributes.get("xml:lang", language)
    elif language is None and element.parent is None:
        for other in _descendants(element):
            if other.tag == "meta" and _keyword(other, "http-equiv") == "content-language":
                language = other.attributes.get("content", language)
    return None if language is None else ascii_lower(language)


def _own_direction(element: Element) -> str | None:
    """HTML §3.2.6.4."""
    direction = _keyword(element, "dir") if element.namespace == "html" else ""
    if direction == "ltr" or direction == "rtl":
        return direction
    if direction == "auto" or element.tag == "bdi":
        return _direction_of_content(element)
    return "ltr" if _input_type(element) == "tel" else None


def _direction_of_content(element: Element) -> str:
    pending: list[DomNode] = [Text(_value(element))] if element.tag == "input" else element.children[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, Text):
            if strong := unicode_pattern(_STRONG_CHARACTER).search(node.data):
                return "ltr" if strong[1] else "rtl"
        elif (
            isinstance(node, Element)
            and node.tag not in _OPAQUE_TO_DIRECTION
            and _keyword(node, "dir") not in ("ltr", "rtl", "auto")
        ):
            pending += (node.flat_children if node.tag == "slot" else node.children)[::-1]
    return "ltr"


def _descendants(element: Element) -> Iterator[Element]:
    pending = element.children[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, Element):
            yield node
            pending += node.children[::-1]


def _ancestor(node: Node, tag: str) -> Node | None:
    ancestor = node.parent
    while ancestor is not None and ancestor.element.tag != tag:
        ancestor = ancestor.parent
    return ancestor


def _keyword(element: Element, name: str) -> str:
    return ascii_lower(element.attributes.get(name, ""))


def _input_type(element: Element) -> str:
    if element.tag != "input":
        return ""
    kind = _keyword(element, "type")
    return kind if kind in _INPUT_TYPES else "text"


def _value(element: Element) -> str:
    if element.tag == "input":
        value = element.attributes.get("value", "")
        return "" if _input_type(element) == "number" and not _NUMBER.fullmatch(value) else value
    return "".join(child.data for child in element.children if isinstance(child, Text))


def _is_empty(node: Node, matcher: Matcher) -> bool:
    return not node.children and not any(isinstance(child, Text) and child.data for child in node.element.children)


def _is_defined(node: Node, matcher: Matcher) -> bool:
    """Without scripts, no custom element is ever defined."""
    element = node.element
    is_custom = ("-" in element.tag and element.tag not in _RESERVED_NAMES) or "is" in element.attributes
    return element.namespace != "html" or not is_custom


def _is_open(node: Node, matcher: Matcher) -> bool:
    return node.element.tag in ("details", "dialog") and "open" in node.element.attributes


def _is_disabled(node: Node, matcher: Matcher) -> bool:
    tag = node.element.tag
    if tag not in _CAN_BE_DISABLED:
        return False
    if "disabled" in node.element.attributes:
        return True
    if tag == "option" or tag == "optgroup":
        return any(
            owner is not None and "disabled" in owner.element.attributes
            for owner in (_ancestor(node, "optgroup"), _ancestor(node, "select"))
        )
    while (parent := node.parent) is not None:
        if parent.element.tag == "fieldset" and "disabled" in parent.element.attributes:
            earlier = parent.children[: node.position] if node.element.tag == "legend" else None
            if earlier is None or any(other.element.tag == "legend" for other in earlier):
                return True
        node = parent
    return False


def _is_enabled(node: Node, matcher: Matcher) -> bool:
    return node.element.tag in _CAN_BE_DISABLED and not _is_disabled(node, matcher)


def _note_choices(matcher: Matcher) -> None:
    """Note which radio buttons and options are chosen, which depends on the others of their group."""
    root = matcher.tree.nodes[matcher.tree.document.root]
    if ("choices", root) in matcher.facts:
        return
    matcher.facts["choices", root] = "noted"
    groups: dict[tuple[object, ...], list[Node]] = {}
    for element, node in matcher.tree.nodes.items():
        if element.tag == "option":
            select = _ancestor(node, "select")
            alone = select is None or "multiple" in select.element.attributes
            groups.setdefault((node if alone else select,), []).append(node)
        elif _input_type(element) == "radio":
            groups.setdefault(
                (element.host, _ancestor(node, "form"), element.attributes.get("name") or node), []
            ).append(node)
    for members in groups.values():
        chosen = _choice_among(members, matcher)
        for member in members if chosen is not None else ():
            matcher.facts["choice", member] = "itself" if member is chosen else "another"


def _choice_among(members: list[Node], matcher: Matcher) -> Node | None:
    mark = "selected" if members[0].element.tag == "option" else "checked"
    marked = [member for member in members if mark in member.element.attributes]
    if marked:
        return marked[-1]
    select = _ancestor(members[0], "select")
    if (
        select is None
        or "multiple" in select.element.attributes
        or _keyword(select.element, "size") not in ("", "0", "1")
    ):
        return None
    return next((member for member in members if "disabled" not in member.element.attributes), None)


def _choice(node: Node, matcher: Matcher) -> str:
    _note_choices(matcher)
    return matcher.facts.get(("choice", node), "none")


def _is_checked(node: Node, matcher: Matcher) -> bool:
    kind = _input_type(node.element)
    if kind == "radio" or node.element.tag == "option":
        return _choice(node, matcher) == "itself"
    return kind == "checkbox" and "checked" in node.element.attributes


def _is_indeterminate(node: Node, matcher: Matcher) -> bool:
    if node.element.tag == "progress":
        return "value" not in node.element.attributes
    return _input_type(node.element) == "radio" and _choice(node, matcher) == "none"


def _submits(element: Element) -> bool:
    if element.tag == "button":
        return _keyword(element, "type") not in ("reset", "button")
    return _input_type(element) in ("submit", "image")


def _is_default(node: Node, matcher: Matcher) -> bool:
    element = node.element
    if _submits(element):
        form = _ancestor(node, "form")
        return form is not None and _is_default_button(node, form, matcher)
    if element.tag == "option":
        return "selected" in element.attributes
    return _input_type(element) in ("checkbox", "radio") and "checked" in element.attributes


def _is_default_button(button: Node, form: Node, matcher: Matcher) -> bool:
    if ("buttons", form) not in matcher.facts:
        matcher.facts["buttons", form] = "noted"
        first = next(filter(_submits, _descendants(form.element)), button.element)
        matcher.facts["default button", matcher.tree.nodes[first]] = "noted"
    return ("default button", button) in matcher.facts


def _is_required(node: Node, matcher: Matcher) -> bool:
    element = node.element
    can_be = element.tag in ("select", "textarea") or _input_type(element) in _REQUIRABLE_TYPES
    return can_be and "required" in element.attributes


def _is_optional(node: Node, matcher: Matcher) -> bool:
    return node.element.tag in _CONTROLS and not _is_required(node, matcher)


def _own_editability(element: Element) -> str | None:
    value = ascii_lower(element.attributes.get("contenteditable", "inherit"))
    return "true" if value in ("", "true", "plaintext-only") else "false" if value == "false" else None


def _is_read_write(node: Node, matcher: Matcher) -> bool:
    element = node.element
    if element.tag == "input" or element.tag == "textarea":
        is_typed_in = element.tag == "textarea" or _input_type(element) in _TYPED_TYPES
        return is_typed_in and "readonly" not in element.attributes and not _is_disabled(node, matcher)
    return _inherited("editable", _own_editability, node, matcher, "false") == "true"


def _is_read_only(node: Node, matcher: Matcher) -> bool:
    return node.element.namespace == "html" and not _is_read_write(node, matcher)


def _shows_placeholder(node: Node, matcher: Matcher) -> bool:
    element = node.element
    is_text = element.tag == "textarea" or _input_type(element) in _TEXT_TYPES
    return is_text and "placeholder" in element.attributes and not _value(element)


def _is_validated(node: Node, matcher: Matcher) -> bool:
    element = node.element
    if element.tag not in _CONTROLS or "readonly" in element.attributes or _is_disabled(node, matcher):
        return False
    return (
        _submits(element)
        if element.tag == "button"
        else _input_type(element) not in ("hidden", "reset", "button", "image")
    )


def _range_state(node: Node, matcher: Matcher) -> str:
    """ "in" or "out"; "" for an element without a range."""
    element = node.element
    kind = _input_type(element)
    if not _is_validated(node, matcher) or not (kind in _DATE_TYPES or kind in ("number", "range")):
        return ""
    low, value, high = element.attributes.get("min", ""), _value(element), element.attributes.get("max", "")
    if kind == "range" or not value:
        return "in" if kind == "range" or low or high else ""
    if kind == "number":
        below = bool(_NUMBER.fullmatch(low)) and float(value) < float(low)
        above = bool(_NUMBER.fullmatch(high)) and float(value) > float(high)
    else:  # dates and times sort as text
        below, above = value < low, value > (high or value)
    return "out" if below or above else "in" if low or high else ""


def _lacks_value(node: Node, matcher: Matcher) -> bool:
    element = node.element
    kind = _input_type(element)
    if kind == "radio":
        return _choice(node, matcher) == "none"
    if kind == "checkbox":
        return "checked" not in element.attributes
    if element.tag != "select":
        return kind == "file" or not _value(element)
    options = (other for other in _descendants(element) if other.tag == "option")
    chosen = (option for option in options if _is_checked(matcher.tree.nodes[option], matcher))
    return not any(option.attributes.get("value", _value(option).strip(SPACE)) for option in chosen)


def _is_invalid(node: Node, matcher: Matcher) -> bool:
    element = node.element
    if element.tag == "form" or element.tag == "fieldset":
        controls = (other for other in _descendants(element) if other.tag in _CONTROLS)
        return any(_is_invalid(matcher.tree.nodes[control], matcher) for control in controls)
    if not _is_validated(node, matcher):
        return False
    if (_is_required(node, matcher) and _lacks_value(node, matcher)) or _range_state(node, matcher) == "out":
        return True
    syntax, value = _SYNTAXES.get(_input_type(element)), _value(element).strip(SPACE)
    return syntax is not None and value != "" and not syntax.fullmatch(value)


def _is_valid(node: Node, matcher: Matcher) -> bool:
    is_judged = node.element.tag in ("form", "fieldset") or _is_validated(node, matcher)
    return is_judged and not _is_invalid(node, matcher)


STATES: Final[dict[str, Predicate]] = {
    "checked": _is_checked,
    "default": _is_default,
    "defined": _is_defined,
    "disabled": _is_disabled,
    "empty": _is_empty,
    "enabled": _is_enabled,
    "in-range": lambda node, matcher: _range_state(node, matcher) == "in",
    "indeterminate": _is_indeterminate,
    "invalid": _is_invalid,
    "open": _is_open,
    "optional": _is_optional,
    "out-of-range": lambda node, matcher: _range_state(node, matcher) == "out",
    "placeholder-shown": _shows_placeholder,
    "read-only": _is_read_only,
    "read-write": _is_read_write,
    "required": _is_required,
    "valid": _is_valid,
}
