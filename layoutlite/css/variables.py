"""Custom properties, and the substitution of `var()`, `env()` and `attr()` (CSS Variables 1, CSS Values 5 §7)."""

import re
from typing import Final

from tinycss2.serializer import serialize_string_value

from layoutlite.css.context import INITIAL_STYLE, ElementContext
from layoutlite.css.environment import Subject
from layoutlite.css.lexing import SPACE
from layoutlite.css.registered import compute_registered
from layoutlite.css.style import CustomProperties
from layoutlite.css.templates import Reference, Template, has_attr, mentions_reference, parse_template
from layoutlite.css.tokens import InvalidValueError, UnsupportedValueError

MAX_SIZE: Final = 2 * 1024 * 1024
"""Chromium's bound on the text of one value, which references can double at every step."""
MAX_CHAIN: Final = 128
"""How many references and fallbacks are followed, one within another, before the value counts as invalid."""

_ENVIRONMENT: Final = re.compile(r"safe-area-(max-)?inset-(top|right|bottom|left)|keyboard-inset-[a-z]+")
_ATTRIBUTE: Final = re.compile(r"([-\w]+)(?:\s+(?:type\((.*)\)|([-\w%]+)))?", re.DOTALL)
_NUMBER: Final = re.compile(r"\s*[-+]?(\d*\.)?\d+([eE][-+]?\d+)?\s*", re.ASCII)
_SEPARATORS: Final = " \t\n,"


class Variables(CustomProperties):
    """Those that one element declares, over those of its ancestors. Each is computed when it is first asked for."""

    def __init__(self, declared: dict[str, str], parent: "Variables | None", context: ElementContext) -> None:
        self._declared = declared
        self._parent = parent
        self._context = context
        self._registrations = context.environment.registrations
        self._computed: dict[str, str | None] = {}
        self._in_progress: list[str] = []
        self._cyclic: set[str] = set()

    def settle(self, reads_attributes: bool) -> None:
        """Once the style is complete: compute those that depend on the element, and let go of it and of its style."""
        for name, text in self._declared.items() if self._registrations or reads_attributes else ():
            registration = self._registrations.get(name)
            if (registration is not None and registration.syntax != "*") or (reads_attributes and has_attr(text)):
                self.get(name)
        self._context = ElementContext(INITIAL_STYLE, INITIAL_STYLE, self._context.environment, Subject())

    def for_children(self) -> "Variables":
        """Those of a child that declares none."""
        return Variables({}, self, self._context) if self._declared and self._registrations else self

    def get(self, name: str) -> str | None:
        if name in self._computed:
            return self._computed[name]
        if name not in self._declared:
            value = self._unset(name)
        elif name in self._in_progress:
            self._cyclic.update(self._in_progress[self._in_progress.index(name) :])
            return None
        else:
            self._in_progress.append(name)
            value = self._compute(name)
            self._in_progress.pop()
        self._computed[name] = value
        return value

    def _compute(self, name: str) -> str | None:
        declared = self._declared[name]
        text = self._substitute_text(declared) if mentions_reference(declared) else declared
        registration = self._registrations.get(name)
        if text is None or name in self._cyclic:
            return None if registration is None or registration.syntax == "*" else self._unset(name)
        keyword = text.lower() if len(text) < 13 else ""
        if keyword == "initial":
            return self._initial(name)
        if keyword == "inherit":
            return self._initial(name) if self._parent is None else self._parent.get(name)
        if keyword in ("unset", "revert", "revert-layer"):
            return self._unset(name)
        if registration is None:
            return text
        value = compute_registered(registration.syntax, text, self._context)
        return self._unset(name) if value is None else value

    def _unset(self, name: str) -> str | None:
        registration = self._registrations.get(name)
        scope = self._parent if registration is None or registration.inherits else None
        while scope is not None and name not in scope._computed and name not in scope._declared:
            scope = scope._parent
        return self._initial(name) if scope is None else scope.get(name)

    def _initial(self, name: str) -> str | None:
        registration = self._registrations.get(name)
        if registration is None or registration.initial is None:
            return None
        return compute_registered(registration.syntax, registration.initial, self._context)

    def _substitute_text(self, text: str) -> str | None:
        try:
            return self.substitute(parse_template(text), self._context)
        except UnsupportedValueError:
            self._context.environment.not_understood.append(f"{self._in_progress[-1]}: {text}")
        except InvalidValueError:
            pass
        return None

    def substitute(self, template: Template, context: ElementContext) -> str | None:
        """None if a reference has neither value nor fallback."""
        environment = context.environment
        if environment.substitution_depth == MAX_CHAIN:
            return None
        environment.substitution_depth += 1
        text = template.texts[0]
        is_valid = True
        for index, reference in enumerate(template.references):
            value = self._look_up(reference, context)
            if value is None and reference.fallback is not None:
                value = self.substitute(reference.fallback, context)
            if value is None or len(text) + len(value) > MAX_SIZE:
                is_valid = False  # the remaining references are still followed, as they may close a cycle
            else:
                text = _concatenate(_concatenate(text, value), template.texts[index + 1])
        environment.substitution_depth -= 1
        return text.strip(SPACE) if is_valid else None

    def _look_up(self, reference: Reference, context: ElementContext) -> str | None:
        if reference.function == "var":
            return self.get(reference.argument)
        if reference.function == "attr":
            return _attribute(reference, context)
        if reference.argument == "preferred-text-scale":
            return "1"
        return "0px" if _ENVIRONMENT.fullmatch(reference.argument) else None


def _concatenate(left: str, right: str) -> str:
    """Substitution is of tokens, so that `var(--n)px` is no length."""
    if (
        not left
        or not right
        or left[-1] in _SEPARATORS
        or left[-1] in "()"
        or right[0] in _SEPARATORS
        or right[0] == ")"
    ):
        return left + right
    return f"{left}/**/{right}"


def _attribute(reference: Reference, context: ElementContext) -> str | None:
    match = _ATTRIBUTE.fullmatch(reference.argument)
    if match is None:
        return None
    name, syntax, unit = match[1], match[2], match[3]
    value = context.subject.attribute(name.lower())
    if value is None:
        return '""' if not syntax and not unit and reference.fallback is None else None
    if syntax:
        return compute_registered(syntax, value, context)
    if unit is None or unit == "raw-string":
        return f'"{serialize_string_value(value)}"'
    return value.strip() + ("" if unit == "number" else unit) if _NUMBER.fullmatch(value) else None
