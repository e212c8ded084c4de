"""Where resources come from: what users pass as `resources=`, and the files around a saved page."""

import os
import stat
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath
from typing import Final
from urllib.parse import unquote, unquote_to_bytes

from layoutlite.errors import InputError
from layoutlite.limits import Limits
from layoutlite.resources import SITE_ROOT, XHTML, Resource, Source, public_url, resolve_url

Content = bytes | str | Resource
Resources = Mapping[str, Content | os.PathLike[str]] | Callable[[str], Content | None] | None
"""A function of the URL, or a mapping from URL to content or to a path. A folder is mounted at its key."""

_CONTENT_TYPES: Final = {
    **dict.fromkeys((".html", ".htm", ".shtml"), "text/html"),
    **dict.fromkeys((".xhtml", ".xht"), XHTML),
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".svgz": "image/svg+xml",
}
_UNKNOWN_TYPE: Final = "application/octet-stream"


def source_from(resources: Resources, url: str = "", limits: Limits | None = None) -> Source:
    """Relative keys of a mapping are read against `url`, the page's own."""
    if resources is None:
        return lambda _: None
    if isinstance(resources, Mapping):
        return _MappedSource(resources, url, limits or Limits()).get
    if not callable(resources):
        raise TypeError(f"resources must be a mapping or a function, not {type(resources).__name__}")
    return lambda wanted: _as_resource(resources(public_url(wanted)), wanted)


def open_page_file(
    path: str | os.PathLike[str], root: str | os.PathLike[str] | None, limits: Limits
) -> tuple[Resource, Source]:
    """A saved page, and the source of the files that it refers to."""
    folder = None if root is None else Path(os.path.realpath(root))
    if folder is not None and not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a long name)
        raise InputError(f"{root}: root is not a folder")
    try:
        file = Path(os.path.realpath(path))
        if folder is not None and not file.is_relative_to(folder):
            raise InputError(f"{path}: lies outside the root {root}")
        data = _read_regular_file(file, limits, "html_bytes")
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    page = Resource(data, file.as_uri(), XHTML if content_type_of(file) == XHTML else "text/html")
    return page, _FileSource(folder, limits).get


def _as_resource(content: Content | None, url: str) -> Resource | None:
    if content is None or isinstance(content, Resource):
        return content
    if isinstance(content, str):
        return Resource(content.encode("utf-8", "replace"), url, ";charset=utf-8")
    return Resource(bytes(content), url)


class _MappedSource:
    def __init__(self, resources: Mapping[str, Content | os.PathLike[str]], url: str, limits: Limits) -> None:
        self._limits = limits
        self._entries = {resolve_url(url, key).partition("#")[0]: value for key, value in resources.items()}
        mounts = [
            (prefix.removesuffix("/") + "/", Path(os.path.realpath(value)))
            for prefix, value in self._entries.items()
            if isinstance(value, os.PathLike) and Path(value).is_dir()
        ]
        self._mounts = sorted(mounts, key=lambda mount: -len(mount[0]))

    def get(self, url: str) -> Resource | None:
        without_query = url.partition("?")[0]
        entry = self._entries.get(url, self._entries.get(without_query))
        if isinstance(entry, os.PathLike):
            return _file_resource(Path(entry), None, url, self._limits)
        if entry is not None:
            return _as_resource(entry, url)
        for prefix, folder in self._mounts:
            if without_query.startswith(prefix):
                file = folder / path_of(without_query.removeprefix(prefix))
                if resource := _file_resource(file, folder, url, self._limits):
                    return resource
        return None


class _FileSource:
    def __init__(self, root: Path | None, limits: Limits) -> None:
        self._root = root
        self._limits = limits

    def get(self, url: str) -> Resource | None:
        """As in a browser, a query is no part of a file's name."""
        location = url.partition("?")[0]
        if location.startswith("file:///"):
            file = Path(path_of(location.removeprefix("file:///" if os.name == "nt" else "file://")))
        elif location.startswith(SITE_ROOT) and self._root is not None:
            file = self._root / path_of(location.removeprefix(SITE_ROOT))
        else:
            return None
        return _file_resource(file, self._root, url, self._limits)


def path_of(url_path: str) -> str:
    return unquote(url_path) if os.name == "nt" else os.fsdecode(unquote_to_bytes(url_path))


def _file_resource(file: Path, within: Path | None, url: str, limits: Limits) -> Resource | None:
    try:
        if within is not None or file.is_symlink():  # a file's type is that of its own name
            file = Path(os.path.realpath(file))
        if within is not None and not file.is_relative_to(within):
            return None
        return Resource(_read_regular_file(file, limits, "resource_bytes"), url, content_type_of(file))
    except (OSError, ValueError):  # ValueError: a null character in the name
        return None


def _read_regular_file(file: Path, limits: Limits, limit: str) -> bytes:
    """Merely opening a device or a pipe can block or have effects."""
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError("Is a directory" if stat.S_ISDIR(status.st_mode) else "Not a regular file")
    limits.check(limit, status.st_size)
    with file.open("rb") as stream:
        return stream.read(status.st_size)  # the files of /proc have no size, and some of them no end


def content_type_of(file: PurePath) -> str:
    return _CONTENT_TYPES.get(os.path.splitext(file.name.lower().removesuffix(".gz"))[1], _UNKNOWN_TYPE)  # noqa: PTH122 (a second path costs ten times as much)
