"""Reading the JSON of the Webis segmentation benchmark."""

import json
import os
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

from layoutlite import InputError

Number = int | Fraction
"""Exact, so that edges which meet leave neither a gap nor an overlap."""
Ring = list[tuple[Number, Number]]
Polygon = list[Ring]
"""Its outline, then its holes."""
Shape = list[Polygon]
"""A segment: all that any of its polygons covers."""

LARGEST_COORDINATE: Final = 10**9
FEWEST_POINTS: Final = 4

T = TypeVar("T")


class WebisFile(NamedTuple):
    id: str
    width: Number
    height: Number
    segmentations: dict[str, list[Shape]]


def read_webis(path: str | os.PathLike[str]) -> WebisFile:
    """Raises InputError, which names the place, for a file that is not in the format."""
    try:
        return parse_webis(json.loads(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not JSON: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_webis(document: object) -> WebisFile:
    """The same for JSON that is loaded already, or the result of `as_webis`."""
    if not isinstance(document, dict):
        raise InputError("not a Webis segmentation: the top level must be an object")
    if missing := [key for key in WebisFile._fields if key not in document]:
        hint = "; `vipseg segment --webis` writes one" if document.get("format") == "vips-blocks" else ""
        raise InputError(f"not a Webis segmentation: it lacks {', '.join(missing)}{hint}")
    width, height = _number(document["width"], "width"), _number(document["height"], "height")
    if width <= 0 or height <= 0:
        raise InputError("width and height must be above zero")
    named = document["segmentations"]
    if not isinstance(named, dict) or not named:
        raise InputError("segmentations must be an object with at least one name")
    shapes = {name: _list(named[name], f"segmentations[{name!r}]", "segments", _shape) for name in named}
    return WebisFile(str(document["id"]), width, height, shapes)


def _list(value: object, place: str, items: str, parse: Callable[[object, str], T]) -> list[T]:
    if not isinstance(value, list):
        raise InputError(f"{place} must be a list of {items}")
    return [parse(item, f"{place}[{index}]") for index, item in enumerate(value)]


def _shape(value: object, place: str) -> Shape:
    return _list(value, place, "polygons", _polygon)


def _polygon(value: object, place: str) -> Polygon:
    return _list(value, place, "rings", _ring)


def _ring(value: object, place: str) -> Ring:
    ring = _list(value, place, "points", _point)
    if len(ring) < FEWEST_POINTS or ring[0] != ring[-1]:
        raise InputError(f"{place} must be a closed ring: {FEWEST_POINTS} points or more, the last equal to the first")
    return ring


def _point(value: object, place: str) -> tuple[Number, Number]:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError(f"{place} must be a point [x, y]; a segment is a list of polygons, and a polygon one of rings")
    return _number(value[0], f"{place}[0]"), _number(value[1], f"{place}[1]")


def _number(value: object, place: str) -> Number:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not abs(value) <= LARGEST_COORDINATE:
        raise InputError(f"{place} must be a number within ±{LARGEST_COORDINATE:,}")
    return int(value) if value == int(value) else Fraction(value)
