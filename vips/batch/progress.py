"""The progress bars of a run."""

import threading
from collections.abc import Iterable
from typing import Never, Self

from tqdm import tqdm


class Bars:
    """One for indexing, then one for pages. A part that has not begun is expected to be like those that have."""

    def __init__(self, parts: int, shown: bool) -> None:
        self._parts = parts
        self._shown = shown
        self._lock = threading.Lock()
        self._by_part: dict[str, tuple[int, int]] = {}
        self._expected = 0
        self._pages: tqdm[Never] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pages is not None:
            self._pages.close()

    def indexing(self, results: Iterable[object], total: int) -> None:
        """Wait for all the results."""
        for _ in tqdm(results, "indexing", total, leave=False, unit=" files", disable=not (self._shown and total)):
            pass

    def update(self, part: str, done: int, expected: int) -> None:
        with self._lock:
            if self._pages is None:
                self._pages = tqdm(unit=" pages", smoothing=0.05, dynamic_ncols=True, disable=not self._shown)
            was_done, was_expected = self._by_part.get(part, (0, 0))
            self._by_part[part] = done, expected
            self._expected += expected - was_expected
            self._pages.total = self._expected * self._parts // len(self._by_part)
            self._pages.update(done - was_done)
