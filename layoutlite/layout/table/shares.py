"""Dividing a length between columns, rows or sections."""

from layoutlite.geometry import snap


def shares(amount: float, weights: list[float]) -> list[float]:
    """Parts in proportion to the weights, or equal if those are all 0. The last takes what snapping leaves over."""
    total = 0.0
    for weight in weights:
        total += weight
    if total > 0:
        parts = [snap(amount * weight / total) for weight in weights]
    else:
        parts = [snap(amount / len(weights))] * len(weights)
    parts[-1] += amount - sum(parts)
    return parts


def grow(sizes: list[float], indexes: list[int], amount: float, weights: list[float]) -> None:
    """Share an amount between the sizes at these indexes, of which there is at least one."""
    for index, part in zip(indexes, shares(amount, weights), strict=True):
        sizes[index] += part
