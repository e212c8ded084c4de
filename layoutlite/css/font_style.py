"""From the font properties to a size and a font, by Chromium's rules."""

from typing import Final

from layoutlite.css.environment import FeatureValues
from layoutlite.css.properties.fonts import SIZE_KEYWORDS
from layoutlite.css.style import Style
from layoutlite.css.values import FontSize, single
from layoutlite.text.specs import Family, FontSpec

_PROPORTIONAL_SIZES: Final[tuple[float, ...]] = (9.0, 10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0)
_MONOSPACE_SIZES: Final[tuple[float, ...]] = (9.0, 10.0, 12.0, 13.0, 16.0, 20.0, 26.0, 39.0)
_QUIRKY_MONOSPACE_SIZES: Final[tuple[float, ...]] = (9.0, 9.0, 10.0, 13.0, 16.0, 20.0, 26.0, 40.0)
_MONOSPACE_RATIO: Final = 13 / 16
_MONOSPACE: Final = (Family("monospace", generic=True),)
_SMALLEST_RELATIVE_SIZE: Final = 6.0
_LARGEST_SIZE: Final = 10_000.0

_ALTERNATES: Final = {"stylistic": ["salt"], "swash": ["swsh", "cswh"], "ornaments": ["ornm"], "annotation": ["nalt"]}
_FEATURES: Final[dict[str, dict[str, int]]] = {
    "none": {"liga": 0, "clig": 0, "calt": 0},
    "no-common-ligatures": {"liga": 0, "clig": 0},
    "no-contextual": {"calt": 0},
    **{
        keyword: {tag: 1}
        for keyword, tag in (
            ("discretionary-ligatures", "dlig"),
            ("historical-ligatures", "hlig"),
            ("lining-nums", "lnum"),
            ("oldstyle-nums", "onum"),
            ("proportional-nums", "pnum"),
            ("tabular-nums", "tnum"),
            ("diagonal-fractions", "frac"),
            ("stacked-fractions", "afrc"),
            ("ordinal", "ordn"),
            ("slashed-zero", "zero"),
            ("full-width", "fwid"),
            ("proportional-width", "pwid"),
            ("sub", "subs"),
            ("super", "sups"),
            ("titling-caps", "titl"),
        )
    },
}


def settle_font_size(style: Style, parent: Style, quirks: bool) -> None:
    """The default size is 13px for the family `monospace` alone, and so is what derives from the default."""
    size = style.specified_font_size
    is_monospace = style.font_family == _MONOSPACE
    px = size.px
    if size.keyword:
        monospace_sizes = _QUIRKY_MONOSPACE_SIZES if quirks else _MONOSPACE_SIZES
        px = (monospace_sizes if is_monospace else _PROPORTIONAL_SIZES)[SIZE_KEYWORDS.index(size.keyword)]
    elif not size.is_absolute and is_monospace != (parent.font_family == _MONOSPACE):
        px = single(px * _MONOSPACE_RATIO if is_monospace else px / _MONOSPACE_RATIO)
    px = min(px, _LARGEST_SIZE)
    if px != size.px:
        style.specified_font_size = FontSize(px, size.keyword, size.is_absolute)
    if 0 < px < _SMALLEST_RELATIVE_SIZE and not size.is_absolute:
        px = _SMALLEST_RELATIVE_SIZE
    style.font_size = min(px * style.effective_zoom, _LARGEST_SIZE)


def font_spec(style: Style, feature_values: FeatureValues) -> FontSpec:
    caps = style.font_variant_caps
    return FontSpec(
        style.font_family,
        style.font_size,
        style.font_weight,
        style.font_style != "normal",
        style.font_stretch,
        bool(caps) and caps[0] != "titling-caps",
        _features(style, feature_values),
        style.font_variation_settings,
        style.letter_spacing,
        style.word_spacing,
        bool(caps) and caps[0].startswith("all-"),
        style.font_optical_sizing == "auto",
    )


def _features(style: Style, feature_values: FeatureValues) -> tuple[tuple[str, int], ...]:
    """CSS Fonts 4 §7.2: the low-level settings come last."""
    keywords = style.font_variant_ligatures + style.font_variant_numeric + style.font_variant_caps
    keywords += style.font_variant_east_asian + style.font_variant_position
    if style.text_rendering == "optimizespeed" and not style.font_variant_ligatures:
        keywords += ("none",)
    if not keywords and not style.font_variant_alternates and style.font_kerning != "none":
        return style.font_feature_settings
    features = {"kern": 0} if style.font_kerning == "none" else {}
    for keyword in keywords:
        features.update(_FEATURES.get(keyword, {}))
    for kind, name in style.font_variant_alternates:
        keys = [(family.name.lower(), kind, name) for family in style.font_family]
        features.update(_alternate(kind, next((feature_values[key] for key in keys if key in feature_values), ())))
    features.update(style.font_feature_settings)
    return tuple(sorted(features.items()))


def _alternate(kind: str, numbers: tuple[int, ...]) -> dict[str, int]:
    """CSS Fonts 4 §6.8."""
    if kind == "historical-forms":
        return {"hist": 1}
    if not numbers:
        return {}
    if kind == "styleset":
        return {f"ss{number:02}": 1 for number in numbers if number < 100}
    if kind == "character-variant":
        return {f"cv{numbers[0]:02}": numbers[1] if len(numbers) > 1 else 1} if numbers[0] < 100 else {}
    return dict.fromkeys(_ALTERNATES[kind], numbers[0])
