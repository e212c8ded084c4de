"""Finding, among the archives of a collection, the capture of a URL and the original of a revisit."""

import threading
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Final

from cachetools import LRUCache

from layoutlite.archives.bodies import Limit
from layoutlite.archives.formats import read_body
from layoutlite.archives.index import Hit, Index, open_index, open_joined_index, seconds
from layoutlite.archives.inputs import Input, Location
from layoutlite.archives.keys import Purpose, canonical_digest, canonical_url, key
from layoutlite.archives.records import Record
from layoutlite.errors import InputError
from layoutlite.limits import Limits
from layoutlite.resources import Resource, resolve_url

_OPEN_INDEXES: Final = 32
_MOST_TRIES: Final = 64
"""The records that one look-up may try, along all redirects."""


class Archives:
    """Records that come from here have their `source` set."""

    def __init__(self, files: Sequence[Input], folder: Location | None, limits: Limits) -> None:
        self._files = files
        self._positions = {file.location: position for position, file in enumerate(files)}
        self._folder = folder
        self._limits = limits
        self._open: LRUCache[int, Index] = LRUCache(_OPEN_INDEXES)
        self._lock = threading.Lock()

    def prepare(self) -> None:
        if self._files:
            _ = self._joined

    def index(self, source: str) -> Index:
        return self._index(self._positions[source])

    def record(self, source: str, number: int) -> Record:
        record = self.index(source).record(number)
        return record._replace(entry=record.entry._replace(source=source))

    def body(self, record: Record, limits: Limits, limit: Limit) -> Resource:
        """The payload of a record, or of its original. Raises InputError if that is damaged or missing."""
        original = self.original(record)
        if original is None:
            raise InputError(f"{record.entry.describe()}: unresolved-revisit")
        entry = original.entry
        if not entry.place.seekable:
            copy = self.index(entry.source).copy(entry.place.number)
            original = original._replace(entry=entry._replace(place=entry.place._replace(copy=copy)))
        body = read_body(self._files[self._positions[entry.source]], original, limits, limit)
        return Resource(body.data, record.entry.url, body.content_type or record.content_type)

    def original(self, record: Record) -> Record | None:
        """By reference, then by digest, then by URL and date. A record that is no revisit is its own."""
        entry, revisit = record.entry, record.revisit
        if revisit is None:
            return record
        for found in self._near("id", revisit.record_id, entry.date, entry.source):
            return found
        if revisit.date is not None:
            named = self._near("original", revisit.url or entry.url, revisit.date, entry.source)
            same_time = [found for found in named if found.entry.date == revisit.date]
            if same_time:  # a redirect to an equivalent URL may share the second
                return min(same_time, key=lambda found: (_differ(found, revisit.digest), bool(found.redirect)))
        for found in self._near("digest", revisit.digest, entry.date, entry.source):
            return found
        date = revisit.date or entry.date
        nearest = self._near("original", revisit.url or entry.url, date, entry.source)
        status = 200 if entry.status == 304 else entry.status
        fitting = [found for found in nearest if found.entry.status == status and not _differ(found, revisit.digest)]
        return min(fitting, key=lambda found: seconds(found.entry.date) > seconds(date), default=None)

    def resource(self, url: str, date: datetime | None, source: str, limits: Limits) -> Resource | None:
        """The capture of a URL that is nearest to a date, after redirects. A dead end yields to the next."""
        tried: set[tuple[str, int]] = set()
        pending = [self._candidates(url, date, source)]
        while pending and len(tried) < _MOST_TRIES:
            record = next(pending[-1], None)
            if record is None:
                pending.pop()
            elif (identity := (record.entry.source, record.entry.place.number)) not in tried:
                tried.add(identity)
                if record.redirect:
                    pending.append(self._candidates(resolve_url(record.entry.url, record.redirect), date, source))
                elif resource := self._intact(record, limits):
                    return resource
        return None

    def _intact(self, record: Record, limits: Limits) -> Resource | None:
        try:
            return self.body(record, limits, "resource_bytes")
        except InputError:
            return None

    def _candidates(self, url: str, date: datetime | None, source: str) -> Iterator[Record]:
        """A capture that is partial, or under a path in another case, is the last resort."""
        if url.startswith("cid:"):
            yield from (found for found in self._near("id", url[4:], date, source) if found.entry.source == source)
        wanted, held = canonical_url(url), []
        for found in self._near("resource", url, date, source):
            entry = found.entry
            if entry.truncated or entry.status == 206 or (entry.url != url and canonical_url(entry.url) != wanted):
                held.append(found)
            else:
                yield found
        yield from held

    def _near(self, purpose: Purpose, name: str, date: datetime | None, source: str) -> Iterator[Record]:
        """Nearest first; of two as near, the one in the file that asks."""
        if not name or not self._files:
            return
        wanted, time, own = key(purpose, name), seconds(date), self._positions.get(source)
        hits = self._joined.near(wanted, time)
        if own is not None and len(self._files) > 1:
            hits += [Hit(hit.time, own, hit.number) for hit in self._index(own).near(wanted, time)]
        for hit in sorted(set(hits), key=lambda hit: (abs(hit.time - time), hit.file != own, hit)):
            yield self.record(self._files[hit.file].location, hit.number)

    @cached_property
    def _joined(self) -> Index:
        if len(self._files) == 1:
            return self._index(0)
        return open_joined_index(self._files, self._index, self._folder, self._limits)

    def _index(self, position: int) -> Index:
        with self._lock:
            if position not in self._open:
                self._open[position] = open_index(self._files[position], self._folder, self._limits)
            return self._open[position]


def _differ(found: Record, digest: str) -> bool:
    """Whether two digests by the same algorithm say that the payloads are not the same."""
    theirs, ours = canonical_digest(found.entry.digest), canonical_digest(digest)
    return len(theirs) == len(ours) and theirs != ours
