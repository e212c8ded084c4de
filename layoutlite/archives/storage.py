"""Files on this machine and behind fsspec URLs, read alike. Failure is an OSError."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Final

from layoutlite.errors import InputError

_URL: Final = r"(?:\w+::)*[a-zA-Z][\w+]+://"
_REMOTE_BLOCK: Final = 1 << 20


def is_remote(location: str) -> bool:
    return "://" in location and re.match(_URL, location) is not None


def without_file_scheme(location: str) -> str:
    """A local file gets the checks of one, however it is named."""
    return file_system(location)[1] if location.startswith(("file://", "local://")) else location


def is_folder(location: str) -> bool:
    if not is_remote(location):
        return stat.S_ISDIR(Path(location).stat().st_mode)
    system, path = file_system(location)
    return not location.startswith(("http:", "https:")) and bool(system.isdir(path))


def open_file(location: str, root: str | None = None) -> IO[bytes]:
    """A regular file, if it lies within the root. Merely opening a device or a pipe can block or have effects."""
    if is_remote(location):
        system, path = file_system(location)
        remote: IO[bytes] = system.open(path, "rb", block_size=_REMOTE_BLOCK)
        return remote
    if "\0" in location or not _is_within(location, root):
        raise OSError(f"lies outside {root}")
    if not stat.S_ISREG(Path(location).stat().st_mode):
        raise OSError("Not a regular file")
    return Path(location).open("rb")


def walk(folder: str) -> Iterator[str]:
    """The regular files in and under a folder, by name. Links are followed only to files within it."""
    if is_remote(folder):
        system, path = file_system(folder)
        names = sorted(name.removeprefix(path).lstrip("/").split("/") for name in system.find(path))
        yield from ("/".join([folder.rstrip("/"), *name]) for name in names)
        return
    pending = [(folder, True)]
    while pending:
        path, descends = pending.pop()
        if descends:
            with os.scandir(path) as listing:
                found = [(item.path, item.is_dir(follow_symlinks=False)) for item in listing]
            pending += sorted(found, key=lambda item: os.fsencode(item[0]), reverse=True)
        elif os.path.isfile(path) and _is_within(path, folder):  # noqa: PTH113 (Path.is_file can raise)
            yield path


def identity(location: str) -> str:
    """The one name of a file that has several."""
    return location if is_remote(location) else os.path.realpath(location)


def size_of(file: IO[bytes]) -> int:
    file.seek(0, os.SEEK_END)
    return file.tell()


def read_at(file: IO[bytes], offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def reason(error: OSError) -> str:
    return error.strerror or ("No such file or directory" if isinstance(error, FileNotFoundError) else str(error))


def _is_within(location: str, root: str | None) -> bool:
    return root is None or Path(os.path.realpath(location)).is_relative_to(os.path.realpath(root))


def file_system(location: str) -> tuple[Any, str]:
    import fsspec

    try:
        system, path = fsspec.url_to_fs(location)
    except (ImportError, ValueError) as error:
        raise InputError(f"{location}: {' '.join(str(error).split())}") from error
    return system, path
