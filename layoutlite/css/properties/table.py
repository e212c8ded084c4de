"""All rows, by name."""

from typing import Final

from layoutlite.css.properties import (
    backgrounds,
    borders,
    box,
    columns,
    effects,
    flex,
    fonts,
    generated,
    grid,
    text,
    transforms,
)
from layoutlite.css.properties.names import ALIASES, LOGICAL
from layoutlite.css.properties.rows import Longhand, Parts, Row, Shorthand
from layoutlite.css.tokens import InvalidValueError, Token

_ROWS: Final[list[Row]] = [
    *box.ROWS,
    *borders.ROWS,
    *fonts.ROWS,
    *text.ROWS,
    *backgrounds.ROWS,
    *generated.ROWS,
    *flex.ROWS,
    *grid.ROWS,
    *columns.ROWS,
    *transforms.ROWS,
    *effects.ROWS,
]
PHYSICAL_LONGHANDS: Final = [row for row in _ROWS if isinstance(row, Longhand)]


def _wide_keywords_only(tokens: list[Token]) -> Parts:
    raise InvalidValueError


def _shorthands() -> dict[str, Shorthand]:
    everything = dict.fromkeys(
        [row.name for row in PHYSICAL_LONGHANDS if row.name not in ("direction", "unicode-bidi")]
    )
    by_name = {row.name: row for row in _ROWS if isinstance(row, Shorthand)}
    by_name["all"] = Shorthand("all", list(everything), _wide_keywords_only)
    return by_name | {alias: by_name[name] for alias, name in ALIASES.items() if name in by_name}


SHORTHANDS: Final = _shorthands()


def _longhands() -> dict[str, list[Longhand]]:
    by_name: dict[str, list[Longhand]] = {}
    for row in PHYSICAL_LONGHANDS:
        by_name.setdefault(row.name, []).append(row)
    for name, (ltr, rtl) in LOGICAL.items():
        physical = by_name[ltr][0]
        logical = Longhand(name, physical.parse, field=physical.field, initial=physical.initial)
        logical.rtl_field = by_name[rtl][0].field
        by_name[name] = [logical]
    for name, shorthand in SHORTHANDS.items():
        by_name[name] = [row for longhand in shorthand.longhands for row in by_name[longhand]]
    return by_name | {alias: by_name[name] for alias, name in ALIASES.items()}


LONGHANDS: Final = _longhands()
"""The rows that a property sets, whether it is a longhand, a shorthand or a second spelling."""
