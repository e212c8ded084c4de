"""One machine's workers, and the lines that they make of the inputs, in order."""

import json
import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Final, NamedTuple, Self

from layoutlite.archives import Collection, Entry, Input, build_index
from vips.batch import pages
from vips.batch.job import Job
from vips.batch.records import Record, encode, error_record
from vips.batch.workers import Budget, StoppedError, Workers

PAGES_AHEAD_PER_WORKER: Final = 64
"""How far the other workers may get past a slow page."""


class Line(NamedTuple):
    data: bytes
    offset: int
    is_new: bool
    """False if it stands where an earlier run left a line."""


class _Pending(NamedTuple):
    position: int
    entry: Entry
    result: bytes | Future[bytes]
    is_new: bool

    def line(self) -> Line:
        try:
            data = self.result if isinstance(self.result, bytes) else self.result.result()
        except StoppedError as error:
            data = encode(error_record(self.position, self.entry, error.cause, str(error)))
        return Line(data, self.entry.offset, self.is_new)


class Runner:
    """Several threads may draw lines from it at once."""

    def __init__(self, job: Job, jobs: int) -> None:
        self.job = job
        self.jobs = jobs
        self._workers = Workers(jobs, partial(pages.prepare, job))
        self._local = threading.local()
        self._lock = threading.Lock()
        self._readers = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Whoever is still drawing lines gets CancelledError."""
        self._workers.close()

    def index(self, file: Input) -> Future[None]:
        return self._workers.submit(partial(build_index, file, self.job.indexes, self.job.limits), Budget())

    def count(self, files: Iterable[Input]) -> int:
        return sum(1 for _ in self._entries(files, Counter()))

    def lines(
        self, files: Iterable[Input], skipped: Counter[str], earlier: Iterable[bytes] = (), retry_errors: bool = False
    ) -> Iterator[Line]:
        """A line for each page of the files. The first are taken from `earlier`, as far as that goes."""
        earlier = iter(earlier)
        pending: deque[_Pending] = deque()
        with self._lock:
            self._readers += 1
        try:
            for file, index, entry in self._entries(files, skipped):
                named = entry._replace(source=file.location)
                old = next(earlier, None)
                is_kept = old is not None and _still_holds(json.loads(old), named, retry_errors)
                result = old if old and is_kept else self._start(index, entry, file.location)
                pending.append(_Pending(index, named, result, old is None))
                while len(pending) > self.jobs * PAGES_AHEAD_PER_WORKER // self._readers or _first_is_ready(pending):
                    yield pending.popleft().line()
            while pending:
                yield pending.popleft().line()
        finally:
            with self._lock:
                self._readers -= 1

    def _start(self, index: int, entry: Entry, source: str) -> bytes | Future[bytes]:
        if entry.problem is not None:
            cause, message = entry.problem
            message = message.replace(entry.source, source)
            return encode(error_record(index, entry._replace(source=source), cause, message))
        budget = Budget(self.job.timeout, self.job.memory)
        return self._workers.submit(partial(pages.line, index, entry, source), budget)

    def _entries(self, files: Iterable[Input], skipped: Counter[str]) -> Iterator[tuple[Input, int, Entry]]:
        collection = self.collection()
        for file in files:
            for index, entry in enumerate(collection.entries(self.job.anchored(file), self.job.selection, skipped)):
                yield file, index, entry

    def collection(self) -> Collection:
        """This thread's own, with its indexes ready, so that no page spends its time on building one."""
        if not hasattr(self._local, "collection"):
            self._local.collection = self.job.collection()
            with self._lock:
                self._local.collection.prepare()
        collection: Collection = self._local.collection
        return collection


def _first_is_ready(pending: deque[_Pending]) -> bool:
    return bool(pending) and (isinstance(first := pending[0].result, bytes) or first.done())


def _still_holds(record: Record, entry: Entry, retry_errors: bool) -> bool:
    """New inputs can resolve a revisit to something that is no page, and so move the entries after it."""
    is_same = (record["member"] or "", record["offset"]) == (entry.member, entry.offset)
    return is_same and not (retry_errors and record["status"] == "error")
