"""What old pages may leave out of a value (Quirks Mode §3.1, §3.2)."""

from typing import Final

from layoutlite.css.lexing import words
from layoutlite.css.properties.rows import SIDES, accepts, one_color
from layoutlite.css.tokens import DIMENSION, HASH, IDENT, NUMBER, Token

_UNITLESS: Final = frozenset(
    [
        *[pattern.format(side) for pattern in ("{}", "margin-{}", "padding-{}", "border-{}-width") for side in SIDES],
        *[bound + extent for bound in ("", "min-", "max-") for extent in ("width", "height")],
        *words("margin padding border-width border-spacing background-position clip font-size"),
        *words("letter-spacing word-spacing text-indent vertical-align"),
    ]
)
_HASHLESS: Final = frozenset(["color", "background-color", "border-color", *[f"border-{side}-color" for side in SIDES]])


def repair(name: str, tokens: list[Token]) -> list[Token]:
    """The tokens with the `px` or the `#` put in, where the property allows that."""
    if name in _UNITLESS:
        return [_with_unit(token) for token in tokens]
    return [_with_hash(token) for token in tokens] if name in _HASHLESS else tokens


def _with_unit(token: Token) -> Token:
    if token.function() == "rect":
        token.arguments = [_with_unit(argument) for argument in token.arguments]
    return Token(DIMENSION, "px", token.text, token.number) if token.kind == NUMBER else token


def _with_hash(token: Token) -> Token:
    digits = ""
    if token.kind == IDENT and not accepts(one_color, [token]):
        digits = token.text
    elif token.kind in (NUMBER, DIMENSION) and token.is_integer and token.number >= 0:
        digits = f"{token.number:.0f}{token.name}".zfill(6)
    return Token(HASH, text=digits) if len(digits) in (3, 6) else token
