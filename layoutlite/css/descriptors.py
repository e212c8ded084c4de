"""The bodies of `@font-face`, `@font-feature-values` and `@property` rules."""

import re
from collections.abc import Callable
from typing import Final, TypeVar

from layoutlite.css.blocks import split_block, split_declaration
from layoutlite.css.calc import PERCENT, calculate
from layoutlite.css.context import Context
from layoutlite.css.environment import FeatureValues, Registration
from layoutlite.css.primitives import string, url
from layoutlite.css.properties.fonts import absolute_weight, family_name, feature_settings, stretch, variation_settings
from layoutlite.css.registered import compute_registered
from layoutlite.css.tokens import IDENT, URL, InvalidValueError, Token, only, require, sole_keyword, split, tokenize
from layoutlite.text.specs import FontFaceRule, FontSource

T = TypeVar("T")
_UNICODE_RANGE: Final = re.compile(r"\s*u\+([0-9a-f?]{1,6})(?:-([0-9a-f]{1,6}))?\s*", re.IGNORECASE)
_FEATURE_BLOCK: Final = re.compile(r"@([-\w]++)\s*+\{([^{}]*+)")
_INDICES: Final = re.compile(r"[0-9]{1,9}(?: +[0-9]{1,9})*")
_LAST_CODE_POINT: Final = 0x10FFFF


class _Descriptors:
    def __init__(self, text: str, base_url: str = "") -> None:
        self._context = Context(base_url)
        self._values: dict[str, list[str]] = {}
        for piece in split_block(text):
            name, value, is_important = split_declaration(piece)
            if not is_important:
                self._values.setdefault(name.lower(), []).append(value)

    def texts(self, name: str) -> list[str]:
        """The last one first."""
        return self._values.get(name, [])[::-1]

    def get(self, name: str, parse: Callable[[list[Token], Context], T], default: T) -> T:
        """The last valid value."""
        for text in self.texts(name):
            try:
                tokens = tokenize(text)
                require(bool(tokens))
                return parse(tokens, self._context)
            except InvalidValueError:
                continue
        return default


def font_face_family(text: str) -> str:
    return _Descriptors(text).get("font-family", _family, "")


def parse_font_face(text: str, base_url: str) -> FontFaceRule | None:
    """The text between the braces; None if it lacks a family or a source."""
    descriptors = _Descriptors(text, base_url)
    family = descriptors.get("font-family", _family, "")
    sources = descriptors.get("src", _sources, None)
    if not family or not sources:
        return None
    size_adjust = descriptors.get("size-adjust", _ratio, None)
    return FontFaceRule(
        family,
        sources,
        weight=descriptors.get("font-weight", _weights, None),
        stretch=descriptors.get("font-stretch", _stretches, None),
        italic=descriptors.get("font-style", _is_italic, False),
        unicode_ranges=next(filter(None, map(_unicode_ranges, descriptors.texts("unicode-range"))), ()),
        size_adjust=1.0 if size_adjust is None else size_adjust,
        ascent_override=descriptors.get("ascent-override", _ratio, None),
        descent_override=descriptors.get("descent-override", _ratio, None),
        line_gap_override=descriptors.get("line-gap-override", _ratio, None),
        features=descriptors.get("font-feature-settings", feature_settings, ()),
        variations=descriptors.get("font-variation-settings", variation_settings, ()),
        optional=descriptors.get("font-display", lambda tokens, context: sole_keyword(tokens) == "optional", False),
    )


def _family(tokens: list[Token], context: Context) -> str:
    family = family_name(tokens)
    require(not family.generic)
    return family.name


def _sources(tokens: list[Token], context: Context) -> tuple[FontSource, ...]:
    """CSS Fonts 4 §4.3.1: a source that cannot be parsed does not spoil the others."""
    commas = [index for index, token in enumerate(tokens) if token.is_literal(",")]
    sources: list[FontSource] = []
    for start, end in zip([-1, *commas], [*commas, len(tokens)], strict=True):
        try:
            sources.append(_source(tokens[start + 1 : end], context))
        except InvalidValueError:
            continue
    require(bool(sources))
    return tuple(sources)


def _source(tokens: list[Token], context: Context) -> FontSource:
    require(bool(tokens))
    if tokens[0].function() == "local":
        require(bool(only(tokens).arguments))
        return FontSource(family_name(tokens[0].arguments).name, is_local=True)
    hints = [token.function() for token in tokens[1:]]
    require(tokens[0].kind == URL and hints in ([], ["format"], ["tech"], ["format", "tech"]))
    hint = only(tokens[1].arguments) if "format" in hints else None
    format_name = "" if hint is None else hint.name if hint.kind == IDENT else string(hint).lower()
    return FontSource(url(tokens[0], context), format=format_name)


def _range(values: list[float]) -> tuple[float, float]:
    require(len(values) <= 2)
    return min(values), max(values)


def _weights(tokens: list[Token], context: Context) -> tuple[float, float] | None:
    return None if sole_keyword(tokens) == "auto" else _range([absolute_weight(token, context) for token in tokens])


def _stretches(tokens: list[Token], context: Context) -> tuple[float, float] | None:
    return None if sole_keyword(tokens) == "auto" else _range([stretch([token], context) for token in tokens])


def _is_italic(tokens: list[Token], context: Context) -> bool:
    """A range of angles that includes upright serves upright text."""
    if tokens[0].keyword() == "oblique":
        return all(token.number > 0 for token in tokens[1:])
    require(sole_keyword(tokens) in ("auto", "normal", "italic"))
    return tokens[0].name == "italic"


def _ratio(tokens: list[Token], context: Context) -> float | None:
    if sole_keyword(tokens) == "normal":
        return None
    percent = calculate(only(tokens), context, PERCENT)
    require(percent >= 0)
    return percent / 100


def _unicode_ranges(text: str) -> tuple[tuple[int, int], ...]:
    """Empty if any is invalid. A CJK font has thousands, which is why they are not tokenised."""
    ranges: list[tuple[int, int]] = []
    for part in text.split(","):
        match = _UNICODE_RANGE.fullmatch(part)
        if match is None:
            return ()
        first, last = int(match[1].replace("?", "0"), 16), int(match[2] or match[1].replace("?", "f"), 16)
        if not first <= last <= _LAST_CODE_POINT:
            return ()
        ranges.append((first, last))
    return tuple(ranges)


def parse_feature_values(prelude: str, text: str) -> FeatureValues:
    """CSS Fonts 4 §6.9."""
    try:
        families = [_family(part, Context()).lower() for part in split(tokenize(prelude))]
    except InvalidValueError:
        return {}
    values: FeatureValues = {}
    for kind, block in _FEATURE_BLOCK.findall(text):
        for name, value, _ in map(split_declaration, split_block(block)):
            if name and _INDICES.fullmatch(value):
                values |= {(family, kind.lower(), name): tuple(map(int, value.split())) for family in families}
    return values


def parse_registration(text: str) -> Registration | None:
    """The text between the braces of `@property`; None if the rule is invalid."""
    descriptors = _Descriptors(text)
    syntax = descriptors.get("syntax", lambda tokens, context: string(only(tokens)).strip(), "")
    inherits = descriptors.get("inherits", lambda tokens, context: sole_keyword(tokens), "")
    initial = next(iter(descriptors.texts("initial-value")), None)
    if not syntax or inherits not in ("true", "false"):
        return None
    if syntax != "*" and (initial is None or compute_registered(syntax, initial, Context()) is None):
        return None
    return Registration(syntax, inherits == "true", initial)
