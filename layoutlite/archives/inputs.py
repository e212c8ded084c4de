"""The files of a run, and what kind each is. Every command starts here, so it imports and compiles little."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Final, Literal, NamedTuple

from layoutlite.archives import storage
from layoutlite.errors import InputError

Kind = Literal["warc", "wacz", "mhtml", "har", "webarchive", "page"]
Location = str | os.PathLike[str]

GZIP: Final = b"\x1f\x8b\x08"
SNIFFED_BYTES: Final = 4096

_SIGNATURES: Final[dict[Kind, bytes]] = {
    "warc": rb"\s*(?:WARC/[01]\.\d|filedesc://)",
    "wacz": rb"(?s)PK\x03\x04.{26}(?:archive/|indexes/|pages/|datapackage|[!-~]+\.wacz)",
    "mhtml": rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related",
    "har": rb'(?:\xef\xbb\xbf)?\s*\{\s*"log"\s*:\s*\{',
    "webarchive": rb"(?s)(?:bplist00|<\?xml[^>]*>\s*<!DOCTYPE plist).*Web(?:MainResource|Subresources)",
}
_SUFFIXES: Final[dict[str, Kind]] = {
    **dict.fromkeys(("warc", "arc"), "warc"),
    "wacz": "wacz",
    **dict.fromkeys(("mhtml", "mht"), "mhtml"),
    "har": "har",
    "webarchive": "webarchive",
    **dict.fromkeys(("html", "htm", "shtml", "xhtml", "xht"), "page"),
}
_OTHER_SUFFIXES: Final = (
    r"css|m?js|json|map|png|jpe?g|gif|webp|avif|svgz?|ico|bmp|woff2?|[ot]tf|eot|pdf|mp[34]|webm|txt|md|cdxj?|orig"
)
_HTML: Final = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>\s+|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|title|meta|frameset)[\s>]",
    re.IGNORECASE | re.DOTALL,
)


class Input(NamedTuple):
    location: str
    """A path or an fsspec URL: as it was given, or joined to the folder that was."""
    kind: Kind
    """An ARC is a "warc". A "page" is one saved HTML file, and has no index."""
    root: str | None = None
    """The folder that it was found in, outside which nothing is read for it."""

    def fingerprint(self) -> str:
        """Its size and a hash of its first and last 8 MiB, which are the same for a copy of the file."""
        from layoutlite.archives.stamps import fingerprint

        try:
            return fingerprint(self.location, 8 << 20)
        except OSError as error:
            raise InputError(f"{self.location}: {storage.reason(error)}") from error


def find_inputs(locations: Location | Iterable[Location]) -> list[Input]:
    """The archives and pages that paths or URLs lead to: in the order given, a folder's by name, each once."""
    found: dict[str, Input] = {}
    for given in [locations] if isinstance(locations, (str, os.PathLike)) else locations:
        location = storage.without_file_scheme(os.fspath(given))
        if location.startswith(("http://", "https://")) and _SUFFIXES.get(_suffix(location), "page") == "page":
            raise InputError(f"{location}: only archives are fetched; save the page first, as with wget -p -k")
        try:
            files = _in_folder(location) if storage.is_folder(location) else [_named(location)]
            for file in files:
                found.setdefault(storage.identity(file.location), file)
        except OSError as error:
            raise InputError(f"{error.filename or location}: {storage.reason(error)}") from error
        except ValueError as error:  # a null character in the name
            raise InputError(f"{location}: {error}") from error
    return list(found.values())


def looks_like_html(start: bytes) -> bool:
    return _HTML.match(start) is not None


def first_bytes(location: str) -> bytes:
    """The start of a file, with any gzip undone."""
    with storage.open_file(location) as file:
        start = file.read(SNIFFED_BYTES)
    try:
        return zlib.decompressobj(wbits=31).decompress(start, SNIFFED_BYTES) if start.startswith(GZIP) else start
    except zlib.error:
        return start


def _named(location: str) -> Input:
    """What a file holds counts for more than its name, which counts if its start is damaged."""
    kind = _kind_of_content(first_bytes(location)) or _SUFFIXES.get(_suffix(location), "page")
    return Input(location, kind)


def _in_folder(folder: str) -> Iterator[Input]:
    """Only files whose names leave a doubt are opened."""
    for location in storage.walk(folder):
        suffix = _suffix(location)
        if re.fullmatch(_OTHER_SUFFIXES, suffix):
            continue
        kind = _SUFFIXES.get(suffix) or _kind_of_unnamed(location)
        if kind is not None and not (kind == "page" and _is_part_of_a_copy(location, folder)):
            yield Input(location, kind, folder)


def _kind_of_unnamed(location: str) -> Kind | None:
    try:
        return _kind_of_content(first_bytes(location))
    except PermissionError:
        return None


def _kind_of_content(start: bytes) -> Kind | None:
    if looks_like_html(start):
        return "page"
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, start)), None)


def _suffix(location: str) -> str:
    location = location.partition("?")[0] if location.startswith(("http://", "https://")) else location
    name = re.sub(r"(?:\.gz|\.zst|\.open)+$", "", location.replace(os.sep, "/").rpartition("/")[2].lower())
    return name.rpartition(".")[2] if "." in name else ""


def _is_part_of_a_copy(location: str, folder: str) -> bool:
    """The frames that a browser keeps in `page_files/` beside `page.html`, and HTTrack's own pages."""
    if storage.is_remote(location):
        return False
    parent, name = os.path.split(location)
    if name == "index.html" and os.path.isdir(f"{parent}/hts-cache"):  # noqa: PTH112 (Path.is_dir can raise)
        return True
    page = re.fullmatch(r"(.+)[_.-](?:files|fichiers|Dateien|archivos|arquivos|bestanden|file|pliki)", parent)
    if page is None or len(parent) <= len(folder):
        return False
    return any(os.path.isfile(page[1] + suffix) for suffix in (".html", ".htm"))  # noqa: PTH113 (as above)
