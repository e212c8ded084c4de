"""What runs in a worker process."""

import errno
from typing import Final

import layoutlite
import vips
from layoutlite import InputError, LimitError, MissingResourceError
from layoutlite.archives import Entry
from layoutlite.garbage import collection_paused
from vips.batch.job import Job
from vips.batch.records import Record, encode, error_record, page_record

CAUSES: Final[dict[type[Exception], str]] = {
    LimitError: "limit",
    MissingResourceError: "missing-stylesheet",
    InputError: "unreadable-page",
    MemoryError: "memory",
}
MACHINE_FAULTS: Final = frozenset({errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE, errno.EIO, errno.ESTALE})
"""These would fail any page, so they stop the run and leave no mark on its output."""


class _Segmenter:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._collection = job.collection()

    def line(self, index: int, entry: Entry, source: str) -> bytes:
        named = entry._replace(source=source)
        try:
            return encode(self._record(index, entry, named))
        except Exception as error:
            if isinstance(error, OSError) and error.errno in MACHINE_FAULTS:
                raise
            cause = next((cause for kind, cause in CAUSES.items() if isinstance(error, kind)), "exception")
            message = str(error) if isinstance(error, layoutlite.LayoutliteError) else repr(error)
            return encode(error_record(index, named, cause, message.replace(entry.source, source)))

    @collection_paused()
    def _record(self, index: int, entry: Entry, named: Entry) -> Record:
        page = self._collection.capture(entry).render(**self._job.options)
        return page_record(index, named, page, vips.segment(page, self._job.pdoc), self._job.analyses)


_segmenter: _Segmenter


@collection_paused()
def prepare(job: Job) -> None:
    """Load the engine outside any page's time."""
    global _segmenter
    _segmenter = _Segmenter(job)
    vips.segment(layoutlite.render("<p>a", **job.options))


def line(index: int, entry: Entry, source: str) -> bytes:
    """The record of a page, or of why it has none. `source` is its file as the user named it."""
    return _segmenter.line(index, entry, source)
