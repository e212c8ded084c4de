"""Keeping SQLite files from one run to the next."""

import hashlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Final

from platformdirs import user_cache_path

from layoutlite.archives.inputs import Location
from layoutlite.archives.storage import is_remote
from layoutlite.errors import InputError

FOLDER_VARIABLE: Final = "LAYOUTLITE_INDEXES"
_HOUR: Final = 3600
_ABANDONED_AFTER: Final = 24 * _HOUR
_UNUSED_AFTER: Final = 30 * 24 * _HOUR

Filler = Callable[[sqlite3.Connection], None]


def kept_database(folder: Location | None, sources: Sequence[str], stamp: str, fill: Filler) -> sqlite3.Connection:
    """The database about some files, made anew unless it has this stamp.

    If no folder was chosen it is in the user's cache, which is pruned. If that cannot be written, it lasts as long as
    the connection.
    """
    chosen = folder or os.environ.get(FOLDER_VARIABLE)
    stamp, name = _hash(stamp), _hash("\0".join(sources))
    fill = partial(_fill, sources=sources, stamp=stamp, fill=fill)
    try:
        path = Path(chosen or user_cache_path("layoutlite", appauthor=False) / "indexes") / f"{name}.sqlite"
        if (database := _open(path, stamp)) is None:
            _write(path, fill)
            database = _open(path, stamp)
        if not chosen:
            _prune(path)
    except (OSError, RuntimeError, sqlite3.OperationalError) as error:  # RuntimeError: there is no home
        if chosen:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{os.fspath(chosen)}: an index cannot be written here: {cause}") from error
        database = None
    return database or _temporary(fill)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _connect(path: Path) -> sqlite3.Connection:
    """A file is replaced and never changed, so it needs no locks, which shared storage may lack."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False)


def _open(path: Path, stamp: str) -> sqlite3.Connection | None:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return None
    with suppress(sqlite3.DatabaseError):
        database = _connect(path)
        with suppress(sqlite3.DatabaseError):
            if database.execute("SELECT stamp FROM stamp").fetchone() == (stamp,):
                return database
        database.close()
    return None


def _write(path: Path, fill: Filler) -> None:
    """An index can hold copies of private pages, so a new folder for them is its owner's alone."""
    drafts = path.parent / "drafts"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    drafts.mkdir(exist_ok=True)
    for old in drafts.glob("index-*.draft"):
        with suppress(OSError):
            if _age(old) > _ABANDONED_AFTER:
                old.unlink()
    descriptor, draft = tempfile.mkstemp(".draft", "index-", drafts)
    os.close(descriptor)
    try:
        with closing(sqlite3.connect(draft)) as database:
            fill(database)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _prune(used: Path) -> None:
    """Note that one index is in use. At most once an hour, delete those that are not, and those of deleted files."""
    mark = used.with_name("pruned")
    with suppress(OSError):
        os.utime(used)
        if mark.exists() and _age(mark) < _HOUR:
            return
        mark.touch()
        for index in used.parent.glob("*.sqlite"):
            with suppress(OSError, sqlite3.DatabaseError):
                if _age(index) > _UNUSED_AFTER or _lacks_a_source(index):
                    index.unlink()


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _lacks_a_source(index: Path) -> bool:
    with closing(_connect(index)) as database:
        sources = [os.fsdecode(source) for (source,) in database.execute("SELECT source FROM sources")]
    return not all(is_remote(source) or Path(source).exists() for source in sources)


def _temporary(fill: Filler) -> sqlite3.Connection:
    """SQLite spills a nameless database to a temporary file, where it can write one."""
    try:
        fill(database := sqlite3.connect("", check_same_thread=False))
    except sqlite3.OperationalError:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.execute("PRAGMA temp_store = MEMORY")
        fill(database)
    return database


def _fill(database: sqlite3.Connection, sources: Sequence[str], stamp: str, fill: Filler) -> None:
    database.executescript(
        "PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE stamp (stamp); CREATE TABLE sources (source)"
    )
    database.executemany("INSERT INTO sources VALUES (?)", [(os.fsencode(source),) for source in sources])
    fill(database)
    database.execute("INSERT INTO stamp VALUES (?)", (stamp,))
    database.commit()
