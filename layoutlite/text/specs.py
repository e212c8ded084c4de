"""What a page asks of its fonts."""

from typing import NamedTuple


class Family(NamedTuple):
    name: str
    generic: bool = False
    """`serif` is generic, `"serif"` in quotes is not."""


class FontSpec(NamedTuple):
    """The font properties of a style."""

    families: tuple[Family, ...] = (Family("Times New Roman"),)
    size: float = 16.0
    weight: float = 400.0
    italic: bool = False
    stretch: float = 100.0
    small_caps: bool = False
    features: tuple[tuple[str, int], ...] = ()
    """OpenType features, from `font-feature-settings`, `font-variant-*` and `font-kerning`."""
    variations: tuple[tuple[str, float], ...] = ()
    letter_spacing: float = 0.0
    word_spacing: float = 0.0
    all_small_caps: bool = False
    """With `small_caps`, whether capitals become small too."""
    optical_sizing: bool = True


class FontSource(NamedTuple):
    location: str
    """An absolute URL, or the name in `local()`."""
    is_local: bool = False
    format: str = ""


class FontFaceRule(NamedTuple):
    """An `@font-face` rule. A range or an override of None is `auto` or `normal`; ratios are 1.0 for 100 %."""

    family: str
    sources: tuple[FontSource, ...]
    weight: tuple[float, float] | None = None
    stretch: tuple[float, float] | None = None
    italic: bool = False
    unicode_ranges: tuple[tuple[int, int], ...] = ()
    size_adjust: float = 1.0
    ascent_override: float | None = None
    descent_override: float | None = None
    line_gap_override: float | None = None
    features: tuple[tuple[str, int], ...] = ()
    variations: tuple[tuple[str, float], ...] = ()
    optional: bool = False
    """`font-display: optional`."""
