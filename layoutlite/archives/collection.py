"""The files of a run, as one store of pages and resources."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from layoutlite.archives.capture import Capture
from layoutlite.archives.entries import Entry, Problem, Selection
from layoutlite.archives.inputs import Input, Location
from layoutlite.archives.records import Record, problem
from layoutlite.archives.saved import SavedPage
from layoutlite.archives.storage import reason
from layoutlite.errors import InputError
from layoutlite.limits import Limits
from layoutlite.resources import Resource, Source

if TYPE_CHECKING:
    from layoutlite.archives.lookup import Archives


class Collection:
    """Pages come from `inputs`; what they refer to comes from those and from `resources`.

    With `resources=None` the inputs are streamed: no index is made and nothing is looked up in an archive.
    Making one opens no file, and it pickles as its arguments.
    """

    def __init__(
        self,
        inputs: Sequence[Input],
        resources: Sequence[Input] | None = (),
        *,
        index_dir: Location | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.inputs = inputs
        self._resources = resources
        self._index_dir = index_dir
        self._limits = limits or Limits()
        self._files = {file.location: file for file in [*inputs, *(resources or ())]}

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Collection, index_dir=self._index_dir, limits=self._limits), (self.inputs, self._resources)

    def prepare(self) -> None:
        """Build the indexes that are missing, and the one that joins them. Otherwise the first look-up does."""
        if self._archives is not None:
            self._archives.prepare()

    def entries(
        self, file: Input, selection: Selection | None = None, skipped: Counter[str] | None = None
    ) -> Iterator[Entry]:
        """The pages and problems of one input, in its order. What is left out is counted in `skipped`, by cause."""
        selection = selection or Selection()
        for entry in self._listing(file):
            is_damage = entry is not None and entry.problem is not None and entry.problem.cause != "unresolved-revisit"
            cause = "not-html" if entry is None else None if is_damage else selection.rejects(entry)
            if entry is not None and cause is None:
                yield entry
            elif skipped is not None and cause is not None:
                skipped[cause] += 1

    def capture(self, entry: Entry) -> Capture:
        """The page of an entry, which another process may have listed. Raises InputError for a problem."""
        if entry.problem is not None:
            raise InputError(entry.describe())
        return Capture(entry, self._open, self._limits)

    def close(self) -> None:
        """Let go of the open indexes, which also happens when the collection is dropped."""
        self.__dict__.pop("_archives", None)

    @cached_property
    def _archives(self) -> "Archives | None":
        files = [file for file in self._files.values() if file.kind != "page"]
        if self._resources is None or not files:
            return None
        from layoutlite.archives.lookup import Archives

        return Archives(files, self._index_dir, self._limits)

    def _listing(self, file: Input) -> Iterator[Entry | None]:
        """None stands for a capture that is no page."""
        if file.kind == "page":
            yield SavedPage(file).entry()
            return
        records = self._stream(file) if self._archives is None else self._archives.index(file.location).records()
        for record in records:
            yield record and self._as_page(record._replace(entry=record.entry._replace(source=file.location)))

    def _stream(self, file: Input) -> Iterator[Record | None]:
        from layoutlite.archives.formats import read_records

        try:
            for record in read_records(file, self._limits, with_cdx=False):
                place = record.entry.place._replace(headers=(record.content_type, record.codings, record.size))
                yield record._replace(entry=record.entry._replace(place=place)) if record.may_be_listed else None
        except OSError as error:
            yield problem("unreadable-file", reason(error))

    def _as_page(self, record: Record) -> Entry | None:
        """A revisit is a page at its own date. One that is "not modified" has the status of its original."""
        entry = record.entry
        if record.revisit is None:
            return entry
        original = None if self._archives is None else self._archives.original(record)
        if original is None:
            cause = "streaming looks nothing up" if self._archives is None else "its original is not in the collection"
            unresolved = Problem("unresolved-revisit", f"{entry.url}: {cause}")
            return entry._replace(status=200 if entry.status == 304 else entry.status, problem=unresolved)
        status = original.entry.status if entry.status == 304 else entry.status
        is_page = record.is_page or original.is_page
        return entry._replace(status=status, truncated=original.entry.truncated) if is_page else None

    def _open(self, entry: Entry, limits: Limits) -> tuple[Resource, Source]:
        file, archives = self._files[entry.source], self._archives
        if file.kind == "page":
            return self._open_saved(SavedPage(file), entry, limits)
        if archives is None:
            from layoutlite.archives.formats import read_body

            record = Record(entry, True, *entry.place.headers[:2], size=entry.place.headers[2])
            return read_body(file, record, limits, "html_bytes"), lambda _: None

        def source(url: str) -> Resource | None:
            found = archives.resource(url, entry.date, entry.source, limits)
            is_inline = found is not None and (not found.url or found.url.startswith("cid:"))
            return found._replace(url=entry.url) if found and is_inline else found

        record = archives.record(entry.source, entry.place.number)
        if record.entry.url != entry.url:
            raise InputError(f"{entry.describe()}: the file has changed since it was listed")
        return archives.body(record, limits, "html_bytes"), source

    def _open_saved(self, page: SavedPage, entry: Entry, limits: Limits) -> tuple[Resource, Source]:
        def source(url: str) -> Resource | None:
            found = page.resource(url, limits)
            if found is None and self._archives is not None:
                return self._archives.resource(page.original_url(url, entry.url), entry.date, entry.source, limits)
            return found

        return page.document(limits), source
