"""Keeping Python's cycle collector away from pages.

A page is up to a million objects, and to search them once takes the collector longer than layout takes. So it is paused
while they are made, and they then join its oldest generation unsearched. Nor does freeing them need it: whatever links
its parts in both directions unlinks them in its `__del__`, and reference counts do the rest.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final
from weakref import WeakSet

_BLOCKS_COUNTED_A_PAUSE: Final = 50_000
"""To count the heap takes time in proportion to it, so a larger one is counted less often."""
_SPARE_BLOCKS: Final = 2_000_000
"""Of Python's allocator. The caches that outlive a page come to about as many."""
_SPARE_PAGES: Final = 8
_MOST_FROZEN_BY_PYTHON: Final = 1_000
"""Python 3.12 keeps a few hundred objects of its own among the frozen ones."""


class _OldGeneration:
    """Promoting resets the counts by which the collector goes, so its full collections are timed here."""

    def __init__(self) -> None:
        self._is_frozen_by_program = False
        self._pauses = 0
        self._blocks_in_use = sys.getallocatedblocks()
        self._pages_in_use = 0
        self.pages: WeakSet[object] = WeakSet()

    def promote_young(self) -> None:
        """`unfreeze` would thaw what the program has frozen too, so such a program does without."""
        self._is_frozen_by_program = self._is_frozen_by_program or gc.get_freeze_count() > _MOST_FROZEN_BY_PYTHON
        if not self._is_frozen_by_program:
            gc.freeze()
            gc.unfreeze()
            self._pauses += 1

    def collect_if_doubled(self) -> None:
        """This finds the program's own old cycles, and the pages that they hold."""
        self._pages_in_use = min(self._pages_in_use, len(self.pages))
        if len(self.pages) > 2 * self._pages_in_use + _SPARE_PAGES or self._has_heap_doubled():
            gc.collect()
            self._blocks_in_use, self._pages_in_use = sys.getallocatedblocks(), len(self.pages)

    def _has_heap_doubled(self) -> bool:
        if self._pauses * _BLOCKS_COUNTED_A_PAUSE < self._blocks_in_use + _SPARE_BLOCKS:
            return False
        self._pauses = 0
        blocks = sys.getallocatedblocks()  # 0 under another allocator
        self._blocks_in_use = min(self._blocks_in_use, blocks)
        return not blocks or blocks > 2 * self._blocks_in_use + _SPARE_BLOCKS


_old: Final = _OldGeneration()


def count_page(resources: object) -> None:
    """Count a page for as long as the holder of its resources lives: they can be large, yet few blocks."""
    _old.pages.add(resources)


@contextmanager
def collection_paused() -> Iterator[None]:
    """Only the call that turned the collector off turns it on again, so threads cannot leave it off between them."""
    if not gc.isenabled():
        yield
        return
    gc.collect(1)  # or the program's young garbage would be promoted too
    _old.collect_if_doubled()
    gc.disable()
    try:
        yield
        _old.promote_young()
    finally:
        gc.enable()
