"""What counts as a heading, as code and as bold, and how most of a text is set."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Final, TypeVar

Look = TypeVar("Look")
T = TypeVar("T")

HEADINGS: Final = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CODE_TAGS: Final = frozenset({"code", "kbd", "samp", "tt"})
BOLD: Final = 600
"""The least weight."""


def commonest(shares: Mapping[Look, int], read: Callable[[Look], T]) -> T:
    """The value that the greatest share has in one respect; of equals, the first."""
    counts: Counter[T] = Counter()
    for look, share in shares.items():
        counts[read(look)] += share
    return max(counts, key=counts.__getitem__)
