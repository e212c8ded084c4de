"""What a row of the table is, and the grammar that many rows share."""

from collections.abc import Callable, Sequence
from typing import Final, TypeVar

from layoutlite.css.colors import color
from layoutlite.css.context import Context
from layoutlite.css.primitives import integer, number
from layoutlite.css.tokens import InvalidValueError, Token, only, require, sole_keyword, split
from layoutlite.css.values import Color

T = TypeVar("T")
Parser = Callable[[list[Token], Context], object]
Parts = dict[str, list[Token]]
SIDES: Final = ("top", "right", "bottom", "left")


class Longhand:
    """A property and the field of `Style` that it sets. One that sets two fields has a row for each."""

    __slots__ = ("name", "parse", "inherited", "field", "rtl_field", "initial")

    def __init__(self, name: str, parse: Parser, inherited: bool = False, field: str = "", initial: str = "") -> None:
        self.name = name
        self.parse = parse
        self.inherited = inherited
        self.field = field or name.removeprefix("-webkit-").replace("-", "_")
        self.rtl_field = self.field
        """Differs for a logical property."""
        self.initial = initial
        """The initial value, where the field's default is only what that usually computes to."""


class Shorthand:
    """`split` deals the tokens out to the longhands, which then validate them. Those that get none are reset."""

    __slots__ = ("name", "longhands", "split")

    def __init__(self, name: str, longhands: Sequence[str], split: Callable[[list[Token]], Parts]) -> None:
        self.name = name
        self.longhands = tuple(longhands)
        self.split = split


Row = Longhand | Shorthand


def keywords(names: str, synonyms: dict[str, str] | None = None) -> Parser:
    """A parser for one of these words."""
    values = {name: name for name in names.split()} | (synonyms or {})

    def parse(tokens: list[Token], context: Context) -> str:
        keyword = sole_keyword(tokens)
        require(keyword in values)
        return values[keyword]

    return parse


def keyword_set(tokens: list[Token], groups: Sequence[str]) -> tuple[str, ...]:
    """`a || [b | c]`, given as ("a", "b c"), in the order of the groups."""
    words = [token.keyword() for token in tokens]
    chosen = [[word for word in group.split() if word in words][:1] for group in groups]
    found = tuple([word for choice in chosen for word in choice])
    require(len(found) == len(words))
    return found


def comma_list(item: Parser) -> Parser:
    def parse(tokens: list[Token], context: Context) -> tuple[object, ...]:
        return tuple([item(part, context) for part in split(tokens)])

    return parse


def accepts(parse: Parser, tokens: list[Token]) -> bool:
    try:
        parse(tokens, Context())
    except InvalidValueError:
        return False
    return True


def any_order(tokens: list[Token], parsers: dict[str, Parser], longest: int = 1) -> Parts:
    """`a || b || c`. Each takes as many tokens as it can, up to `longest`."""
    parts: Parts = {}
    while tokens:
        name, count = _next_component(tokens, parsers, parts, longest)
        parts[name], tokens = tokens[:count], tokens[count:]
    return parts


def _next_component(tokens: list[Token], parsers: dict[str, Parser], taken: Parts, longest: int) -> tuple[str, int]:
    for name, parse in parsers.items():
        if name not in taken:
            for count in range(min(longest, len(tokens)), 0, -1):
                if accepts(parse, tokens[:count]):
                    return name, count
    raise InvalidValueError


def unordered(name: str, parsers: dict[str, Parser]) -> Shorthand:
    return Shorthand(name, list(parsers), lambda tokens: any_order(tokens, parsers))


def four_values(values: Sequence[T]) -> list[T]:
    """Top, right, bottom and left, from one to four values."""
    require(1 <= len(values) <= 4)
    right = values[1] if len(values) > 1 else values[0]
    return [values[0], right, values[2] if len(values) > 2 else values[0], values[3] if len(values) > 3 else right]


def four_sides(name: str, pattern: str) -> Shorthand:
    longhands = [pattern.format(side) for side in SIDES]
    return Shorthand(
        name, longhands, lambda tokens: dict(zip(longhands, four_values([[token] for token in tokens]), strict=True))
    )


def pair(name: str, first: str, second: str) -> Shorthand:
    """One value for both longhands, or one for each."""

    def split_pair(tokens: list[Token]) -> Parts:
        require(len(tokens) <= 2)
        return {first: tokens[:1], second: tokens[-1:]}

    return Shorthand(name, (first, second), split_pair)


def one_color(tokens: list[Token], context: Context) -> Color:
    return color(only(tokens), context)


def any_integer(tokens: list[Token], context: Context) -> int:
    return integer(only(tokens), context)


def positive_integer(tokens: list[Token], context: Context) -> int:
    return integer(only(tokens), context, 1.0)


def factor(tokens: list[Token], context: Context) -> float:
    return number(only(tokens), context, 0.0)
