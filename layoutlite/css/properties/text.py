"""Colour, direction, and how text is aligned, transformed and wrapped."""

from typing import Final

from layoutlite.css.calc import SCALAR
from layoutlite.css.colors import color
from layoutlite.css.context import Context
from layoutlite.css.primitives import custom_ident, has_type, length, number, pixels
from layoutlite.css.properties.rows import (
    Longhand,
    Parser,
    Parts,
    Row,
    Shorthand,
    any_order,
    keyword_set,
    keywords,
    one_color,
    unordered,
)
from layoutlite.css.tokens import IDENT, STRING, Token, UnsupportedValueError, ident, only, sole_keyword
from layoutlite.css.values import Color, Length

_WHITE_SPACE: Final = {
    "normal": ("collapse", "wrap"),
    "nowrap": ("collapse", "nowrap"),
    "pre": ("preserve", "nowrap"),
    "pre-wrap": ("preserve", "wrap"),
    "pre-line": ("preserve-breaks", "wrap"),
}
_COLLAPSE: Final = keywords("collapse preserve preserve-breaks break-spaces")
_WRAP_MODE: Final = keywords("wrap nowrap")
_WRAP_STYLE: Final = keywords("auto balance stable pretty")
_ALIGNMENT: Final = keywords(
    "start end left right center justify -webkit-left -webkit-right -webkit-center", {"-webkit-auto": "start"}
)
_BASELINE: Final = keywords("baseline sub super text-top text-bottom middle top bottom -webkit-baseline-middle")
_HORIZONTAL: Final = keywords("horizontal-tb", dict.fromkeys(("lr", "lr-tb", "rl", "rl-tb"), "horizontal-tb"))
_VERTICAL: Final = ("vertical-rl", "vertical-lr", "sideways-rl", "sideways-lr", "tb", "tb-rl")
_BIDI: Final = keywords(
    "normal embed bidi-override isolate isolate-override plaintext",
    {f"-webkit-{name}": name for name in ("isolate", "isolate-override", "plaintext")},
)
_OVERFLOW_MARK: Final = keywords("clip ellipsis")


def _color(tokens: list[Token], context: Context) -> Color:
    token = only(tokens)
    return context.quirk_color().color if token.keyword() == "-internal-quirk-inherit" else color(token, context)


def _color_scheme(tokens: list[Token], context: Context) -> tuple[str, ...]:
    if sole_keyword(tokens) == "normal":
        return ()
    return tuple([custom_ident(token, "normal").lower() for token in tokens])


def _text_align(tokens: list[Token], context: Context) -> object:
    keyword = sole_keyword(tokens)
    if keyword == "-internal-center":  # HTML §15.3.8: a `th` is centred unless its parent has an alignment
        inherited = context.parent().text_align
        return "center" if inherited == "start" else inherited
    if keyword == "-webkit-match-parent":
        parent = context.parent()
        if parent.text_align not in ("start", "end"):
            return parent.text_align
        return "left" if (parent.text_align == "start") == (parent.direction == "ltr") else "right"
    return _ALIGNMENT(tokens, context)


def _vertical_align(tokens: list[Token], context: Context) -> object:
    return _BASELINE(tokens, context) if tokens[0].kind == IDENT else length(only(tokens), context)


def _writing_mode(tokens: list[Token], context: Context) -> object:
    if sole_keyword(tokens) in _VERTICAL:
        raise UnsupportedValueError
    return _HORIZONTAL(tokens, context)


def _text_indent(tokens: list[Token], context: Context) -> Length:
    indent = length(only([token for token in tokens if token.kind != IDENT]), context)
    if keyword_set([token for token in tokens if token.kind == IDENT], ("hanging", "each-line")):
        raise UnsupportedValueError
    return indent


def _tab_size(tokens: list[Token], context: Context) -> Length | float:
    token = only(tokens)
    return number(token, context, 0.0) if has_type(token, SCALAR) else Length(pixels(token, context, 0.0))


def _text_overflow(tokens: list[Token], context: Context) -> object:
    return "ellipsis" if only(tokens).kind == STRING else _OVERFLOW_MARK(tokens, context)


def _split_white_space(tokens: list[Token]) -> Parts:
    if sole_keyword(tokens) in _WHITE_SPACE:
        collapse, mode = _WHITE_SPACE[tokens[0].name]
        return {"white-space-collapse": [ident(collapse)], "text-wrap-mode": [ident(mode)]}
    return any_order(tokens, {"white-space-collapse": _COLLAPSE, "text-wrap-mode": _WRAP_MODE})


def _decoration_line(tokens: list[Token], context: Context) -> tuple[str, ...]:
    if sole_keyword(tokens) in ("none", "spelling-error", "grammar-error"):
        return ()
    return keyword_set(tokens, ("underline", "overline", "line-through", "blink"))


def _decoration_thickness(tokens: list[Token], context: Context) -> object:
    return sole_keyword(tokens) in ("auto", "from-font") or length(only(tokens), context)


_DECORATION: Final[dict[str, Parser]] = {
    "text-decoration-line": _decoration_line,
    "text-decoration-style": keywords("solid double dotted dashed wavy"),
    "text-decoration-color": one_color,
    "text-decoration-thickness": _decoration_thickness,
}

ROWS: Final[list[Row]] = [
    Longhand("color", _color, inherited=True, initial="canvastext"),
    Longhand("color-scheme", _color_scheme, inherited=True),
    Longhand("direction", keywords("ltr rtl"), inherited=True),
    Longhand("unicode-bidi", _BIDI),
    Longhand("writing-mode", _writing_mode, inherited=True),
    Longhand("vertical-align", _vertical_align),
    Longhand("text-align", _text_align, inherited=True),
    Longhand("text-align-last", keywords("auto start end left right center justify"), inherited=True),
    Longhand(
        "text-justify",
        keywords("auto none inter-word inter-character", {"distribute": "inter-character"}),
        inherited=True,
    ),
    Longhand("text-indent", _text_indent, inherited=True),
    Longhand("text-transform", keywords("none capitalize uppercase lowercase math-auto"), inherited=True),
    Longhand("text-overflow", _text_overflow),
    Longhand("white-space-collapse", _COLLAPSE, inherited=True),
    Longhand("text-wrap-mode", _WRAP_MODE, inherited=True),
    Longhand("text-wrap-style", _WRAP_STYLE, inherited=True),
    Shorthand("white-space", ("white-space-collapse", "text-wrap-mode"), _split_white_space),
    unordered("text-wrap", {"text-wrap-mode": _WRAP_MODE, "text-wrap-style": _WRAP_STYLE}),
    Longhand("word-break", keywords("normal break-all keep-all break-word auto-phrase"), inherited=True),
    Longhand("line-break", keywords("auto loose normal strict anywhere after-white-space"), inherited=True),
    Longhand("overflow-wrap", keywords("normal break-word anywhere"), inherited=True),
    Longhand("hyphens", keywords("none manual auto"), inherited=True),
    Longhand("box-decoration-break", keywords("slice clone")),
    Longhand("tab-size", _tab_size, inherited=True),
    Longhand("text-decoration-line", _decoration_line),
    Shorthand("text-decoration", ("text-decoration-line",), lambda tokens: any_order(tokens, _DECORATION, 4)),
]
