"""Telling whether a file has changed, without reading all of it."""

import hashlib
from pathlib import Path
from typing import Final

from layoutlite.archives.storage import file_system, is_remote, open_file, read_at, size_of

_STAMPED_BYTES: Final = 1 << 12


def fingerprint(location: str, end_bytes: int) -> str:
    """The size of a file and a hash of so much of each of its ends."""
    with open_file(location) as file:
        size = size_of(file)
        digest = hashlib.sha256(read_at(file, 0, end_bytes))
        digest.update(read_at(file, max(end_bytes, size - end_bytes), end_bytes) if size > end_bytes else b"")
    return f"{size}-{digest.hexdigest()[:32]}"


def stamp(location: str) -> str:
    """What changes whenever the file does."""
    if is_remote(location):
        system, path = file_system(location)
        return f"{fingerprint(location, _STAMPED_BYTES)}-{system.ukey(path)}"
    status = Path(location).stat()
    return f"{fingerprint(location, _STAMPED_BYTES)}-{status.st_mtime_ns}-{status.st_ctime_ns}"
