"""The addresses that a base URL gives to saved pages."""

import os
import re
from collections.abc import Iterable, Iterator
from copy import copy
from pathlib import PurePath
from urllib.parse import quote

from layoutlite import Capture, InputError
from layoutlite.archives import Archive, Input, find_inputs
from vips.analysis.links.domains import host_of
from vips.analysis.links.urls import WEB, normalise_url


def checked_base_url(url: str) -> str:
    """In its normal spelling. Raises InputError unless it is an HTTP or HTTPS URL."""
    normal = normalise_url(url)
    if normal is None or not normal.startswith(WEB):
        raise InputError(f"{url!r} is no URL such as https://example.org/")
    return normal


def addressed(captures: Iterable[Capture], base_url: str | None) -> Iterator[Capture]:
    """With each saved page at the base URL if it is given alone, and else at its path below that.

    The pages of archives keep their addresses, and so do those in the folders that a mirror names after their hosts.
    A file's `entry` keeps the URL that it was listed with.
    """
    if base_url is None:
        yield from captures
        return
    base_url = checked_base_url(base_url)
    if isinstance(captures, Archive):
        files = captures.collection.inputs
    else:
        captures = list(captures)
        files = find_inputs(dict.fromkeys(capture.entry.source for capture in captures if capture.url))
    paths = _paths([file for file in files if file.kind == "page"])
    for capture in map(copy, captures):
        path = paths.get(capture.entry.source)
        if not capture.url:  # as from standard input: there is no file to read its references against
            capture.url, capture.entry = base_url, capture.entry._replace(url=base_url)
        elif path is not None and not _is_under_its_host(path, capture.url):
            capture.url = _below(base_url, path)
        yield capture


def _paths(pages: list[Input]) -> dict[str, PurePath]:
    """By location. Those that were not found in a folder start at what they have in common: one alone, at itself."""
    loose = [os.path.realpath(page.location) for page in pages if page.root is None]
    common = os.path.commonpath(loose) if loose else ""
    return {
        page.location: PurePath(os.path.relpath(os.path.realpath(page.location), os.path.realpath(page.root or common)))
        for page in pages
    }


def _is_under_its_host(path: PurePath, url: str) -> bool:
    """A folder's name may end in a port, after a colon or wget's plus."""
    return host_of(url) in [re.split("[:+]", folder)[0] for folder in path.parent.parts]


def _below(base_url: str, path: PurePath) -> str:
    if not path.parts:
        return base_url
    folder = base_url.partition("?")[0].removesuffix("/index.html").rstrip("/")
    return re.sub(r"(?<=/)index\.html$", "", f"{folder}/{quote(os.fsencode(path.as_posix()), '/:')}")
