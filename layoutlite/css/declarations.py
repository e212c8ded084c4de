"""From the text of a declaration block to longhand declarations."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from layoutlite.css import quirks as quirks_mode
from layoutlite.css.blocks import split_block, split_declaration
from layoutlite.css.context import INITIAL_STYLE, Context
from layoutlite.css.primitives import WIDE_KEYWORDS
from layoutlite.css.properties.names import HARMLESS, UNSUPPORTED
from layoutlite.css.properties.rows import Longhand
from layoutlite.css.properties.table import LONGHANDS, SHORTHANDS
from layoutlite.css.templates import Template, custom_name, has_attr, mentions_reference, parse_template
from layoutlite.css.tokens import (
    NO_TOKENS,
    InvalidValueError,
    Token,
    UnsupportedValueError,
    ident,
    only,
    require,
    sole_keyword,
    tokenize,
)

_LONGEST_REMEMBERED: Final = 4000
_OTHER_VENDOR: Final = re.compile(r"(?<![-\w])-(?:moz|ms|o|apple|khtml)-")
_MAY_BE_MALFORMED: Final = re.compile(r"[][{}!;]|var\(\s*+(?!--[-\w]+\s*+[,)])", re.IGNORECASE)


class Declaration:
    """The specified value of one longhand, with what its author wrote."""

    __slots__ = (
        "longhand",
        "source_name",
        "source_value",
        "base_url",
        "is_ready",
        "value",
        "tokens",
        "keyword",
        "template",
    )

    def __init__(self, longhand: Longhand, source_name: str, source_value: str, base_url: str) -> None:
        self.longhand = longhand
        self.source_name = source_name
        """The property as written: perhaps a shorthand, a logical property or a `-webkit-` spelling."""
        self.source_value = source_value
        self.base_url = base_url
        self.is_ready = False
        """Whether `value` is the computed value on every element that is not zoomed."""
        self.value: object = None
        self.tokens = NO_TOKENS
        self.keyword = ""
        """A CSS-wide keyword."""
        self.template: Template | None = None
        """The source value, if it cannot be parsed before substitution."""


class Declarations:
    """The declarations of one importance in one block. Never changed once parsed, and hashed by identity."""

    __slots__ = ("ltr", "rtl", "custom", "reads_attributes")

    def __init__(self, longhands: list[Declaration], custom: dict[str, str]) -> None:
        self.ltr = {declaration.longhand.field: declaration for declaration in longhands}
        """By the field of `Style`, which for a logical property depends on the direction."""
        self.rtl = {declaration.longhand.rtl_field: declaration for declaration in longhands}
        self.custom = custom
        """The text of each custom property."""
        self.reads_attributes = bool(custom) and has_attr("".join(custom.values()))


class Block(NamedTuple):
    normal: Declarations | None
    important: Declarations | None
    not_understood: tuple[str, ...]
    """Each `name: value` that a browser would honour, that could move or hide a box, and that is ignored here."""


class Expansion(NamedTuple):
    """One declaration as its longhands, in the order of their rows; none if it is invalid or has no effect."""

    declarations: tuple[Declaration, ...] = ()
    is_understood: bool = True


_NOTHING: Final = Expansion()


def parse_block(text: str, base_url: str = "", quirks: bool = False) -> Block:
    """The text between the braces, or of a `style` attribute. Nested rules are skipped. Remembered by its text."""
    if len(text) > _LONGEST_REMEMBERED:
        return _parse_block(text, base_url, quirks)
    return _remembered_block(text, _base_if_needed(text, base_url), quirks)


def expand(name: str, value: str, base_url: str = "", quirks: bool = False) -> Expansion:
    if len(value) > _LONGEST_REMEMBERED:
        return _expand(name, value, base_url, quirks)
    return _remembered_expansion(name, value, _base_if_needed(value, base_url), quirks)


def supports(name: str, value: str) -> bool:
    """Whether Chromium would accept the declaration, as `@supports` asks."""
    name, value, _ = split_declaration(f"{name}:{value}")
    if name.startswith("--"):
        return bool(custom_name(name)) and _is_declaration_value(value)
    name = _standard_name(name)
    if name in HARMLESS or name in UNSUPPORTED:
        return bool(value) and _is_declaration_value(value) and _OTHER_VENDOR.search(value) is None
    expansion = expand(name, value)
    return bool(expansion.declarations) or not expansion.is_understood


def _base_if_needed(text: str, base_url: str) -> str:
    """Leaving it out lets all sheets and pages share a result. A `var()` may bring a URL with it."""
    lower = text.lower() if "(" in text else ""
    return base_url if "var(" in lower or "url(" in lower or "image-set(" in lower else ""


def _parse_block(text: str, base_url: str, quirks: bool) -> Block:
    longhands: tuple[list[Declaration], list[Declaration]] = [], []
    custom: tuple[dict[str, str], dict[str, str]] = {}, {}
    not_understood: list[str] = []
    for piece in split_block(text):
        name, value, is_important = split_declaration(piece)
        if name.startswith("--"):
            name = custom_name(name)
            is_plain = value.count("(") == value.count(")") and _MAY_BE_MALFORMED.search(value) is None
            if name and (is_plain or _is_declaration_value(value)):
                custom[1 if is_important else 0][name] = value
        elif name and name not in HARMLESS:
            expansion = expand(name, value, base_url, quirks)
            longhands[1 if is_important else 0].extend(expansion.declarations)
            if not expansion.is_understood:
                not_understood.append(f"{name}: {value}")
    return Block(
        Declarations(longhands[0], custom[0]) if longhands[0] or custom[0] else None,
        Declarations(longhands[1], custom[1]) if longhands[1] or custom[1] else None,
        tuple(not_understood),
    )


def _is_declaration_value(value: str) -> bool:
    try:
        parse_template(value)
    except InvalidValueError:
        return False
    except UnsupportedValueError:
        pass
    return True


def _standard_name(name: str) -> str:
    if "\\" not in name:
        return name.lower() if name.isascii() else ""
    try:
        return only(tokenize(name)).keyword()
    except InvalidValueError:
        return ""


def _expand(name: str, value: str, base_url: str, quirks: bool) -> Expansion:
    name = _standard_name(name)
    if name in UNSUPPORTED:
        word = value.lower()
        return Expansion((), word in UNSUPPORTED[name] or word in WIDE_KEYWORDS or not supports(name, value))
    if name not in LONGHANDS:
        return _NOTHING
    declarations = [Declaration(longhand, name, value, base_url) for longhand in LONGHANDS[name]]
    try:
        template = parse_template(value) if mentions_reference(value) else None
        if template is not None and _needs_substitution(name, template):
            for declaration in declarations:
                declaration.template = template
        else:
            tokens = tokenize(value)
            _specify(declarations, name, quirks_mode.repair(name, tokens) if quirks else tokens)
    except InvalidValueError:
        return _NOTHING
    except UnsupportedValueError:
        return Expansion((), is_understood=False)
    return Expansion(tuple(declarations))


_remembered_block: Final = lru_cache(maxsize=4096)(_parse_block)
_remembered_expansion: Final = lru_cache(maxsize=8192)(_expand)


def _needs_substitution(name: str, template: Template) -> bool:
    """A plain `attr()` in `content` is left for the box to look up, so that the style can be shared."""
    return any(
        name != "content" or reference.function != "attr" or reference.fallback is not None or " " in reference.argument
        for reference in template.references
    )


def _specify(declarations: list[Declaration], name: str, tokens: list[Token]) -> None:
    require(bool(tokens))
    keyword = sole_keyword(tokens)
    if keyword in WIDE_KEYWORDS:
        for declaration in declarations:
            _specify_keyword(declaration, keyword)
        return
    parts = SHORTHANDS[name].split(tokens) if name in SHORTHANDS else None
    for declaration in declarations:
        part = tokens if parts is None else parts.get(declaration.longhand.name)
        if part is None:
            _specify_keyword(declaration, "initial")
        else:
            _specify_tokens(declaration, part)


def _specify_tokens(declaration: Declaration, tokens: list[Token]) -> None:
    context = Context(declaration.base_url)
    declaration.tokens = tokens
    declaration.value = declaration.longhand.parse(tokens, context)
    declaration.is_ready = not context.was_consulted


def _specify_keyword(declaration: Declaration, keyword: str) -> None:
    longhand = declaration.longhand
    if keyword == "unset":
        keyword = "inherit" if longhand.inherited else "initial"
    if keyword != "initial":
        declaration.keyword = keyword
    elif longhand.initial:
        _specify_tokens(declaration, [ident(longhand.initial)])
    else:
        declaration.value = getattr(INITIAL_STYLE, longhand.field)
        declaration.is_ready = True
