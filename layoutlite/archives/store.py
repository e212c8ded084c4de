"""Keeping SQLite files from one run to the next."""

import hashlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from platformdirs import user_cache_path

from layoutlite.archives.inputs import Location
from layoutlite.errors import InputError

FOLDER_VARIABLE: Final = "LAYOUTLITE_INDEXES"
_ABANDONED_AFTER: Final = 24 * 3600

Filler = Callable[[sqlite3.Connection], None]


def kept_database(folder: Location | None, subject: str, stamp: str, fill: Filler) -> sqlite3.Connection:
    """The database about a subject, made anew unless it has this stamp.

    If no folder was chosen and the user's cache cannot be written, it lasts as long as the connection.
    """
    chosen = folder or os.environ.get(FOLDER_VARIABLE)
    stamp = _hash(stamp)
    try:
        path = Path(chosen or user_cache_path("layoutlite", appauthor=False) / "indexes") / f"{_hash(subject)}.sqlite"
        if (database := _open(path, stamp)) is None:
            _write(path, stamp, fill)
            database = _open(path, stamp)
    except (OSError, RuntimeError, sqlite3.OperationalError) as error:  # RuntimeError: there is no home
        if chosen:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{os.fspath(chosen)}: an index cannot be written here: {cause}") from error
        database = None
    return database or _temporary(stamp, fill)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _open(path: Path, stamp: str) -> sqlite3.Connection | None:
    """A file is replaced and never changed, so it needs no locks, which shared storage may lack."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return None
    with suppress(sqlite3.DatabaseError):
        database = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False)
        with suppress(sqlite3.DatabaseError):
            if database.execute("SELECT stamp FROM stamp").fetchone() == (stamp,):
                return database
        database.close()
    return None


def _write(path: Path, stamp: str, fill: Filler) -> None:
    """An index can hold copies of private pages, so a new folder for them is its owner's alone."""
    drafts = path.parent / "drafts"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    drafts.mkdir(exist_ok=True)
    for old in drafts.glob("index-*.draft"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                old.unlink()
    descriptor, draft = tempfile.mkstemp(".draft", "index-", drafts)
    os.close(descriptor)
    try:
        with closing(sqlite3.connect(draft)) as database:
            _fill(database, stamp, fill)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _temporary(stamp: str, fill: Filler) -> sqlite3.Connection:
    """SQLite spills a nameless database to a temporary file, where it can write one."""
    try:
        return _fill(sqlite3.connect("", check_same_thread=False), stamp, fill)
    except sqlite3.OperationalError:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.execute("PRAGMA temp_store = MEMORY")
        return _fill(database, stamp, fill)


def _fill(database: sqlite3.Connection, stamp: str, fill: Filler) -> sqlite3.Connection:
    database.executescript("PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE stamp (stamp)")
    fill(database)
    database.execute("INSERT INTO stamp VALUES (?)", (stamp,))
    database.commit()
    return database
