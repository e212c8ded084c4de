"""The short way to the pages of archives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Self

from layoutlite.archives.capture import Capture
from layoutlite.archives.collection import Collection
from layoutlite.archives.entries import Entry, Selection
from layoutlite.archives.inputs import Location, find_inputs
from layoutlite.errors import InputError
from layoutlite.limits import Limits


class Archive:
    """The captures of a collection, in order. It can be iterated over again, which renews the three attributes."""

    def __init__(
        self,
        collection: Collection,
        selection: Selection | None = None,
        on_problem: Callable[[Entry], None] | None = None,
    ) -> None:
        self.collection = collection
        self._selection = selection
        self._on_problem = on_problem
        self.found = 0
        """How many captures it has given so far."""
        self.problems: list[Entry] = []
        """The damaged records, unreadable files and unresolved revisits met so far, unless `on_problem` took them."""
        self.skipped: Counter[str] = Counter()
        """How many captures were left out so far, by cause."""

    def __iter__(self) -> Iterator[Capture]:
        self.found, self.problems, self.skipped = 0, [], Counter()
        report = self._on_problem or self.problems.append
        for file in self.collection.inputs:
            for entry in self.collection.entries(file, self._selection, self.skipped):
                if entry.problem is None:
                    self.found += 1
                    yield self.collection.capture(entry)
                else:
                    report(entry)
        if not self.found and self.problems:
            more = f" (and {len(self.problems) - 1} more problems)" if len(self.problems) > 1 else ""
            raise InputError(self.problems[0].describe() + more)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.collection.close()

    def why_empty(self) -> str:
        """For a message, after an iteration that gave nothing."""
        causes = {
            "not-html": "not HTML",
            "status": "of another status",
            "url": "at another URL",
            "date": "of another date",
        }
        counts = [f"{count} {causes[cause]}" for cause, count in sorted(self.skipped.items())]
        return "no page found" + (f"; captures skipped: {', '.join(counts)}" if counts else "")


def open_archive(
    locations: Location | Iterable[Location],
    *,
    resources: Location | Iterable[Location] | None = (),
    selection: Selection | None = None,
    index_dir: Location | None = None,
    limits: Limits | None = None,
    on_problem: Callable[[Entry], None] | None = None,
) -> Archive:
    """The pages of WARC, ARC, WACZ, MHTML, HAR and Safari files, of saved pages, and of folders of any of these.

    Iterating raises `InputError` if there are only problems and no page.

    :param resources: more archives, which supply resources and originals but no pages. None streams, with no index.
    :param selection: which pages to take; by default, those of status 200.
    :param index_dir: where indexes are kept; by default `$LAYOUTLITE_INDEXES`, or the user's cache.
    :param on_problem: gets each problem, in place of `problems`.
    """
    suppliers = None if resources is None else find_inputs(resources)
    collection = Collection(find_inputs(locations), suppliers, index_dir=index_dir, limits=limits)
    return Archive(collection, selection, on_problem)
