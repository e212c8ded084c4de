"""Keeping the garbage collector out of work that makes many objects and frees few."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_last_page() -> None:
    """It is usually garbage by now, and would cost more to find once it is among the old objects."""
    if gc.isenabled():
        gc.collect(1)


@contextmanager
def collection_paused() -> Iterator[None]:
    """Only the call that turned the collector off turns it on again, so threads cannot leave it off between them."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
