"""The one door to the outside: URL in, bytes out."""

import binascii
import re
import zlib
from collections.abc import Callable
from typing import Final, Literal, NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from ada_url import join_url

from layoutlite.diagnostics import DiagnosticKind, Diagnostics
from layoutlite.limits import Limits

ResourceKind = Literal["stylesheet", "image", "font", "frame"]

XHTML: Final = "application/xhtml+xml"

# Of `file:` URLs only those that a relative reference led to have no host, and may be read. The others get one of
# these hosts, which all that is resolved against them inherits.
SITE_ROOT: Final = "file://root.invalid/"
"""What `/` means to a page that came from no server."""
_WRITTEN_FILE: Final = "file://written.invalid/"

_FILE_REFERENCE: Final = re.compile(r"file:|[a-z]\|", re.IGNORECASE | re.ASCII)
_TRIMMED: Final = "".join(map(chr, range(0x21)))
_BASE64: Final = re.compile(r"; *base64 *$", re.IGNORECASE)
_MISSING: Final[dict[ResourceKind, DiagnosticKind]] = {
    "stylesheet": "missing-stylesheet",
    "image": "missing-image",
    "font": "missing-font",
    "frame": "missing-frame",
}
_LONGEST_SHOWN_DATA_URL: Final = 60


class Resource(NamedTuple):
    data: bytes
    url: str
    """Where it was found, after any redirect."""
    content_type: str = ""
    """The HTTP header with its charset, where there was one."""


Source = Callable[[str], Resource | None]


def resolve_url(base: str, reference: str) -> str:
    """The absolute URL of a reference, as a browser reads it; "" if it is none."""
    reference = reference.strip(_TRIMMED).replace("\t", "").replace("\n", "").replace("\r", "")
    if reference[:5].lower() == "data:":
        return "data:" + reference[5:]
    if "://" not in base or base.startswith("data:"):
        base = _join(SITE_ROOT, base) if base.startswith("/") else SITE_ROOT
    if _FILE_REFERENCE.match(reference):
        path = _join("file:///", reference)[len("file://") :].partition("/")[2]
        return _WRITTEN_FILE + path
    if base[:5].lower() == "file:":
        start = reference[:2].replace("\\", "/")
        if start == "//":
            base = "https://host.invalid/"
        elif start.startswith("/") and not base.startswith(_WRITTEN_FILE):
            base = SITE_ROOT
    return _join(base, reference)


def _join(base: str, reference: str) -> str:
    try:
        return join_url(base, reference)
    except ValueError:
        return ""


def public_url(url: str) -> str:
    """A resolved URL without the hosts that only this module knows."""
    if url.startswith(SITE_ROOT):
        return "/" + url.removeprefix(SITE_ROOT)
    return "file:///" + url.removeprefix(_WRITTEN_FILE) if url.startswith(_WRITTEN_FILE) else url


def readable_url(url: str) -> str:
    """A resolved URL as a message names it: a file by its path."""
    if url.startswith("data:") and len(url) > _LONGEST_SHOWN_DATA_URL:
        return url[:_LONGEST_SHOWN_DATA_URL] + "..."
    if not url.startswith("file:"):
        return url
    path = public_url(url.removeprefix("file://") if url.startswith("file:///") else url)
    return decoded if (decoded := unquote(path)).isprintable() else path


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def decompress(data: bytes, limits: Limits, limit: Literal["html_bytes", "resource_bytes"]) -> bytes:
    """Undo gzip, if that is what the data is, as far as it is whole."""
    if not data.startswith(b"\x1f\x8b\x08"):
        return data
    most = limits.html_bytes if limit == "html_bytes" else limits.resource_bytes
    try:
        data = zlib.decompressobj(wbits=31).decompress(data, most + 1)
    except zlib.error:
        return data
    limits.check(limit, len(data))
    return data


def _read_data_url(url: str) -> Resource | None:
    """Fetch §6."""
    content_type, comma, body = url.removeprefix("data:").partition(",")
    if not comma:
        return None
    data = unquote_to_bytes(body.encode("utf-8", "replace"))
    if _BASE64.search(content_type):
        digits = data.translate(None, b" \t\n\f\r").rstrip(b"=")
        try:
            data = binascii.a2b_base64(digits + b"=" * (-len(digits) % 4), strict_mode=True)
        except binascii.Error:
            return None
    return Resource(data, url, _BASE64.sub("", content_type).strip() or "text/plain")


class Loader:
    """Fetches the resources of one page, each once."""

    def __init__(self, source: Source, diagnostics: Diagnostics, limits: Limits) -> None:
        self.diagnostics = diagnostics
        self.limits = limits
        self._source = source
        self._fetched: dict[str, Resource | None] = {"": None}

    def fetch(self, url: str, kind: ResourceKind) -> Resource | None:
        """The resource at an absolute or `data:` URL. A missing one becomes a diagnostic."""
        url = url.partition("#")[0]
        if url not in self._fetched:
            self._fetched[url] = self._load(url)
        resource = self._fetched[url]
        if resource is not None and kind == "frame" and not _may_be_framed(resource):
            self.diagnostics.add("missing-frame", readable_url(url), "not an HTML page")
            return None
        if resource is None and url:
            self.diagnostics.add(_MISSING[kind], readable_url(url))
        return resource

    def _load(self, url: str) -> Resource | None:
        resource = _read_data_url(url) if url.startswith("data:") else self._source(url)
        if resource is None:
            return None
        self.limits.check("resource_bytes", len(resource.data))
        return resource._replace(data=decompress(resource.data, self.limits, "resource_bytes"))


def _may_be_framed(resource: Resource) -> bool:
    """Any text parses as HTML, so a frame could otherwise show any file."""
    return media_type(resource.content_type) in ("text/html", XHTML, "")
