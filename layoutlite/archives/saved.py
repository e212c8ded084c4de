"""Pages in folders, as wget, HTTrack and browsers save them."""

import os
import posixpath
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path, PurePosixPath
from typing import Final
from urllib.parse import quote

from layoutlite.archives import storage
from layoutlite.archives.bodies import Limit
from layoutlite.archives.entries import Entry, Problem
from layoutlite.archives.inputs import Input, first_bytes
from layoutlite.archives.records import clean_url, mail_date
from layoutlite.errors import InputError
from layoutlite.limits import Limits
from layoutlite.resources import SITE_ROOT, XHTML, Resource, public_url, resolve_url
from layoutlite.sources import content_type_of, path_of

_SAVED_FROM: Final = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+) *-->")
_MIRRORED_FROM: Final = re.compile(r"<!-- Mirrored from (\S+) by HTTrack [^>]*?\], ([^>]*?) -->")
_HOST: Final = re.compile(
    r"(?:(?:[a-z0-9-]+\.)+(?![sx]?html?$|php$|aspx?$|jsp$)[a-z]{2,24}|localhost|[0-9]+(?:\.[0-9]+){3})(?:[:+][0-9]+)?"
)
_IN_URL: Final = "/:@!$&'()*+,;=?"


class SavedPage:
    """A page in a folder. Its references are read against its file, and those to its site lead back into the folder.

    The paths here are those of its `file:` URLs. They start at the folder's name, wherever the folder is kept.
    """

    def __init__(self, file: Input) -> None:
        self._file = file
        if storage.is_remote(file.location):
            self._root = (file.root or file.location.rpartition("/")[0]).rstrip("/")
            name, inner = self._root.rpartition("/")[2], file.location.removeprefix(self._root).lstrip("/")
        else:
            path = Path(os.path.realpath(file.location))
            root = Path(os.path.realpath(file.root or path.anchor))
            self._root, name = str(root).rstrip(os.sep), root.name or root.drive
            inner = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
        self._top = PurePosixPath("/", name)
        self._path = self._top / inner
        folders = reversed(self._path.parents) if file.root else ()
        self._site = next((folder for folder in folders if _HOST.fullmatch(folder.name)), None)
        """The folder that is named after the page's host."""

    def entry(self) -> Entry:
        """Its URL is the one that it was saved from, if a comment or the name of a folder tells."""
        location = self._file.location
        try:
            start = first_bytes(location).decode("utf-8", "replace")
        except OSError as error:
            return Entry(location, status=0, problem=Problem("unreadable-file", storage.reason(error)))
        if mirrored := _MIRRORED_FROM.search(start):
            url = mirrored[1] if "://" in mirrored[1] else f"http://{mirrored[1]}"
            return Entry(location, url=clean_url(url), date=mail_date(mirrored[2]))
        if saved := _SAVED_FROM.search(start):
            return Entry(location, url=clean_url(saved[1]))
        if self._site is None:
            return Entry(location, url=_file_url(self._path))
        path = re.sub(r"(?<![^/])index\.html(?=\?|$)", "", self._path.relative_to(self._site).as_posix())
        return Entry(location, url=f"http://{self._site.name.replace('+', ':')}/{quote(os.fsencode(path), _IN_URL)}")

    def document(self, limits: Limits) -> Resource:
        try:
            data = self._read(self._file.location, limits, "html_bytes")
        except OSError as error:
            raise InputError(f"{self._file.location}: {storage.reason(error)}") from error
        return Resource(data, _file_url(self._path), XHTML if content_type_of(self._path) == XHTML else "text/html")

    def resource(self, url: str, limits: Limits) -> Resource | None:
        for path in self._paths(url):
            location = self._location(path)
            try:
                if location is not None:
                    return Resource(self._read(location, limits, "resource_bytes"), url, self._type(path))
            except (OSError, ValueError):  # ValueError: a name that the file system cannot hold
                continue
        return None

    def original_url(self, url: str, page_url: str) -> str:
        """What a reference that was read against the file would have been on the web."""
        if not url.startswith("file:///"):
            return resolve_url(page_url, public_url(url)) if url.startswith(SITE_ROOT) else url
        if self._site is not None and url.startswith(hosts := _file_url(self._site.parent).rstrip("/") + "/"):
            return "http://" + url.removeprefix(hosts)
        path, mark, query = url.removeprefix("file://").partition("?")
        folder = _file_url(self._path.parent).removeprefix("file://")
        return resolve_url(page_url, f"./{posixpath.relpath(path, folder)}{mark}{query}")

    def _paths(self, url: str) -> Iterator[PurePosixPath]:
        """wget keeps a query in the name, after `?` or `@`, and may add a suffix."""
        address, _, query = url.partition("?")
        host, _, path = address.partition("://")[2].partition("/")
        if address.startswith("file:///"):
            folders = [PurePosixPath("/")]
        elif address.startswith(("http://", "https://", SITE_ROOT)) and self._file.root is not None:
            folders = self._folders(address, host)
        else:
            return
        name = path_of(path) + ("index.html" if address.endswith("/") else "")
        queries = [mark + path_of(query).replace("/", "%2F") for mark in "?@"] if query else []
        for folder, ending, suffix in product(folders, [*queries, ""], ("", ".css", ".html")):
            yield folder / (name + ending + suffix)

    def _folders(self, address: str, host: str) -> list[PurePosixPath]:
        if address.startswith(SITE_ROOT):
            return [self._site or self._top]
        bare = host.removeprefix("www.")
        names = dict.fromkeys([host, bare, f"www.{bare}", host.replace(":", "+")])
        return [(self._site.parent if self._site else self._top) / name for name in names]

    def _location(self, path: PurePosixPath) -> str | None:
        if ".." in path.parts or not path.is_relative_to(self._top):
            return None
        return f"{self._root}/{path.relative_to(self._top)}"

    def _type(self, path: PurePosixPath) -> str:
        return content_type_of(PurePosixPath(re.sub(r"(?<=\.css|\.svg)[?@].*", "", path.name)))

    def _read(self, location: str, limits: Limits, limit: Limit) -> bytes:
        with storage.open_file(location, self._file.root) as file:
            size = storage.size_of(file)
            limits.check(limit, size)
            return storage.read_at(file, 0, size)


def _file_url(path: PurePosixPath) -> str:
    return "file://" + quote(os.fsencode(path), "/:")
