"""Which captures make up a site, and at which addresses."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property
from pathlib import PurePath
from typing import Final, NamedTuple
from urllib.parse import quote, unquote_to_bytes

from layoutlite import Capture, InputError
from vips.analysis.links.addresses import addressed
from vips.analysis.links.domains import registrable_domain
from vips.analysis.records.model import Scope

INDEX: Final = re.compile(r"(?:^|(?<=/))(?:index|default)(?:\.\w{2,5})*(?=\?|$)")
SUFFIX: Final = re.compile(r"(?:\.(?:[sx]?html?|php|aspx?|jsp))+(?=\?|$)")
UNDATED: Final = datetime.min.replace(tzinfo=UTC)


class Member(NamedTuple):
    capture: Capture
    url: str
    """The capture's; but one that a base URL gave is without the name of an index."""
    path: str
    """From the top of the site, as `path_key` writes it."""


class Site:
    def __init__(self, name: str, scope: Scope) -> None:
        self.name = name
        """As `site_of` gives it; or a folder."""
        self.scope = scope
        self.members: list[Member] = []

    def nearest_first(self, date: datetime | None) -> list[Member]:
        """One capture of each page, the nearest to a date or else the latest; the pages nearest the top first."""
        by_date = sorted(self.members, key=lambda member: member.capture.date or UNDATED, reverse=True)
        if date is not None:
            by_date.sort(key=lambda member: abs((member.capture.date or UNDATED) - date))
        pages = {page_key(member.url): member for member in reversed(by_date)}
        return sorted(pages.values(), key=_depth)

    @cached_property
    def is_folder(self) -> bool:
        """Whether its host is unknown."""
        return not any(is_web(member.capture.entry.url) for member in self.members)


def find_sites(captures: Iterable[Capture], scope: Scope, base_url: str | None) -> list[Site]:
    """In the order of their first pages. Saved pages of no known host belong to the outermost folder with a page."""
    captures = list(addressed(captures, base_url))
    folders: dict[PurePath, str] = {}
    for capture in captures:
        folder = PurePath(capture.entry.source).parent
        if not is_web(capture.entry.url):
            folders.setdefault(folder, "")
        elif not capture.entry.record_id and not capture.entry.offset:
            folders[folder] = folders.get(folder) or site_of(capture.entry.url, scope)
    sites: dict[str, Site] = {}
    for capture in captures:
        if is_web(listed := capture.entry.url):
            name, path = site_of(listed, scope), _path_of(listed)
        else:
            file = PurePath(capture.entry.source)
            top = next(folder for folder in reversed(file.parents) if folder in folders)
            name, path = folders[top] or str(top), quote(bytes(file.relative_to(top)).replace(b"\\", b"/"))
        url = capture.url if capture.url == listed else INDEX.sub("", capture.url)
        sites.setdefault(name, Site(name, scope)).members.append(Member(capture, url, path_key(path)))
    if base_url is not None and len(sites) > 1:
        raise InputError(f"a base URL describes one site, and the input has {len(sites)}: {', '.join([*sites][:3])}")
    return list(sites.values())


def is_web(url: str) -> bool:
    return re.match(r"https?://[^/?#]", url, re.IGNORECASE) is not None


def site_of(url: str, scope: Scope) -> str:
    host = re.sub(r"^(?:.*@)?(?:www\d*\.)?|\.?(?::80|:443)?$", "", re.split("[/?#]", url)[2].lower())
    if scope == "domain":
        return registrable_domain(url) or host
    folder, slash, _ = _path_of(url).partition("?")[0].partition("/")
    return f"{host}/{folder}" if scope == "path" and folder and (slash or "." not in folder) else host


def path_key(path: str) -> str:
    """The same for all spellings of a path: decoded, and without an index's name, a suffix or a last slash."""
    data = unquote_to_bytes(unquote_to_bytes(path.encode("utf-8", "replace")))
    try:
        decoded = data.decode()
    except UnicodeDecodeError:
        decoded = data.decode("cp1256")  # which has the letters of French too
    return SUFFIX.sub("", INDEX.sub("", decoded.lower())).replace("/?", "?").strip("/")


def _path_of(url: str) -> str:
    """With the query, and without the first slash."""
    return re.sub(r"^[^/]*//[^/?#]*/?|#.*", "", url)


def page_key(url: str) -> tuple[str, str]:
    return site_of(url, "host") if is_web(url) else "", path_key(_path_of(url))


def _depth(member: Member) -> tuple[object, ...]:
    """An index comes before any other page, since a mirror may keep its home page in a language's folder."""
    path = _path_of(member.url)
    is_index = not member.path or INDEX.search(path) is not None or path.endswith("/")
    host = page_key(member.url)[0]
    return bool(member.path), not is_index, member.path.count("/"), len(member.path), len(host), member.path, host
