"""Values with `var()`, `env()` or `attr()` in them, cut at those functions."""

import re
from functools import lru_cache
from typing import Final

from layoutlite.css.lexing import BARE_URL, IDENTIFIER, SPACE, STRING, unescape
from layoutlite.css.tokens import MAX_NESTING, UnsupportedValueError, require

_FUNCTION: Final = r"(?<![-\w])(var|env|attr|if(?=\(\s*(?:style|media|supports|not|else)\b)|--[-\w]+)\("
_MENTION: Final = re.compile(_FUNCTION, re.IGNORECASE)
_STRUCTURE: Final = re.compile(rf"{_FUNCTION}|{BARE_URL}|{STRING}|\\.|<!--|[][(){{}},!;]", re.IGNORECASE | re.DOTALL)
_NAME: Final = re.compile(IDENTIFIER)
_CLOSERS: Final = {"(": ")", "[": "]", "{": "}"}


class Reference:
    __slots__ = ("function", "argument", "fallback")

    def __init__(self, function: str, argument: str, fallback: "Template | None") -> None:
        self.function = function
        self.argument = argument
        self.fallback = fallback


class Template:
    """Text and references in turn, with text at both ends."""

    __slots__ = ("texts", "references")

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.references: list[Reference] = []


def mentions_reference(text: str) -> bool:
    return "(" in text and _MENTION.search(text) is not None


def has_attr(text: str) -> bool:
    return "attr(" in text.lower()


def custom_name(text: str) -> str:
    """The name of a custom property with its escapes undone; "" if it is none."""
    name = unescape(text) if _NAME.fullmatch(text) else ""
    return name if name.startswith("--") and len(name) > 2 else ""


def parse_template(text: str) -> Template:
    """Raises InvalidValueError if it is no `<declaration-value>`, or if a reference is malformed."""
    return _remembered_template(text) if len(text) < 1000 else _Reader(text).template(0)


@lru_cache(maxsize=8192)
def _remembered_template(text: str) -> Template:
    return _Reader(text).template(0)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def template(self, depth: int) -> Template:
        """Up to the end of the text or, in a fallback, past the parenthesis that ends it."""
        require(depth < MAX_NESTING)
        template = Template()
        start, end = self.position, len(self.text)
        closers: list[str] = []
        while (match := _STRUCTURE.search(self.text, self.position)) is not None:
            self.position = match.end()
            if match[1]:
                template.texts.append(self.text[start : match.start()])
                template.references.append(self._reference(match[1].lower(), depth))
                start = self.position
            elif match[0] == ")" and depth and not closers:
                end = match.start()
                break
            else:
                _track(match[0], closers)
        else:
            self.position = end
        template.texts.append(self.text[start:end].rstrip(SPACE) + "".join(reversed(closers)))
        template.texts[0] = template.texts[0].lstrip(SPACE)
        return template

    def _reference(self, function: str, depth: int) -> Reference:
        if function not in ("var", "env", "attr"):
            raise UnsupportedValueError
        argument, has_fallback = self._argument()
        if function == "var":
            argument = custom_name(argument)
        require(bool(argument))
        return Reference(function, argument, self.template(depth + 1) if has_fallback else None)

    def _argument(self) -> tuple[str, bool]:
        start = self.position
        closers: list[str] = []
        for match in _STRUCTURE.finditer(self.text, start):
            if not closers and match[0] in (",", ")"):
                self.position = match.end()
                return self.text[start : match.start()].strip(SPACE), match[0] == ","
            _track("(" if match[1] else match[0], closers)
        self.position = len(self.text)
        return self.text[start:].strip(SPACE), False


def _track(piece: str, closers: list[str]) -> None:
    if piece in _CLOSERS:
        closers.append(_CLOSERS[piece])
    elif piece in (")", "]", "}"):
        require(bool(closers) and closers.pop() == piece)
    elif piece in ("!", ";"):
        require(bool(closers))
