"""Rendering raises the recursion limit for good, and Hypothesis warns of every example that changes it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def hypothesis_recursion_limit() -> Iterator[None]:
    """Within a Hypothesis test, put the limit back afterwards. Elsewhere do nothing."""
    hypothesis = sys.modules.get("hypothesis")
    limit = sys.getrecursionlimit()
    try:
        yield
    finally:
        if hypothesis is not None and hypothesis.currently_in_test_context():
            sys.setrecursionlimit(limit)
