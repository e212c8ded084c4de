"""Component values as tinycss2 reads them, in one plain class and without whitespace."""

import re
from typing import Any, Final

from tinycss2 import parse_component_value_list
from tinycss2.serializer import serialize_string_value

IDENT: Final = "ident"
NUMBER: Final = "number"
PERCENTAGE: Final = "percentage"
DIMENSION: Final = "dimension"
STRING: Final = "string"
URL: Final = "url"
HASH: Final = "hash"
FUNCTION: Final = "function"
LITERAL: Final = "literal"
PARENTHESES: Final = "() block"
BRACKETS: Final = "[] block"

MAX_NESTING: Final = 100
MAX_NUMBER: Final = 3.4028234663852886e38
"""Chromium clamps the numbers that it reads to the range of a 32-bit float."""

# tinycss2 reads a character at a time, so embedded images and fonts are taken out before it sees them.
_LONG_URL: Final = re.compile(r"""(?<=url\()(?:"([^"\\\n]{256,}+)"|'([^'\\\n]{256,}+)'|([^"'()\\\s]{256,}+))(?=\))""")
_PLACEHOLDER: Final = "\U0010fffd"


class InvalidValueError(Exception):
    """Chromium drops the declaration."""


class UnsupportedValueError(Exception):
    """Chromium honours the declaration, and this engine cannot."""


class Token:
    __slots__ = ("kind", "name", "text", "number", "is_integer", "arguments", "follows_space")

    def __init__(self, kind: str, name: str = "", text: str = "", number: float = 0.0) -> None:
        self.kind = kind
        self.name = name
        """An identifier, function name, unit or delimiter, in lower case."""
        self.text = text
        """An identifier, string, URL, hash or number, as written."""
        self.number = number
        self.is_integer = False
        self.arguments: list[Token] = NO_TOKENS
        self.follows_space = False

    def keyword(self) -> str:
        return self.name if self.kind == IDENT else ""

    def function(self) -> str:
        return self.name if self.kind == FUNCTION else ""

    def is_literal(self, delimiter: str) -> bool:
        return self.kind == LITERAL and self.name == delimiter


NO_TOKENS: Final[list[Token]] = []


def tokenize(text: str) -> list[Token]:
    urls: list[str] = []
    if len(text) > 256 and _PLACEHOLDER not in text:
        text = _take_out_urls(text, urls)
    try:
        nodes = parse_component_value_list(text, skip_comments=True)
    except ValueError as error:  # an integer with more digits than Python converts
        raise InvalidValueError from error
    return _convert(nodes, urls, 0)


def _take_out_urls(text: str, urls: list[str]) -> str:
    pieces: list[str] = []
    position = 0
    for match in _LONG_URL.finditer(text):
        pieces.append(f"{text[position : match.start()]}{_PLACEHOLDER}{len(urls)}")
        urls.append(match[1] or match[2] or match[3])
        position = match.end()
    return "".join(pieces) + text[position:]


def _convert(nodes: list[Any], urls: list[str], depth: int) -> list[Token]:
    if depth > MAX_NESTING:
        raise InvalidValueError
    tokens: list[Token] = []
    follows_space = False
    for node in nodes:
        kind: str = node.type
        if kind == "whitespace":
            follows_space = True
        elif kind != "error" or not node.kind.startswith("eof-"):
            token = _convert_one(kind, node, urls, depth)
            token.follows_space = follows_space
            follows_space = False
            tokens.append(token)
    return tokens


def _convert_one(kind: str, node: Any, urls: list[str], depth: int) -> Token:
    if kind == IDENT:
        return Token(IDENT, node.lower_value, node.value)
    if kind in (DIMENSION, NUMBER, PERCENTAGE):
        number = max(-MAX_NUMBER, min(node.value, MAX_NUMBER))
        token = Token(kind, node.lower_unit if kind == DIMENSION else "", node.representation, number)
        token.is_integer = node.is_integer
        return token
    if kind == LITERAL:
        return Token(LITERAL, node.value)
    if kind == URL and urls and node.value.startswith(_PLACEHOLDER):
        return Token(URL, text=urls[int(node.value[1:])])
    if kind in (HASH, STRING, URL):
        return Token(kind, text=node.value)
    if kind == FUNCTION:
        token = Token(FUNCTION, node.lower_name)
        token.arguments = _convert(node.arguments, urls, depth + 1)
        is_url = token.name == "url" and len(token.arguments) == 1 and token.arguments[0].kind == STRING
        return Token(URL, text=token.arguments[0].text) if is_url else token
    if kind in (PARENTHESES, BRACKETS):
        token = Token(kind)
        token.arguments = _convert(node.content, urls, depth + 1)
        return token
    raise InvalidValueError


def to_text(token: Token) -> str:
    if token.kind == URL:
        return f'url("{serialize_string_value(token.text)}")'
    if token.kind in (FUNCTION, PARENTHESES):
        return f"{token.name}({' '.join([to_text(inner) for inner in token.arguments]).replace(' ,', ',')})"
    if token.kind == HASH:
        return f"#{token.text}"
    return token.text if token.kind == IDENT else token.text + ("%" if token.kind == PERCENTAGE else token.name)


def ident(name: str) -> Token:
    return Token(IDENT, name, name)


def only(tokens: list[Token]) -> Token:
    if len(tokens) != 1:
        raise InvalidValueError
    return tokens[0]


def sole_keyword(tokens: list[Token]) -> str:
    """The keyword, if that is all there is."""
    return tokens[0].keyword() if len(tokens) == 1 else ""


def split(tokens: list[Token], delimiter: str = ",") -> list[list[Token]]:
    """The parts between delimiters, of which none may be empty."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.is_literal(delimiter):
            parts.append([])
        else:
            parts[-1].append(token)
    require(all(parts))
    return parts


def join(parts: list[list[Token]]) -> list[Token]:
    """With commas in between."""
    tokens = list(parts[0])
    for part in parts[1:]:
        tokens += [Token(LITERAL, ","), *part]
    return tokens


def require(condition: bool) -> None:
    if not condition:
        raise InvalidValueError
