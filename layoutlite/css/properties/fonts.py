"""The font properties. `css.font_style` puts them together."""

from typing import Final

from layoutlite.css.calc import ANGLE, PERCENT, SCALAR, calculate, is_math
from layoutlite.css.context import FONT_UNITS, Context
from layoutlite.css.primitives import angle, custom_ident, has_type, integer, number, pixels, string
from layoutlite.css.properties.rows import (
    Longhand,
    Parser,
    Parts,
    Row,
    Shorthand,
    accepts,
    any_order,
    keyword_set,
    keywords,
)
from layoutlite.css.tokens import (
    DIMENSION,
    IDENT,
    NUMBER,
    PERCENTAGE,
    STRING,
    Token,
    ident,
    only,
    require,
    sole_keyword,
    split,
    tokenize,
)
from layoutlite.css.values import FontSize, LineHeight, single
from layoutlite.geometry import clamp
from layoutlite.text.specs import Family

SIZE_KEYWORDS: Final = ("xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
GENERIC_FAMILIES: Final = ("serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math")
_STRETCHES: Final = {
    "ultra-condensed": 50.0,
    "extra-condensed": 62.5,
    "condensed": 75.0,
    "semi-condensed": 87.5,
    "normal": 100.0,
    "semi-expanded": 112.5,
    "expanded": 125.0,
    "extra-expanded": 150.0,
    "ultra-expanded": 200.0,
}
_SYSTEM_FONTS: Final = {
    **dict.fromkeys(("caption", "icon", "menu", "message-box", "small-caption", "status-bar"), "16px Arial"),
    **dict.fromkeys(("-webkit-control", "-webkit-small-control", "-webkit-mini-control"), "10pt Arial"),
}
_VARIANTS: Final = {
    "font-variant-ligatures": (
        "common-ligatures no-common-ligatures",
        "discretionary-ligatures no-discretionary-ligatures",
        "historical-ligatures no-historical-ligatures",
        "contextual no-contextual",
    ),
    "font-variant-caps": ("small-caps all-small-caps petite-caps all-petite-caps unicase titling-caps",),
    "font-variant-numeric": (
        "lining-nums oldstyle-nums",
        "proportional-nums tabular-nums",
        "diagonal-fractions stacked-fractions",
        "ordinal",
        "slashed-zero",
    ),
    "font-variant-east-asian": (
        "jis78 jis83 jis90 jis04 simplified traditional",
        "full-width proportional-width",
        "ruby",
    ),
    "font-variant-position": ("sub super",),
}


def _size(tokens: list[Token], context: Context) -> FontSize:
    token = only(tokens)
    keyword = token.keyword().replace("-webkit-xxx", "xxx")
    if keyword in SIZE_KEYWORDS:
        return FontSize(0.0, keyword)
    if token.kind == NUMBER or (token.kind == DIMENSION and token.name not in FONT_UNITS):
        return FontSize(pixels(token, context, 0.0), "", True)
    parent = context.parent().specified_font_size
    inherited = parent.px
    if keyword in ("smaller", "larger", "math"):
        size = inherited / 1.2 if keyword == "smaller" else inherited * (1.2 if keyword == "larger" else 1.0)
        return FontSize(single(size), "", parent.is_absolute)
    is_calculated = is_math(token) and not has_type(token, PERCENT)
    return FontSize(pixels(token, context, 0.0, inherited), "", parent.is_absolute or is_calculated)


def family_name(tokens: list[Token]) -> Family:
    if tokens[0].kind == STRING:
        return Family(only(tokens).text)
    if tokens[0].keyword() in GENERIC_FAMILIES:
        return Family(only(tokens).name, generic=True)
    require(all(token.kind == IDENT for token in tokens))
    return Family(custom_ident(tokens[0]) if len(tokens) == 1 else " ".join([token.text for token in tokens]))


def _families(tokens: list[Token], context: Context) -> tuple[Family, ...]:
    return tuple([family_name(part) for part in split(tokens)])


def absolute_weight(token: Token, context: Context) -> float:
    if token.keyword() in ("normal", "bold"):
        return 400.0 if token.name == "normal" else 700.0
    require(token.number <= 1000)
    return int(min(number(token, context, 1.0), 1000.0) * 4) / 4  # Chromium keeps quarters


def _weight(tokens: list[Token], context: Context) -> float:
    """CSS Fonts 4 §2.2."""
    keyword = sole_keyword(tokens)
    if keyword not in ("bolder", "lighter"):
        return absolute_weight(only(tokens), context)
    inherited = context.parent().font_weight
    if keyword == "bolder":
        return 400.0 if inherited < 350 else 700.0 if inherited < 550 else max(inherited, 900.0)
    return min(inherited, 100.0) if inherited < 550 else 400.0 if inherited < 750 else 700.0


def _slant(tokens: list[Token], context: Context) -> str:
    keyword = tokens[0].keyword()
    if len(tokens) == 1:
        require(keyword in ("normal", "italic", "oblique"))
        return keyword
    require(keyword == "oblique" and len(tokens) == 2 and has_type(tokens[1], ANGLE) and abs(tokens[1].number) <= 90)
    degrees = clamp(angle(tokens[1], context), -90.0, 90.0)
    return f"oblique {degrees:g}deg" if degrees else "normal"


def stretch(tokens: list[Token], context: Context) -> float:
    token = only(tokens)
    if token.keyword() in _STRETCHES:
        return _STRETCHES[token.name]
    require(token.number >= 0)
    return max(calculate(token, context, PERCENT), 0.0)


def _tag(token: Token) -> str:
    tag = string(token)
    require(len(tag) == 4 and all(" " <= character <= "~" for character in tag))
    return tag


def feature_settings(tokens: list[Token], context: Context) -> tuple[tuple[str, int], ...]:
    if sole_keyword(tokens) == "normal":
        return ()
    settings: dict[str, int] = {}
    for part in split(tokens):
        switch = only(part[1:]) if len(part) > 1 else ident("on")
        is_word = switch.keyword() in ("on", "off")
        settings[_tag(part[0])] = int(switch.name == "on") if is_word else integer(switch, context, 0.0)
    return tuple(sorted(settings.items()))


def variation_settings(tokens: list[Token], context: Context) -> tuple[tuple[str, float], ...]:
    if sole_keyword(tokens) == "normal":
        return ()
    return tuple(sorted({_tag(part[0]): number(only(part[1:]), context) for part in split(tokens)}.items()))


def _variant(name: str) -> Parser:
    def parse(tokens: list[Token], context: Context) -> tuple[str, ...]:
        keyword = sole_keyword(tokens)
        if keyword == "none" and name == "font-variant-ligatures":
            return ("none",)
        return () if keyword == "normal" else keyword_set(tokens, _VARIANTS[name])

    return parse


def _alternates(tokens: list[Token], context: Context) -> tuple[tuple[str, str], ...]:
    if sole_keyword(tokens) == "normal":
        return ()
    alternates: list[tuple[str, str]] = []
    for token in tokens:
        if token.keyword() == "historical-forms":
            alternates.append((token.name, ""))
        else:
            require(
                token.function() in ("stylistic", "styleset", "character-variant", "swash", "ornaments", "annotation")
            )
            alternates += [(token.name, custom_ident(only(part))) for part in split(token.arguments)]
    return tuple(alternates)


def _split_variant(tokens: list[Token]) -> Parts:
    if sole_keyword(tokens) in ("normal", "none"):
        return {"font-variant-ligatures": tokens}
    parts = {
        name: [token for token in tokens if token.keyword() in " ".join(groups).split()]
        for name, groups in _VARIANTS.items()
    }
    parts["font-variant-alternates"] = [
        token for token in tokens if accepts(_alternates, [token]) and token.name != "normal"
    ]
    require(sum(map(len, parts.values())) == len(tokens))
    return {name: part for name, part in parts.items() if part}


def _line_height(tokens: list[Token], context: Context) -> LineHeight | None:
    token = only(tokens)
    if token.keyword() == "normal":
        return None
    if token.kind == DIMENSION:
        return LineHeight(pixels(token, context, 0.0), False)
    if token.kind == NUMBER or has_type(token, SCALAR):
        return LineHeight(number(token, context, 0.0), True)
    font_size = context.style().font_size
    if token.kind == PERCENTAGE:
        require(token.number >= 0)
        return LineHeight(single(font_size * int(token.number) / 100), False)  # Chromium drops the fraction
    return LineHeight(pixels(token, context, 0.0, font_size), False)


def _spacing(tokens: list[Token], context: Context) -> float:
    token = only(tokens)
    if token.keyword() == "normal":
        return 0.0
    basis = None if token.kind in (DIMENSION, NUMBER) else context.style().font_size
    return pixels(token, context, basis=basis)


_BEFORE_SIZE: Final[dict[str, Parser]] = {
    "font-style": _slant,
    "font-variant-caps": keywords("small-caps"),
    "font-weight": _weight,
    "font-stretch": keywords(" ".join(_STRETCHES)),
}


def _split_font(tokens: list[Token]) -> Parts:
    if sole_keyword(tokens) in _SYSTEM_FONTS:
        tokens = tokenize(_SYSTEM_FONTS[tokens[0].name])
    place = next((index for index, token in enumerate(tokens) if accepts(_size, [token])), len(tokens))
    before, rest = tokens[:place], tokens[place + 1 :]
    require(bool(rest) and len(before) <= 5)
    parts = any_order([token for token in before if token.keyword() != "normal"], _BEFORE_SIZE, 2)
    parts["font-size"] = [tokens[place]]
    if rest[0].is_literal("/"):
        require(len(rest) > 2)
        parts["line-height"], rest = rest[1:2], rest[2:]
    parts["font-family"] = rest
    return parts


_IN_SHORTHAND: Final = [
    Longhand("font-family", _families, inherited=True),
    Longhand("font-size", _size, inherited=True, field="specified_font_size"),
    Longhand("font-weight", _weight, inherited=True),
    Longhand("font-style", _slant, inherited=True),
    Longhand("font-stretch", stretch, inherited=True),
    Longhand("font-kerning", keywords("auto normal none"), inherited=True),
    Longhand("font-optical-sizing", keywords("auto none"), inherited=True),
    Longhand("font-feature-settings", feature_settings, inherited=True),
    Longhand("font-variation-settings", variation_settings, inherited=True),
    *[Longhand(name, _variant(name), inherited=True) for name in _VARIANTS],
    Longhand("font-variant-alternates", _alternates, inherited=True),
    Longhand("line-height", _line_height, inherited=True),
]
ROWS: Final[list[Row]] = [
    *_IN_SHORTHAND,
    Longhand("text-rendering", keywords("auto optimizespeed optimizelegibility geometricprecision"), inherited=True),
    Longhand("letter-spacing", _spacing, inherited=True),
    Longhand("word-spacing", _spacing, inherited=True),
    Shorthand("font-variant", [*_VARIANTS, "font-variant-alternates"], _split_variant),
    Shorthand("font", [longhand.name for longhand in _IN_SHORTHAND], _split_font),
]
