"""The font matching algorithm, CSS Fonts 4 §5.2: which of a family's styles is nearest to the one asked for."""

from collections.abc import Iterable
from typing import NamedTuple

from layoutlite.text.specs import FontSpec


class Styles(NamedTuple):
    """What a face offers."""

    weight: tuple[float, float]
    stretch: tuple[float, float]
    italic: bool


def nearest_styles(offers: Iterable[Styles], spec: FontSpec) -> Styles:
    return min(
        offers,
        key=lambda offer: (
            _distance(offer.stretch, spec.stretch, prefer_lower=spec.stretch <= 100.0),
            offer.italic != spec.italic,
            _weight_distance(offer.weight, spec.weight),
        ),
    )


def _distance(offer: tuple[float, float], wanted: float, *, prefer_lower: bool) -> tuple[int, float]:
    """First by the side on which the offer lies, then by how far."""
    low, high = offer
    if high < wanted:
        return (1 if prefer_lower else 2), wanted - high
    if low > wanted:
        return (2 if prefer_lower else 1), low - wanted
    return 0, 0.0


def _weight_distance(offer: tuple[float, float], wanted: float) -> tuple[int, float]:
    if 400.0 <= wanted < offer[0] <= 500.0:
        return 0, offer[0] - wanted
    return _distance(offer, wanted, prefer_lower=wanted <= 500.0)
