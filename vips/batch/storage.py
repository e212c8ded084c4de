"""A folder on disk or at an fsspec URL, in which a file appears whole or not at all."""

import contextlib
import json
import os
import posixpath
import uuid
from collections.abc import Iterator
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem, make_path_posix

from layoutlite import InputError
from vips.batch.job import is_url


class Folder:
    """Names within it are relative, with `/` between their steps. It pickles, and then means the same folder."""

    def __init__(self, location: str | os.PathLike[str]) -> None:
        self.location = os.fspath(location)
        self._files, self.path = locate(self.location)
        self.is_local = isinstance(self._files, LocalFileSystem)

    def names(self, folder: str = "") -> list[str]:
        """What a folder holds now, in order; nothing if it does not exist."""
        self._files.invalidate_cache()
        try:
            return sorted(posixpath.basename(path.rstrip("/")) for path in self._files.ls(self._at(folder), False))
        except FileNotFoundError:
            return []

    def has(self, name: str) -> bool:
        self._files.invalidate_cache()
        return bool(self._files.exists(self._at(name)))

    def open(self, name: str) -> IO[bytes]:
        file: IO[bytes] = self._files.open(self._at(name), "rb")
        return file

    def lines(self, name: str) -> Iterator[bytes]:
        with self.open(name) as file:
            yield from file

    def read_json(self, name: str) -> Any:
        try:
            return json.loads(self._files.cat_file(self._at(name)))
        except ValueError as error:
            raise InputError(f"{self.location}: {name} is no JSON: {error}") from None

    def write_json(self, name: str, document: object, scratch: str) -> None:
        with self.create(name, scratch) as file:
            file.write(json.dumps(document, indent=1).encode() + b"\n")

    @contextlib.contextmanager
    def create(self, name: str, scratch: str) -> Iterator[IO[bytes]]:
        """Write a file in the folder `scratch`, and move it to its name if no error is raised."""
        draft = self._at(posixpath.join(scratch, f"{uuid.uuid4().hex}.draft"))
        self._files.makedirs(self._at(scratch), exist_ok=True)
        try:
            with self._files.open(draft, "wb") as file:
                yield file
                if self.is_local:
                    file.flush()
                    os.fsync(file.fileno())
            self._files.makedirs(posixpath.dirname(self._at(name)), exist_ok=True)
            self._files.mv(draft, self._at(name))
        except BaseException:
            with contextlib.suppress(OSError):
                self._files.rm_file(draft)
            raise

    def remove(self, name: str) -> None:
        """A file, or a folder with all that it holds, if it is there."""
        with contextlib.suppress(FileNotFoundError):
            self._files.rm(self._at(name), recursive=True)

    def _at(self, name: str) -> str:
        return posixpath.join(self.path, name)


def locate(location: str) -> tuple[Any, str]:
    """The file system of a path or URL, and the whole path within it."""
    if not is_url(location):
        return LocalFileSystem(), make_path_posix(location)  # url_to_fs would read `::` in a name as a chain of URLs
    try:
        files, path = fsspec.url_to_fs(location)
    except (ImportError, ValueError) as error:
        raise InputError(f"{location}: {error}") from error
    return files, path
