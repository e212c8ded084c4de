"""The index of one archive, and the one that joins those of a collection."""

import json
import sqlite3
import weakref
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Final, NamedTuple

from layoutlite.archives import cdx, storage
from layoutlite.archives.entries import Entry, Place, Problem
from layoutlite.archives.formats import read_records
from layoutlite.archives.inputs import Input, Location
from layoutlite.archives.keys import keys_of
from layoutlite.archives.records import Record, Reference, largest_copy, problem
from layoutlite.archives.stamps import stamp
from layoutlite.archives.store import kept_database
from layoutlite.errors import InputError
from layoutlite.limits import Limits
from layoutlite.version import VERSION

_FORMAT: Final = 2
_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_NEIGHBOURS: Final = 12
"""How many captures before a date, and how many after it, a look-up considers."""
_KEYS: Final = "CREATE TABLE keys (key, time, file, number, PRIMARY KEY (key, time, file, number)) WITHOUT ROWID"
_NEAREST: Final = f"""
    SELECT * FROM (SELECT time, file, number FROM keys WHERE key = :key AND time <= :time
                   ORDER BY time DESC, file DESC, number DESC LIMIT {_NEIGHBOURS})
    UNION ALL
    SELECT * FROM (SELECT time, file, number FROM keys WHERE key = :key AND time > :time
                   ORDER BY time, file, number LIMIT {_NEIGHBOURS})"""


class Hit(NamedTuple):
    time: int
    file: int
    number: int


class Index:
    """A joined index has only keys; that of one file has its records too."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        weakref.finalize(self, database.close)

    def near(self, key: int, time: int) -> list[Hit]:
        return [Hit(*row) for row in self._rows(_NEAREST, {"key": key, "time": time})]

    def record(self, number: int) -> Record:
        return _decode(number, self._value("SELECT fields FROM records WHERE number = ?", number))

    def copy(self, number: int) -> bytes | None:
        copy: bytes | None = self._value("SELECT (SELECT copy FROM copies WHERE number = ?)", number)
        return copy

    def records(self) -> Iterator[Record | None]:
        """In the order of the file; None for one that is certainly no page."""
        for number, fields in self._rows("SELECT number, CASE WHEN listed THEN fields END FROM records ORDER BY 1"):
            yield fields and _decode(number, fields)

    def keys(self) -> Iterator[tuple[int, int, int]]:
        return self._rows("SELECT key, time, number FROM keys")

    def _value(self, query: str, number: int) -> Any:
        for (value,) in self._rows(query, (number,)):
            return value
        raise InputError("an archive has changed while it was being read")

    def _rows(self, query: str, values: tuple[int, ...] | dict[str, int] = ()) -> Iterator[Any]:
        try:
            yield from self._database.execute(query, values)
        except sqlite3.DatabaseError as error:
            raise InputError(f"a kept index is damaged ({error}); delete the folder of indexes") from error


class _StorageError(Exception):
    """An archive could not be read. That may pass, so no index records it."""


def build_index(file: Input, index_dir: Location | None = None, limits: Limits | None = None) -> None:
    """Make sure that a file has a current index. Several processes may do so at once."""
    if file.kind != "page":
        open_index(file, index_dir, limits or Limits())


def open_index(file: Input, folder: Location | None, limits: Limits) -> Index:
    fill = partial(_fill, records=partial(_read, file, limits))
    try:
        return Index(kept_database(folder, [storage.identity(file.location)], _stamp(file, limits), fill))
    except _StorageError as error:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        _fill(database, partial(iter, [problem("unreadable-file", str(error))]))
        return Index(database)


def open_joined_index(
    files: Sequence[Input], index_of: Callable[[int], Index], folder: Location | None, limits: Limits
) -> Index:
    """With it, a look-up among thousands of files is one query."""

    def fill(database: sqlite3.Connection) -> None:
        database.execute("CREATE TEMP TABLE unsorted (key, time, file, number)")
        for position in range(len(files)):
            database.executemany(f"INSERT INTO unsorted VALUES (?, ?, {position}, ?)", index_of(position).keys())
        _sort_keys(database)

    sources = [storage.identity(file.location) for file in files]
    return Index(kept_database(folder, sources, " ".join(_stamp(file, limits) for file in files), fill))


def seconds(date: datetime | None) -> int:
    return 0 if date is None else (date - _EPOCH) // timedelta(seconds=1)


def _stamp(file: Input, limits: Limits) -> str:
    """All that an index depends on."""
    try:
        with storage.open_file(file.location, file.root) as stream:
            existing = cdx.beside(file, storage.size_of(stream)) if file.kind == "warc" else None
        stamps = [stamp(file.location), existing and stamp(existing)]
    except OSError:
        stamps = []
    return json.dumps([VERSION, _FORMAT, file.kind, largest_copy(limits), limits.snapshot_bytes, *stamps])


def _read(file: Input, limits: Limits) -> Iterator[Record]:
    try:
        yield from read_records(file, limits)
    except OSError as error:
        raise _StorageError(storage.reason(error)) from error


def _fill(database: sqlite3.Connection, records: Callable[[], Iterator[Record]]) -> None:
    database.execute("CREATE TABLE records (number INTEGER PRIMARY KEY, listed, fields)")
    database.execute("CREATE TABLE copies (number INTEGER PRIMARY KEY, copy)")
    database.execute("CREATE TEMP TABLE unsorted (key, time, file, number)")
    for number, record in enumerate(records()):
        database.execute("INSERT INTO records VALUES (?, ?, ?)", (number, record.may_be_listed, _encode(record)))
        if record.entry.place.copy is not None:
            database.execute("INSERT INTO copies VALUES (?, ?)", (number, record.entry.place.copy))
        time = seconds(record.entry.date)
        database.executemany(
            "INSERT INTO unsorted VALUES (?, ?, 0, ?)", [(key, time, number) for key in keys_of(record)]
        )
    _sort_keys(database)


def _sort_keys(database: sqlite3.Connection) -> None:
    """Inserting hashes as they come would write all over a large file."""
    database.execute(_KEYS)
    database.execute("INSERT OR IGNORE INTO keys SELECT * FROM unsorted ORDER BY 1, 2, 3, 4")
    database.execute("DROP TABLE unsorted")


def _encode(record: Record) -> str:
    entry = record.entry._replace(place=record.entry.place._replace(copy=None))
    return json.dumps(record._replace(entry=entry), separators=(",", ":"), default=seconds)


def _decode(number: int, fields: str) -> Record:
    record = Record(*json.loads(fields))
    entry, revisit = Entry(*record.entry), record.revisit and Reference(*record.revisit)
    entry = entry._replace(
        date=_date(entry.date),
        problem=entry.problem and Problem(*entry.problem),
        place=Place(*entry.place)._replace(number=number),
    )
    return record._replace(entry=entry, revisit=revisit and revisit._replace(date=_date(revisit.date)))


def _date(time: Any) -> datetime | None:
    return None if time is None else _EPOCH + timedelta(seconds=time)
