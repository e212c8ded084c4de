"""Media queries, answered for a desktop screen with a mouse and without scripts (Media Queries §2 to §4)."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from layoutlite.css.compute import query_length
from layoutlite.css.conditions import InvalidConditionError, evaluate, keyword, negate, split_terms
from layoutlite.css.environment import Environment
from layoutlite.css.lexing import SPACE, split_commas, strip_comments, words
from layoutlite.dom.attributes import ascii_lower


class Range(NamedTuple):
    """A feature that is a quantity."""

    kind: str
    """"length", "ratio", "resolution" or "number"."""
    value: float


class Choice(NamedTuple):
    """A feature that is one of some keywords."""

    value: str
    others: str


Features = Mapping[str, Range | Choice]
LengthReader = Callable[[str], float | None]

_DEVICE: Final[Features] = {
    "color": Range("number", 8.0),
    "color-index": Range("number", 0.0),
    "monochrome": Range("number", 0.0),
    "resolution": Range("resolution", 1.0),
    "horizontal-viewport-segments": Range("number", 1.0),
    "vertical-viewport-segments": Range("number", 1.0),
    "-webkit-device-pixel-ratio": Range("number", 1.0),
    "-webkit-transform-3d": Choice("1", "0"),
    "any-hover": Choice("hover", "none"),
    "any-pointer": Choice("fine", "none coarse"),
    "color-gamut": Choice("srgb", "p3 rec2020"),
    "device-posture": Choice("continuous", "folded"),
    "display-mode": Choice("browser", "fullscreen minimal-ui picture-in-picture standalone window-controls-overlay"),
    "dynamic-range": Choice("standard", "high"),
    "forced-colors": Choice("none", "active"),
    "grid": Choice("0", "1"),
    "hover": Choice("hover", "none"),
    "overflow-block": Choice("scroll", "none paged"),
    "overflow-inline": Choice("scroll", "none"),
    "pointer": Choice("fine", "none coarse"),
    "prefers-color-scheme": Choice("light", "dark"),
    "prefers-contrast": Choice("no-preference", "custom less more"),
    "prefers-reduced-motion": Choice("no-preference", "reduce"),
    "prefers-reduced-transparency": Choice("no-preference", "reduce"),
    "scan": Choice("", "interlace progressive"),
    "scripting": Choice("none", "enabled initial-only"),
    "update": Choice("fast", "none slow"),
}
_FALSE_KEYWORDS: Final = ("", "0", "none", "no-preference")
_DOTS_PER_PIXEL: Final = {"dppx": 1.0, "x": 1.0, "dpi": 1 / 96, "dpcm": 2.54 / 96}
# Chromium compares lengths to within a layout unit, and rounds dots per centimetre.
_TOLERANCES: Final = {"length": 1 / 64, "ratio": 1e-5, "resolution": 0.005, "number": 0.0}
_NUMBER: Final = r"[-+]?(?:[0-9]*\.)?[0-9]+(?:e[-+]?[0-9]+)?"
_QUANTITY: Final = re.compile(rf"({_NUMBER})(?:([a-z]+)|\s*/\s*({_NUMBER}))?")
_PLAIN: Final = re.compile(r"(-webkit-)?(min-|max-)?([-a-z0-9]+)\s*:\s*(.*)", re.DOTALL)
_COMPARISON: Final = re.compile(r"([<>]=?|=)")
_MIRRORED: Final = str.maketrans("<>", "><")


def size_features(width: float, height: float) -> dict[str, Range | Choice]:
    return {
        "width": Range("length", width),
        "height": Range("length", height),
        "aspect-ratio": Range("ratio", width / height if height else math.inf),
        "orientation": Choice("landscape", "portrait") if width > height else Choice("portrait", "landscape"),
    }


def judge_feature(text: str, features: Features, read_length: LengthReader) -> bool | None:
    """Judge `name`, `name: value`, `name < value` or `value < name < value`."""
    text = ascii_lower(text)
    feature = features.get(text)
    if feature is not None:
        return feature.value != 0 if isinstance(feature, Range) else feature.value not in _FALSE_KEYWORDS
    if plain := _PLAIN.fullmatch(text):
        feature = features.get((plain[1] or "") + plain[3])
        if isinstance(feature, Choice):
            is_valid = not plain[2] and plain[4] in words(f"{feature.value} {feature.others}")
            return plain[4] == feature.value if is_valid else None
        return _compare(feature, {"min-": ">=", "max-": "<="}.get(plain[2], "="), plain[4], read_length)
    parts = [part.strip(SPACE) for part in _COMPARISON.split(text)]
    if len(parts) == 3 and parts[0] in features:
        return _compare(features[parts[0]], parts[1], parts[2], read_length)
    if len(parts) != 3 and not (len(parts) == 5 and parts[1][0] == parts[3][0] != "="):
        return None
    feature = features.get(parts[2])
    left = _compare(feature, parts[1].translate(_MIRRORED), parts[0], read_length)
    right = _compare(feature, parts[3], parts[4], read_length) if len(parts) == 5 else True
    return None if left is None or right is None else left and right


def _compare(feature: Range | Choice | None, operator: str, text: str, read_length: LengthReader) -> bool | None:
    if not isinstance(feature, Range):
        return None
    wanted = read_length(text) if feature.kind == "length" else _read_quantity(text, feature.kind)
    if wanted is None:
        return None
    if "=" in operator and math.isclose(feature.value, wanted, abs_tol=_TOLERANCES[feature.kind]):
        return True
    return feature.value < wanted if "<" in operator else ">" in operator and feature.value > wanted


def _read_quantity(text: str, kind: str) -> float | None:
    found = _QUANTITY.fullmatch(text)
    if found is None or bool(found[2]) != (kind == "resolution") or (found[3] and kind != "ratio"):
        return None
    number, divisor = float(found[1]), float(found[3] or 1)
    if kind == "resolution":
        return number * _DOTS_PER_PIXEL[found[2]] if found[2] in _DOTS_PER_PIXEL else None
    return number / divisor if divisor else math.inf


class Media:
    """The medium that one page is shown on."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        viewport = size_features(float(environment.viewport[0]), float(environment.viewport[1]))
        screen = {f"device-{name}": feature for name, feature in viewport.items() if isinstance(feature, Range)}
        self._features = {**_DEVICE, **viewport, **screen}
        self._answers: dict[str, bool] = {}

    def matches(self, queries: str) -> bool:
        """Whether a list of queries holds. An empty one does."""
        answer = self._answers.get(queries)
        if answer is None:
            items = split_commas(strip_comments(queries))
            answer = self._answers[queries] = items == [""] or any(self._holds(item) for item in items)
        return answer

    def _holds(self, query: str) -> bool:
        try:
            terms = split_terms(query)
            names = [keyword(term) for term in terms]
            start = 1 if len(names) > 1 and names[0] in ("not", "only") and names[1] else 0
            if not names or not names[start] or (names[0] == "not" and not start):
                return bool(evaluate(terms, self._leaf))
            if names[start] in ("and", "layer", "not", "only", "or") or "or" in names:
                return False
            value: bool | None = True
            if len(names) > start + 1:
                if names[start + 1] != "and":
                    return False
                value = evaluate(terms[start + 2 :], self._leaf)
        except InvalidConditionError:
            return False
        value = names[start] in ("all", "screen") and value
        return bool(negate(value) if names[0] == "not" else value)

    def _leaf(self, function: str, text: str) -> bool | None:
        return None if function else judge_feature(text, self._features, self._length)

    def _length(self, text: str) -> float | None:
        return query_length(text, self._environment)
